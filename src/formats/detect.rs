//! Tells the formats apart by their first two lines.

use super::scanner::Scanner;
use super::{Format, chessboard, sgt_cube};
use crate::error::Error;

pub(super) fn detect(beginning: &[u8]) -> Result<Format, Error> {
    let mut scanner = Scanner::new(beginning);
    if scanner.at_end()? {
        return Err(scanner.ended_early("a puzzle"));
    }
    let first_line = scanner.rest_of_line().to_vec();
    scanner.whole_line();
    let unknown = scanner
        .blame(Error::input("this is not how any format that topple reads begins").with_help(
        "remove any heading above the input, or name the format with --format to see what is wrong with it",
    ));
    scanner.at_end()?;
    let (first, second) = (words(&first_line), words(scanner.rest_of_line()));

    let is_number = |word: &&[u8]| word.strip_prefix(b"-").unwrap_or(word).iter().all(u8::is_ascii_digit);
    let numbers = |words: &[&[u8]]| if words.iter().all(is_number) { words.len() } else { 0 };
    let is_square = |words: &[&[u8]], place: usize| {
        words.get(place).is_some_and(|word| chessboard::looks_like_square(word))
    };
    // A maze can have any name, so the line after it decides. Six faces follow two squares, too.
    let two_squares =
        is_square(&first, 0) && (is_square(&first, 1) || first.len() == 1 && is_square(&second, 0));
    Ok(match numbers(&first) {
        _ if two_squares => Format::Jzoj4628,
        _ if numbers(&second) >= 6 && numbers(&first) < 2 && !first_line.contains(&b'=') => Format::Uva810,
        _ if matches!(first_line[0], b'#' | b'[') || first_line.contains(&b'=') => Format::Topple,
        _ if sgt_cube::looks_like_id(first[0]) => Format::SgtCube,
        2 => Format::Poj3322,
        1.. => Format::Acpc11d,
        _ if first == [b"END"] || numbers(&first[1..]) >= 6 && !is_square(&first, 0) => Format::Uva810,
        _ if is_square(&first, 0) && first.len() > 1 => Format::Jzoj4628,
        _ if first.len() == 1 && numbers(&second) >= 2 && !first[0].eq_ignore_ascii_case(b"input") => {
            Format::Uva810
        }
        _ => return Err(unknown),
    })
}

fn words(line: &[u8]) -> Vec<&[u8]> {
    line.split(|&byte| byte == b' ').filter(|word| !word.is_empty()).take(64).collect()
}
