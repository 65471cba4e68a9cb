//! Times `topple design` on three hard requests, over several seeds, and checks each result.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_topple");
const SEEDS: usize = 11;

/// A template, a size, and the least length of the unique best route.
const REQUESTS: [(&str, &str, usize); 3] =
    [("dice-maze", "7x7", 80), ("block", "10x15", 200), ("scoring", "8x8", 30)];

fn main() {
    println!("| Template | Size | Moves | Median | Slowest | Median evaluations |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for (template, size, least) in REQUESTS {
        let (mut seconds, mut evaluations): (Vec<f64>, Vec<u64>) =
            (0..SEEDS).map(|seed| design(template, size, least, seed)).unzip();
        seconds.sort_by(f64::total_cmp);
        evaluations.sort_unstable();
        let (median, slowest, evaluations) = (seconds[SEEDS / 2], seconds[SEEDS - 1], evaluations[SEEDS / 2]);
        println!(
            "| `{template}` | {size} | {least} or more | {median:.2} s | {slowest:.2} s | {evaluations} |"
        );
    }
}

/// The whole process's time in seconds, and its evaluations.
fn design(template: &str, size: &str, least: usize, seed: usize) -> (f64, u64) {
    let mut command = Command::new(PROGRAM);
    command.arg("design").arg(format!("{}/examples/templates/{template}.toml", env!("CARGO_MANIFEST_DIR")));
    command.args(format!("--size {size} --moves {least}.. --unique --seed {seed}").split(' '));
    let started = Instant::now();
    let output = command.output().expect("topple runs");
    let seconds = started.elapsed().as_secs_f64();
    let note = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{template}, seed {seed}: {note}");
    check(&output.stdout, least);
    let evaluations =
        note.split_whitespace().nth_back(1).and_then(|number| number.replace(',', "").parse().ok());
    (seconds, evaluations.expect("the note ends with the evaluations"))
}

fn check(puzzle: &[u8], least: usize) {
    let mut command = Command::new(PROGRAM);
    command.args(["analyze", "--json", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("topple runs");
    child.stdin.take().expect("it is piped").write_all(puzzle).expect("topple reads it");
    let report: Value =
        serde_json::from_slice(&child.wait_with_output().expect("topple ends").stdout).expect("it is JSON");
    let moves = report["moves"].as_str().map_or(0, str::len);
    let choices = report["difficulty"]["choices"].as_u64().unwrap_or(0) as usize;
    let is_tight = report["best_routes"] == "1" && report["needless_tiles"] == json!([]);
    assert!(moves >= least && 4 * choices >= moves && is_tight, "{report}");
}
