//! The moves of a cube that has split off, over the floor cells, which are numbered in reading order.

use super::floor::{Closed, Floor};
use crate::geometry::Heading;

/// The most floor cells on a board with splits: a cube's place is a byte, and 0 means no cube.
pub(super) const MOST_CELLS: usize = 255;

#[derive(Clone, Copy, Default)]
pub(super) struct CubeStep {
    /// The next cell that way, allowed or not; 0 if there is no floor.
    pub to: u8,
    pub acts: bool,
    /// The bridge that must be open, and above it a bit if the move is allowed.
    needs: u32,
}

const ALLOWED: u32 = 1 << Closed::BITS;

impl CubeStep {
    #[inline(always)]
    pub fn is_open(self, closed: Closed) -> bool {
        self.needs & (ALLOWED | u32::from(closed)) == ALLOWED
    }
}

#[derive(Default)]
pub(super) struct Cubes {
    /// By cell: its board index, and its steps by heading.
    pub indexes: Vec<usize>,
    pub steps: Vec<[CubeStep; 4]>,
}

impl Cubes {
    pub fn new(floor: &Floor) -> Self {
        let (board, rulebook) = (&floor.puzzle.board, &floor.puzzle.rulebook);
        let Some(half) = rulebook.half else { return Self::default() };
        let (mut indexes, mut cells) = (Vec::with_capacity(MOST_CELLS + 1), vec![0; floor.tiles.len()]);
        indexes.push(0);
        for (index, _) in floor.tiles.iter().enumerate().filter(|(_, tile)| **tile != 0) {
            cells[index] = indexes.len() as u8;
            indexes.push(index);
        }
        let step = |index: usize, heading| {
            let next = board.neighbour(index, heading);
            let (tile, landing) =
                (floor.tiles[next], rulebook.landing(floor.tiles[next].into(), half, heading));
            let wiring = floor.wiring[usize::from(tile)];
            let needs = u32::from(wiring.bridge) | if landing.allowed { ALLOWED } else { 0 };
            CubeStep { to: cells[next], acts: landing.acts && (wiring.keeps, wiring.flips) != (!0, 0), needs }
        };
        let steps_from = |&index: &usize| Heading::ALL.map(|heading| step(index, heading));
        let steps = [Default::default()].into_iter().chain(indexes[1..].iter().map(steps_from)).collect();
        Self { indexes, steps }
    }

    pub fn cell_at(&self, index: usize) -> u8 {
        self.indexes.partition_point(|&other| other < index) as u8
    }

    /// Numbers the pairs of cells. Which cube is which makes no difference to the rest of a route.
    #[inline(always)]
    pub fn pair(&self, [first, second]: [u8; 2]) -> u32 {
        u32::from(first.min(second)) * self.indexes.len() as u32 + u32::from(first.max(second))
    }

    pub fn pair_count(&self) -> usize {
        self.indexes.len().pow(2)
    }

    /// The pairs that are side by side.
    pub fn joins(&self) -> impl Iterator<Item = u32> {
        let beside = |(cell, steps): (u8, &[CubeStep; 4])| {
            [Heading::East, Heading::South].map(|heading| [cell, steps[heading as usize].to])
        };
        (0..=u8::MAX)
            .zip(&self.steps)
            .flat_map(beside)
            .filter(|cells| cells[1] != 0)
            .map(|cells| self.pair(cells))
    }
}
