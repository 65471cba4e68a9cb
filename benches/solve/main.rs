//! Topple's engines beside the `pathfinding` crate, with every answer checked. It prints Markdown tables.
//!
//! `cargo bench --bench solve` runs all the parts; `-- dice`, `rules`, `scale` or `blocks` runs one.
//! `-- blocks FOLDER` also times a folder of levels for a 1×1×2 block.

mod boards;
mod measure;
mod peers;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use boards::{Grid, Maker, dice_case};
use measure::{Run, calls, megabytes, processes, scratch_file, time};
use peers::block::Level;
use topple::{Format, Puzzle, Route};

const SOLVE: &[&str] = &["solve"];
const WITH_ROUTES: &[&str] = &["solve", "--json"];

fn main() -> ExitCode {
    if let Some(status) = measure::play_role() {
        return status;
    }
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let folder = arguments.get(1).map(Path::new);
    let parts: [(&str, &dyn Fn()); 4] =
        [("dice", &dice), ("rules", &rules), ("scale", &scale), ("blocks", &|| blocks(folder))];
    parts
        .iter()
        .filter(|(name, _)| arguments.first().is_none_or(|only| only == name))
        .for_each(|(_, run)| run());
    ExitCode::SUCCESS
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n| ---{} |", columns.join(" | "), " | ---:".repeat(columns.len() - 1));
}

fn dice_file(name: &str, grid: &Grid) -> PathBuf {
    scratch_file(&format!("{name}.in"), &format!("1\n{}", dice_case("251364", grid)))
}

fn only_puzzle(format: Format, text: &str) -> Puzzle {
    format.read(text.as_bytes()).next().unwrap().unwrap().puzzle().clone()
}

/// Where no peer is run, the route in `--json` is replayed instead.
fn replay(format: Format, input: &Path, run: &Run) {
    let puzzle = only_puzzle(format, &std::fs::read_to_string(input).unwrap());
    let answer: serde_json::Value = serde_json::from_str(&run.output).unwrap();
    let end = puzzle.replay(&answer["moves"].as_str().unwrap().parse::<Route>().unwrap()).unwrap();
    assert!(puzzle.is_goal(&end.state) && answer["value"] == end.total);
}

fn dice() {
    const SIDE: usize = 1000;
    let mut maker = Maker::new();
    let boards = [
        ("open", maker.open(SIDE)),
        ("holes", maker.holes(SIDE)),
        ("maze", maker.maze(SIDE, 2)),
        ("maze, odd corridors", maker.maze(SIDE, 3)),
        ("spiral", maker.spiral(SIDE)),
        ("comb", maker.comb(SIDE)),
        ("equal digits", maker.equal_digits(SIDE)),
        ("target walled in", maker.walled_in(SIDE)),
        ("gaining pair far away", maker.far_pair(SIDE)),
        ("one row", maker.digits(1, SIDE * SIDE, |_, _| true)),
    ];
    let small = ("100,000 small cases", scratch_file("small.in", &maker.small_cases(100_000)));
    heading(&["Input", "topple", "Peer", "Times as fast", "With `--json`", "Memory", "Peer's memory"]);
    for (name, input) in boards.iter().map(|(name, grid)| (*name, dice_file(name, grid))).chain([small]) {
        let [ours, json, peer] =
            processes([("topple", SOLVE, &input), ("topple", WITH_ROUTES, &input), ("dice", &[], &input)]);
        assert_eq!(ours.output, peer.output, "{name}");
        let (faster, with_json) = (peer.seconds / ours.seconds, json.seconds / ours.seconds);
        let memory = [&ours, &peer].map(|run| megabytes(run.peak_bytes)).join(" | ");
        println!(
            "| {name} | {} | {} | {faster:.1} | {with_json:.2}× | {memory} |",
            time(ours.seconds),
            time(peer.seconds)
        );
    }
}

fn rules() {
    let original = dice_file("rules", &Maker::new().open(2000));
    let converted = only_puzzle(Format::Acpc11d, &std::fs::read_to_string(&original).unwrap()).to_toml();
    let own_rule = converted.lines().find(|line| line.starts_with("score")).unwrap();
    heading(&["Puzzle file", "Time", "Against the judge's input"]);
    let others = [
        "-abs(cell - bottom)",
        "cell == top ? 3 : -cell - north",
        "-cell * bottom",
        "-cell * 100 - bottom",
        "-cell * 100000 - bottom",
        "-cell - before.top",
    ];
    for rule in [own_rule.to_owned()].into_iter().chain(others.map(|rule| format!("score = \"{rule}\""))) {
        let file = scratch_file("rules.toml", &converted.replacen(own_rule, &rule, 1));
        let [before, after] = processes([("topple", WITH_ROUTES, &original), ("topple", WITH_ROUTES, &file)]);
        replay(Format::Topple, &file, &after);
        let name = if rule == own_rule { "converted".to_owned() } else { format!("`{rule}`") };
        println!("| {name} | {} | {:.2}× |", time(after.seconds), after.seconds / before.seconds);
    }
}

fn scale() {
    heading(&["Open board", "Time", "A cell", "Bytes a cell", "Floor", "Times the floor"]);
    for side in [1265, 2000, 4000] {
        let (input, cells) =
            (dice_file(&format!("open {side}"), &Maker::new().open(side)), (side * side) as f64);
        let [ours, floor] = processes([("topple", WITH_ROUTES, &input), ("floor", &[], &input)]);
        replay(Format::Acpc11d, &input, &ours);
        let (each, bytes) = (ours.seconds * 1e9 / cells, ours.peak_bytes / cells);
        let floor = format!("{} | {:.1}", time(floor.seconds), ours.seconds / floor.seconds);
        println!("| {side} × {side} | {} | {each:.0} ns | {bytes:.1} | {floor} |", time(ours.seconds));
    }
}

fn blocks(folder: Option<&Path>) {
    let fewest = |puzzle: &Puzzle| puzzle.solve().unwrap().route().map(|route| route.len());
    let row = |name: &str, [ours, peer]: [f64; 2]| {
        println!("| {name} | {} | {} | {:.1} |", time(ours), time(peer), peer / ours);
    };
    let levels = |name: &str, files: Vec<String>| {
        let puzzles: Vec<Puzzle> = files.iter().map(|text| Puzzle::from_toml(text).unwrap()).collect();
        let levels: Vec<Level> = files.iter().map(|text| Level::from_toml(text)).collect();
        let rivals: [&dyn Fn() -> Vec<_>; 2] =
            [&|| puzzles.iter().map(fewest).collect(), &|| levels.iter().map(Level::fewest_moves).collect()];
        row(&format!("{} {name}", files.len()), calls(rivals));
    };
    heading(&["Search", "topple", "Peer", "Times as fast"]);
    let mut maker = Maker::new();
    let board = maker.block_board(500);
    let (puzzle, level) = (only_puzzle(Format::Poj3322, &board), Level::from_judge(&board));
    row("`poj3322`, 500 × 500", calls([&|| fewest(&puzzle), &|| level.fewest_moves()]));
    let random_levels = (0..).map(|number| maker.level(number % 4 == 0));
    let solvable = random_levels.filter(|text| Level::from_toml(text).fewest_moves().is_some());
    levels("levels with bridges and splits", solvable.take(33).collect());
    if let Some(folder) = folder {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
        levels("levels from the folder", files.map(|path| std::fs::read_to_string(path).unwrap()).collect());
    }
    for id in ["c4x4:A429,5", "c4x4:0770,0"] {
        let game = only_puzzle(Format::SgtCube, id);
        row(&format!("`{id}`"), calls([&|| fewest(&game), &|| peers::cube::fewest_moves(id)]));
    }

    const HARD_GAME: &str = "c5x5:A8000A8,12";
    let input = scratch_file("hard-game.in", HARD_GAME);
    let [ours, peer] = processes([("topple", SOLVE, &input), ("cube", &[], &input)]);
    assert_eq!(ours.output.split(' ').next(), Some(peer.output.trim()));
    let memory = format!("{} against {}", megabytes(ours.peak_bytes), megabytes(peer.peak_bytes));
    row(&format!("`{HARD_GAME}`, whole process, {memory}"), [ours.seconds, peer.seconds]);
}
