//! Puzzles made from the fuzzer's bytes, in the families that the fast engines take and in mixtures of everything.

use std::fmt;

use libfuzzer_sys::arbitrary::{self, Arbitrary, Result, Unstructured};
use topple::{Bridge, Cell, Faces, Puzzle, PuzzleBuilder, Tile};

/// It shows as a puzzle file, so that a find can be given to `topple solve`.
pub struct AnyPuzzle(pub Puzzle);

impl fmt::Debug for AnyPuzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.to_toml())
    }
}

type Builder = PuzzleBuilder<'static>;

/// What a family's boards are like, and its rules.
struct Family {
    names: &'static [&'static str],
    most_cells: u32,
    rules: fn(Builder, &mut Unstructured) -> Result<Builder>,
}

const DIGITS: &[&str] = &["#", "#", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

const FAMILIES: &[Family] = &[
    Family { names: DIGITS, most_cells: 900, rules: dice_on_a_board },
    Family { names: DIGITS, most_cells: 900, rules: any_die },
    Family { names: &["#", ".", ".", "~", "1", "5"], most_cells: 3000, rules: any_box },
    Family { names: &["#", ".", "P", "P"], most_cells: 12, rules: paint },
    Family { names: &["#", ".", ".", ".", "~", "a", "b", "A", "B", "%"], most_cells: 80, rules: switches },
    Family { names: &["#", ".", ".", "2", "a", "A", "o", "r", "P"], most_cells: 20, rules: anything },
];

const PRICES: &[&str] = &[
    "bottom",
    "cell",
    "cell * bottom",
    "abs(cell - top)",
    "cell == bottom ? -(cell + bottom) : cell + bottom",
    "cell == top ? -1 : 1",
    "cell == north ? -3 : 9",
    "cell + bottom - 2",
    "cell * 111111111",
    "cell == 1 ? -1000000000 : 1000000000",
    "0",
    "heading == N ? -1 : 2",
    "before.top - top + cell",
];

const CONDITIONS: &[&str] = &[
    "cell != bottom",
    "top != 1",
    "(cell + top) % 3 != 0",
    "cell != before.top",
    "heading != W || cell > 2",
];

impl<'a> Arbitrary<'a> for AnyPuzzle {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let family = bytes.choose(FAMILIES)?;
        // Rules come first, so that a change to the board leaves them alone.
        let mut for_rules = Unstructured::new(bytes.bytes(32.min(bytes.len()))?);
        let builder = (family.rules)(board(family, bytes)?, &mut for_rules)?;
        builder.build().map(Self).map_err(|_| arbitrary::Error::IncorrectFormat)
    }
}

/// A board with a start and up to three targets. Its few kinds of cell are scattered by a seed, so that a few bytes
/// fill a large board, and each three bytes left over then change one cell.
fn board(family: &Family, bytes: &mut Unstructured) -> Result<Builder> {
    // Small boards are checked far sooner, so most are small.
    let most_cells = (family.most_cells / bytes.choose(&[1, 4, 16, 16, 32, 64])?).max(9);
    let short = bytes.int_in_range(1..=most_cells.isqrt())?;
    let long = bytes.int_in_range(2..=most_cells / short)?;
    let (rows, columns) = if bytes.arbitrary()? { (short, long) } else { (long, short) };
    let kinds: Vec<&str> = (0..8).map(|_| bytes.choose(family.names).copied()).collect::<Result<_>>()?;
    let mut seed = u64::from(bytes.arbitrary::<u16>()?);
    let mut scatter = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        kinds[(seed >> 61) as usize]
    };
    let mut cells: Vec<&str> = (0..rows * columns).map(|_| scatter()).collect();
    let place = |bytes: &mut Unstructured| Ok(u32::from(bytes.arbitrary::<u16>()?) % (rows * columns));
    let start = place(bytes)?;
    let targets: Vec<u32> =
        (0..*bytes.choose(&[1, 1, 1, 2, 3, 0])?).map(|_| place(bytes)).collect::<Result<_>>()?;
    while !bytes.is_empty() {
        cells[place(bytes)? as usize] = bytes.choose(family.names)?;
    }
    for target in targets {
        cells[target as usize] = "T";
    }
    cells[start as usize] = "s";
    let text: String = cells.chunks(columns as usize).map(|row| row.concat() + "\n").collect();
    Ok(Puzzle::builder(text)
        .start(Cell::new(start / columns + 1, start % columns + 1))
        .tile("s", Tile::new()))
}

fn faces(mut face: impl FnMut() -> Result<i64>) -> Result<Faces> {
    Ok(Faces { top: face()?, bottom: face()?, north: face()?, south: face()?, east: face()?, west: face()? })
}

fn dice_on_a_board(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let mut left = vec![1, 2, 3, 4, 5, 6];
    let die = faces(|| Ok(left.remove(bytes.choose_index(left.len())?)))?;
    let scored = puzzle.faces(die).score("cell == bottom ? cell + bottom : -(cell + bottom)");
    Ok(scored.tile("s", Tile::new().enter(false)).tile("T", Tile::new().score(0)))
}

fn any_die(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let die = faces(|| bytes.choose(&[1, 2, 3, 4, 5, 6, 0, 40, 1000, 100_000_000]).copied())?;
    let mut puzzle = ends(puzzle.faces(die).cost(bytes.choose(PRICES)?), bytes)?;
    if bytes.ratio(1, 4)? {
        puzzle = puzzle.enter(bytes.choose(CONDITIONS)?);
    }
    Ok(puzzle.goal(bytes.choose(&["true", "true", "top == 1", "north > east"])?))
}

/// What the start and the targets are like.
fn ends(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let start = Tile::new().enter(bytes.arbitrary::<bool>()?).target(bytes.ratio(1, 6)?);
    let target =
        if bytes.arbitrary()? { Tile::new().cost(bytes.int_in_range(-50..=50)?) } else { Tile::new() };
    Ok(puzzle.tile("s", start).tile("T", target).round_trip(bytes.ratio(1, 5)?))
}

fn any_box(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let size = *bytes.choose(&[
        [1, 1, 2],
        [1, 1, 2],
        [2, 1, 1],
        [1, 2, 1],
        [1, 1, 1],
        [1, 1, 3],
        [1, 2, 3],
        [2, 2, 1],
    ])?;
    let price = bytes.choose(&["1", "1", "1", "3", "0", "cell", "height", "cell - 1"])?;
    let puzzle = puzzle.size(size).cost(price).tile("~", Tile::new().enter("height == 1"));
    let puzzle = puzzle.goal(bytes.choose(&["true", "height == 1"])?);
    if bytes.arbitrary()? { ends(puzzle, bytes) } else { Ok(puzzle) }
}

fn paint(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let goal = format!("painted {} {}", bytes.choose(&["==", ">="])?, bytes.int_in_range(0..=6)?);
    let target = Tile::new().target(bytes.arbitrary()?).paint(bytes.arbitrary()?);
    let puzzle = puzzle.tile("P", Tile::new().paint(true)).tile("s", Tile::new().paint(bytes.arbitrary()?));
    Ok(puzzle.goal(goal).tile("T", target).round_trip(bytes.ratio(1, 8)?))
}

fn with_bridges(mut puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    for (bridge, switch) in [("a", "A"), ("b", "B")] {
        let mut bridges =
            || bytes.choose(&[&[][..], &["a"], &["b"], &["a", "b"], &[]]).map(|names| names.iter().copied());
        let tile = Tile::new().toggles(bridges()?).opens(bridges()?).closes(bridges()?);
        puzzle = puzzle.tile(switch, tile.when(bytes.choose(&["true", "height == 2", "heading == E"])?));
        puzzle = puzzle.tile(bridge, Tile::new().bridge(*bytes.choose(&[Bridge::Open, Bridge::Closed])?));
    }
    Ok(puzzle)
}

fn switches(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let mut cell = || Ok(Cell::new(bytes.int_in_range(1..=5)?, bytes.int_in_range(1..=5)?));
    let splitter = Tile::new().splits(cell()?, cell()?).once(bytes.ratio(1, 8)?);
    let block = puzzle.size([1, 1, 2]).tile("%", splitter).tile("~", Tile::new().enter("height == 1"));
    with_bridges(block, bytes)
}

fn anything(puzzle: Builder, bytes: &mut Unstructured) -> Result<Builder> {
    let puzzle = puzzle.tile("o", Tile::new().once(true)).tile("r", Tile::new().required(true));
    with_bridges(any_die(puzzle.tile("P", Tile::new().paint(bytes.arbitrary()?)), bytes)?, bytes)
}
