//! What a contestant sees when their program has failed.

use std::fmt::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::hunt::{Found, SHRINKING_TIME, size};
use super::trial::{Outcome, Trial, first_fault};
use super::{Arguments, is_interrupted};
use crate::contest::{Ending, Fault, Judge, describe_best};
use crate::draw;
use crate::formats::Format;
use crate::limits;
use crate::search::{Options, Solution};
use crate::text::{counted, printable};

const HEADING: Style = Style::new().bold();
const ALARM: Style = AnsiColor::Red.on_default().bold();

pub(super) fn write(arguments: &Arguments, found: &Found, saved: Option<&Path>) -> String {
    let (judge, trial) = (arguments.source.judge, &found.smallest);
    let (verdict, reason) = verdict(arguments, trial);
    let (run, seed) = (found.run_number, arguments.source.seed);
    let mut text = format!("{ALARM}{verdict}{ALARM:#} on run {run} (seed {seed})");
    let size = size(judge, &trial.cases);
    if size != found.first_size {
        let _ = write!(text, ", shrunk from {} to {size}", found.first_size);
    }
    let _ = writeln!(text, ".\n{reason}.");
    if !found.is_complete {
        let limit = format!("its limit of {}", humantime::format_duration(SHRINKING_TIME));
        let _ = writeln!(text, "Shrinking stopped at {}.", if is_interrupted() { "Ctrl-C" } else { &limit });
    }

    let saved = saved.map(|path| printable(&path.to_string_lossy()));
    let cases = judge.format.read(trial.input.as_bytes()).flatten();
    let solved: Vec<(_, Solution)> =
        cases.filter_map(|case| case.solve().ok().map(|solution| (case, solution))).collect();
    let right: String = solved.iter().map(|(case, solution)| case.answer(solution)).collect();
    let has_choice = matches!(judge.format, Format::Timus1016 | Format::SgtCube);
    quote(
        &mut text,
        &saved.as_ref().map_or("Input".into(), |path| format!("Input, saved as {path}")),
        &trial.input,
    );
    quote(&mut text, "Your output", trial.output());
    quote(&mut text, if has_choice { "A right output" } else { "The right output" }, &right);
    if !trial.run.errors.is_empty() {
        let lines: Vec<&str> = trial.run.errors.lines().rev().take(MOST_LINES).collect();
        let ending: Vec<&str> = lines.into_iter().rev().collect();
        quote(&mut text, "The end of your standard error", &ending.join("\n"));
    }

    let index = trial.suspect().unwrap_or(trial.cases.len() - 1);
    if let Some((case, solution)) = solved.get(index) {
        let which = if solved.len() > 1 { format!(" of case {}", index + 1) } else { String::new() };
        let board = draw::solved_board(case, solution, &Options::new()).unwrap_or_default();
        let _ = write!(text, "\n{HEADING}The board{which}{HEADING:#}\n{board}");
        if !reason.contains(&describe_best(&case.puzzle, solution)) {
            let _ = writeln!(text, "{}.", capitalised(&describe_best(&case.puzzle, solution)));
        }
    }
    text.push('\n');
    text.extend(hints(judge, found).iter().map(|hint| format!("{HEADING}Hint:{HEADING:#} {hint}.\n")));
    if let Some(path) = saved {
        let _ = writeln!(
            text,
            "Each move's faces and points: topple solve --explain --format {} {}",
            judge.format,
            shell_word(&path)
        );
    }
    text
}

/// The judge's word for it, and the reason.
fn verdict(arguments: &Arguments, trial: &Trial) -> (&'static str, String) {
    match (trial.run.ending, &trial.finding, &arguments.output_file) {
        (_, Some(_), Some(name)) if trial.run.output.is_none() => {
            ("No output", format!("The program did not write {}", printable(&name.to_string_lossy())))
        }
        (_, Some(finding), _) => {
            let verdict = if finding.fault == Fault::Wrong { "Wrong answer" } else { "Unreadable output" };
            (verdict, format!("Case {}: {}", finding.case, finding.reason))
        }
        (Ending::Exited(status), ..) => ("Crash", format!("The program ended with {status}")),
        (Ending::Flooded, ..) => (
            "Too much output",
            format!("The program was stopped after {} MiB", limits::PROGRAM_OUTPUT_BYTES >> 20),
        ),
        _ => {
            let limit = humantime::format_duration(arguments.time_limit);
            ("Out of time", format!("The program was stopped after {limit}; --time-limit sets that"))
        }
    }
}

/// Likely causes. They are guesses: on a small board, two mistakes can give one answer.
fn hints(judge: &Judge, found: &Found) -> Vec<String> {
    let trial = &found.smallest;
    let [case] = &trial.cases[..] else {
        let hint =
            "it takes more than one case to fail, so look for something that is not cleared between cases";
        return (found.is_complete && trial.outcome() != Outcome::OutOfTime)
            .then(|| hint.to_owned())
            .into_iter()
            .collect();
    };
    if trial.outcome() != Outcome::Rejected(Fault::Wrong) {
        return Vec::new();
    }
    let fitting = (judge.misreadings)(case).into_iter().filter_map(|(misread, mistake)| {
        let fits = matches!(first_fault(judge, &judge.input(&[misread]), trial.output()), Ok(None));
        fits.then(|| format!("your output would be right if {mistake}"))
    });
    fitting.collect()
}

const MOST_LINES: usize = 24;

/// Someone's text under a heading, indented and cut to fit a screen.
fn quote(text: &mut String, heading: &str, quoted: &str) {
    const MOST_CHARACTERS: usize = 100;
    let _ = writeln!(text, "\n{HEADING}{heading}{HEADING:#}");
    let mut lines = quoted.lines();
    for line in lines.by_ref().take(MOST_LINES) {
        let end = line.char_indices().nth(MOST_CHARACTERS).map_or(line.len(), |(end, _)| end);
        let _ = writeln!(text, "    {}{}", printable(&line[..end]), if end < line.len() { "…" } else { "" });
    }
    match lines.count() {
        0 if quoted.is_empty() => text.push_str("    (nothing)\n"),
        0 => {}
        more => text.push_str(&format!("    … and {}\n", counted(more, "more line"))),
    }
}

fn capitalised(clause: &str) -> String {
    clause[..1].to_uppercase() + &clause[1..]
}

/// A path as it must be typed in a command.
fn shell_word(path: &str) -> String {
    let is_plain = path.chars().all(|character| character.is_alphanumeric() || "._-/".contains(character));
    let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
