//! "Dice on a Board" by `pathfinding`'s Dijkstra, with each move weighed by the losses at both its ends.

use std::cell::Cell;

use pathfinding::prelude::{bfs_reach, dijkstra_reach};

/// For each heading, where the faces east, west, north, south, top and bottom come from.
const ROLLS: [[usize; 6]; 4] =
    [[0, 1, 4, 5, 3, 2], [4, 5, 2, 3, 1, 0], [0, 1, 5, 4, 2, 3], [5, 4, 2, 3, 0, 1]];

/// The 24 rotations: which face is at the bottom of each, and what each roll makes of it.
fn rotations() -> Vec<(usize, [u32; 4])> {
    let roll = |faces: [usize; 6]| ROLLS.map(|sources| sources.map(|source| faces[source]));
    let all: Vec<_> = bfs_reach([0, 1, 2, 3, 4, 5], |&faces| roll(faces)).collect();
    let number = |faces| all.iter().position(|&other| other == faces).unwrap() as u32;
    all.iter().map(|&faces| (faces[5], roll(faces).map(number))).collect()
}

/// The judge's output for a whole input.
pub fn answers(input: &str) -> String {
    let (mut words, rotations) = (input.split_ascii_whitespace(), rotations());
    let mut word = || words.next().unwrap();
    let count: usize = word().parse().unwrap();
    let mut case = || {
        let (rows, width): (usize, usize) = (word().parse().unwrap(), word().parse::<usize>().unwrap() + 1);
        let (die, mut grid) = (word().as_bytes(), vec![b'.'; width]);
        (0..rows).for_each(|_| grid.extend(word().bytes().chain([b'.'])));
        grid.resize(grid.len() + width, b'.');
        answer(&grid, width as u32, die, &rotations) + "\n"
    };
    (0..count).map(|_| case()).collect()
}

fn answer(grid: &[u8], width: u32, die: &[u8], rotations: &[(usize, [u32; 4])]) -> String {
    let find = |mark| grid.iter().position(|&cell| cell == mark).unwrap() as u32;
    let (start, target) = (find(b'S'), find(b'T'));
    let around = |cell: u32| [cell - width, cell + 1, cell + width, cell - 1];
    let (mut leads_to_target, mut to_do) = (vec![false; grid.len()], vec![target]);
    leads_to_target[target as usize] = true;
    while let Some(cell) = to_do.pop() {
        let is_new = |&next: &u32| {
            grid[next as usize].is_ascii_digit()
                && !std::mem::replace(&mut leads_to_target[next as usize], true)
        };
        to_do.extend(around(cell).into_iter().filter(is_new));
    }
    let loss = |state: u32| {
        let (cell, bottom) = (grid[state as usize / 32], die[rotations[state as usize % 32].0]);
        let sum = i32::from(cell - b'0') + i32::from(bottom - b'0');
        if !cell.is_ascii_digit() {
            0
        } else if cell == bottom {
            -sum
        } else {
            sum
        }
    };
    // The first and the last move may weigh less than nothing, but every route has one of each.
    const END_WEIGHT: i32 = 12;
    let gains = &Cell::new(false);
    let moves = |&state: &u32| {
        let (cell, leads_to_target, loss) = (state / 32, &leads_to_target, &loss);
        let rolls = around(cell).into_iter().zip(rotations[state as usize % 32].1);
        rolls.filter(move |&(next, _)| cell != target && leads_to_target[next as usize] && !gains.get()).map(
            move |(next, rotation)| {
                let (to, ends) = (next * 32 + rotation, i32::from(cell == start) + i32::from(next == target));
                let weight = loss(state) + loss(to) + ends * END_WEIGHT;
                gains.set(gains.get() || weight < 0);
                (to, weight.max(0))
            },
        )
    };
    // A gaining pair may lie beyond the first arrival, so the search goes on to the end.
    let arrivals = dijkstra_reach(&(start * 32), moves).filter(|reached| reached.node / 32 == target);
    match arrivals.map(|reached| reached.total_cost).min() {
        _ if gains.get() => "Infinity".to_owned(),
        Some(weight) => (END_WEIGHT - weight / 2).to_string(),
        None => "Impossible".to_owned(),
    }
}
