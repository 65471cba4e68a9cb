//! A 1×1×2 block by `pathfinding`'s breadth-first search.

use pathfinding::prelude::bfs;
use toml_edit::{Document, Item};

/// Two cells of border let any move be tried without a look at the bounds.
const BORDER: usize = 2;

#[derive(Clone, Copy, Default)]
struct Tile {
    is_floor: bool,
    is_weak: bool,
    /// A switch that only a standing block presses.
    is_stiff: bool,
    bridge: u16,
    toggles: u16,
    opens: u16,
    closes: u16,
    splits: Option<[u32; 2]>,
}

pub struct Level {
    width: u32,
    cells: Vec<u8>,
    tiles: Vec<Tile>,
    closed: u16,
    /// The cells of the start and the target.
    ends: [u64; 2],
}

impl Level {
    fn new<'a>(rows: impl Iterator<Item = &'a str> + Clone, ends: [u8; 2]) -> Self {
        let width = rows.clone().next().unwrap().len() + BORDER;
        let mut cells = vec![b'#'; BORDER * width];
        rows.for_each(|row| cells.extend(row.bytes().chain([b'#'; BORDER])));
        cells.resize(cells.len() + BORDER * width, b'#');
        let tiles = (0..=u8::MAX).map(|name| Tile { is_floor: name != b'#', ..Tile::default() }).collect();
        let ends = ends.map(|mark| cells.iter().position(|&cell| cell == mark).unwrap() as u64);
        Self { width: width as u32, cells, tiles, closed: 0, ends }
    }

    /// The first case of a `poj3322` input, for a block that starts standing.
    pub fn from_judge(input: &str) -> Self {
        let mut level = Self::new(input.lines().filter(|line| !line.contains(' ')), *b"XO");
        level.tiles[usize::from(b'E')].is_weak = true;
        level
    }

    /// A puzzle file in which any `enter` means weak floor, and any `when` a standing block.
    pub fn from_toml(text: &str) -> Self {
        let file = Document::parse(text).unwrap();
        let mut level = Self::new(file["board"].as_str().unwrap().split_ascii_whitespace(), *b"ST");
        let entries: Vec<_> = file.get("tiles").and_then(Item::as_table).into_iter().flatten().collect();
        let bridges: Vec<&str> =
            entries.iter().filter(|(_, tile)| tile.get("bridge").is_some()).map(|tile| tile.0).collect();
        let bit =
            |name: &str| bridges.iter().position(|&bridge| bridge == name).map_or(0, |place| 1 << place);
        for (name, entry) in entries {
            let list = |key| entry.get(key).and_then(Item::as_array).into_iter().flatten();
            let bits = |key| list(key).map(|name| bit(name.as_str().unwrap())).sum();
            let places = list("splits").flat_map(|cell| cell.as_array().unwrap());
            let places: Vec<u32> = places.map(|number| number.as_integer().unwrap() as u32 - 1).collect();
            let index = |at: usize| (places[at] + BORDER as u32) * level.width + places[at + 1];
            level.closed |=
                bit(name) * u16::from(entry.get("bridge").and_then(Item::as_str) == Some("closed"));
            level.tiles[usize::from(name.as_bytes()[0])] = Tile {
                is_floor: true,
                is_weak: entry.get("enter").is_some(),
                is_stiff: entry.get("when").is_some(),
                bridge: bit(name),
                toggles: bits("toggles"),
                opens: bits("opens"),
                closes: bits("closes"),
                splits: (!places.is_empty()).then(|| [index(0), index(2)]),
            };
        }
        level
    }

    fn tile(&self, cell: u32) -> &Tile {
        &self.tiles[usize::from(self.cells[cell as usize])]
    }

    /// A state is the cells under the two halves, which are equal for a standing block, and the closed bridges.
    fn land(&self, mut halves: [u32; 2], landed: &[u32], mut closed: u16) -> Option<u64> {
        let (stands, before) = (halves[0] == halves[1], closed);
        for &cell in landed {
            let tile = self.tile(cell);
            if !tile.is_floor || tile.bridge & before != 0 || tile.is_weak && stands {
                return None;
            }
            if stands || !tile.is_stiff {
                closed = (closed ^ tile.toggles) & !tile.opens | tile.closes;
            }
            halves = tile.splits.filter(|_| stands).unwrap_or(halves);
        }
        if closed != before && halves.iter().any(|&cell| self.tile(cell).bridge & closed != 0) {
            return None;
        }
        if self.is_whole(halves) && halves[0] > halves[1] {
            halves.swap(0, 1);
        }
        Some(u64::from(halves[0]) | u64::from(halves[1]) << 24 | u64::from(closed) << 48)
    }

    fn is_whole(&self, [first, second]: [u32; 2]) -> bool {
        [0, 1, self.width].contains(&first.abs_diff(second))
    }

    fn successors(&self, state: u64) -> impl Iterator<Item = u64> + use<> {
        let (first, second, closed) =
            (state as u32 % (1 << 24), (state >> 24) as u32 % (1 << 24), (state >> 48) as u16);
        let (mut states, mut count) = ([0; 8], 0);
        let mut add = |state: Option<u64>| {
            state.into_iter().for_each(|state| (states[count], count) = (state, count + 1))
        };
        for step in [self.width.wrapping_neg(), 1, self.width, u32::MAX] {
            let (a, b) = (first.wrapping_add(step), second.wrapping_add(step));
            if !self.is_whole([first, second]) {
                add(self.land([a, second], &[a], closed));
                add(self.land([first, b], &[b], closed));
            } else if a == second || b == first {
                let cell = if a == second { b } else { a };
                add(self.land([cell; 2], &[cell], closed));
            } else {
                let b = if first == second { a.wrapping_add(step) } else { b };
                add(self.land([a, b], &[a.min(b), a.max(b)], closed));
            }
        }
        states.into_iter().take(count)
    }

    pub fn fewest_moves(&self) -> Option<usize> {
        let [start, goal] = self.ends.map(|cell| cell | cell << 24);
        let start = start | u64::from(self.closed) << 48;
        bfs(&start, |&state| self.successors(state), |state| state % (1 << 48) == goal)
            .map(|path| path.len() - 1)
    }
}
