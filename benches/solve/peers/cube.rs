//! A game of Cube by `pathfinding`'s breadth-first search. A state is 6 faces, the cells and the cube's place.

use pathfinding::prelude::bfs;

/// For each heading, where the faces bottom, top, north, south, east and west come from.
const ROLLS: [[u32; 6]; 4] = [[2, 3, 1, 0, 4, 5], [4, 5, 2, 3, 1, 0], [3, 2, 0, 1, 4, 5], [5, 4, 2, 3, 0, 1]];
const PLACE_SHIFT: u32 = 56;

pub fn fewest_moves(id: &str) -> Option<usize> {
    let fields: Vec<&str> = id[1..].split(['x', ':', ',']).collect();
    let [width, height, start] = [0, 1, 3].map(|field| fields[field].parse::<u64>().unwrap());
    let paint = (u64::from_str_radix(fields[2], 16).unwrap() << (64 - 4 * fields[2].len())).reverse_bits();
    let rolled = &ROLLS.map(|sources| {
        let roll = |faces: usize| (0..6).map(|face| (faces as u64 >> sources[face] & 1) << face).sum();
        std::array::from_fn::<u64, 64, _>(roll)
    });
    let beside = |cell: u64| {
        let (row, column) = (cell / width, cell % width);
        let is_inside = [row > 0, column + 1 < width, row + 1 < height, column > 0];
        let cells = [cell.wrapping_sub(width), cell + 1, cell + width, cell.wrapping_sub(1)];
        (0..4).filter(|&heading| is_inside[heading]).map(|heading| (heading, cells[heading])).collect()
    };
    let moves: &Vec<Vec<(usize, u64)>> = &(0..width * height).map(beside).collect();
    let successors = |&state: &u64| {
        moves[(state >> PLACE_SHIFT) as usize].iter().map(move |&(heading, cell)| {
            let state = state & ((1 << PLACE_SHIFT) - 64) | rolled[heading][state as usize % 64];
            let differ = (state ^ state >> (6 + cell)) & 1;
            state ^ differ ^ differ << (6 + cell) | cell << PLACE_SHIFT
        })
    };
    bfs(&(start << PLACE_SHIFT | paint << 6), successors, |state| state % 64 == 63).map(|path| path.len() - 1)
}
