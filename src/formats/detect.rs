//! Tells the formats apart by their first two lines.

use super::scanner::Scanner;
use super::{Format, chessboard, sgt_cube};
use crate::error::Error;

const MOST_WORDS: usize = 64;

pub(super) fn detect(beginning: &[u8]) -> Result<Format, Error> {
    let mut scanner = Scanner::new(beginning);
    if scanner.at_end()? {
        return Err(scanner.ended_early("a puzzle"));
    }
    let first: Vec<Vec<u8>> = scanner.words_on_line().take(MOST_WORDS).map(Vec::from).collect();
    let first_line = scanner.whole_line();
    let refusal = |message, help| scanner.blame(Error::input(message).with_help(help));
    let unknown = refusal(
        "this is not how any format that topple reads begins",
        "remove any heading above the input, or name the format with --format to see what is wrong with it",
    );
    let uncounted =
        refusal("the number of cases is missing", "Dice on a Board begins with it: add a line `1`");
    scanner.at_end()?;
    let first: Vec<&[u8]> = first.iter().map(Vec::as_slice).collect();
    let second: Vec<&[u8]> = scanner.words_on_line().take(MOST_WORDS).collect();

    let is_number = |word: &&[u8]| word.strip_prefix(b"-").unwrap_or(word).iter().all(u8::is_ascii_digit);
    let numbers = |words: &[&[u8]]| if words.iter().all(is_number) { words.len() } else { 0 };
    let is_square = |words: &[&[u8]], place: usize| {
        words.get(place).is_some_and(|word| chessboard::looks_like_square(word))
    };
    // A maze can have any name, so the line after it decides. Six faces follow two squares, too.
    let two_squares =
        is_square(&first, 0) && (is_square(&first, 1) || first.len() == 1 && is_square(&second, 0));
    let opens_board = first_line.contains("'''") || first_line.contains("\"\"\"");
    let is_heading = first_line.trim_end_matches(':').eq_ignore_ascii_case("input");
    Ok(match numbers(&first) {
        _ if two_squares => Format::Jzoj4628,
        _ if numbers(&second) >= 6 && numbers(&first) < 2 && !opens_board => Format::Uva810,
        _ if first_line.starts_with(['#', '[']) || first_line.contains('=') => Format::Topple,
        _ if sgt_cube::looks_like_id(first[0]) => Format::SgtCube,
        2 if numbers(&second) == 1 && second[0].len() == 6 => return Err(uncounted),
        2 => Format::Poj3322,
        1.. => Format::Acpc11d,
        _ if first == [b"END"] || numbers(&first[1..]) >= 6 && !is_square(&first, 0) => Format::Uva810,
        _ if is_square(&first, 0) && first.len() > 1 => Format::Jzoj4628,
        _ if first.len() == 1 && numbers(&second) >= 2 && !is_heading => Format::Uva810,
        _ => return Err(unknown),
    })
}
