//! Breadth-first search over a byte for each state, for any piece, with bridges and splits.
//!
//! A *sheet* has a byte for every pose, under one setting of the bridges. A plain move adds a constant to
//! a pose's number, and one look at the byte there tells whether the move is allowed and leads somewhere
//! new. Only a landing that may end the puzzle or change the sheet takes a branch.

mod cubes;
mod events;
mod floor;

use cubes::Cubes;
use events::Landed;
use floor::{Closed, EVENT, Floor};

use super::{Meter, Outcome};
use crate::error::Error;
use crate::geometry::Heading;
use crate::puzzle::{Move, Pose, Puzzle, Route, State};

/// A visited state's byte has this bit, and the move that led there: a whole piece's heading shifted by
/// `HEADING_SHIFT`, or a cube's code. With `EVENT` too, the state is among the `jumps` instead.
const VISITED: u8 = 1 << 6;
const HEADING_SHIFT: u32 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Node {
    /// The place of the state's byte.
    at: u32,
    closed: Closed,
    /// The cubes' cells, or zeros for a whole piece.
    cubes: [u8; 2],
}

struct Search<'a, 'm> {
    floor: Floor<'a>,
    cubes: Cubes,
    meter: &'a mut Meter<'m>,
    /// The sheet with every bridge open, kept unmarked if there are bridges. Then the others as they are met.
    bytes: Vec<u8>,
    /// By the bridges closed: where the sheet of whole poses begins, and that of pairs of cubes; 0 until met.
    sheets: Vec<[u32; 2]>,
    /// The states reached by an event, in order, each with the state before it and the move.
    jumps: Vec<(u32, Node, Move)>,
}

pub(super) fn takes(puzzle: &Puzzle) -> bool {
    let (rulebook, board) = (&puzzle.rulebook, &puzzle.board);
    let floor_cells = || board.bytes().unwrap_or_default().iter().filter(|&&tile| tile != 0).count();
    puzzle.marks.bits() == rulebook.bridges.len()
        && rulebook.bridges.len() <= Closed::BITS as usize
        && (rulebook.half.is_none() || floor_cells() <= cubes::MOST_CELLS)
        && Floor::new(puzzle).is_some()
}

/// Solves a puzzle that it `takes`, in which every move has this loss. Of several routes with the fewest
/// moves it finds the first in `order`.
pub(super) fn solve(
    puzzle: &Puzzle,
    origin: &State,
    (loss, order): (i32, [Heading; 4]),
    meter: &mut Meter,
) -> Result<Outcome, Error> {
    let mut floor = Floor::new(puzzle).expect("the engine takes the puzzle");
    let (bytes, sheets) = (floor.survey(meter)?, meter.zeroed(1 << puzzle.rulebook.bridges.len())?);
    let mut search = Search { cubes: Cubes::new(&floor), floor, meter, bytes, sheets, jumps: Vec::new() };
    let (closed, index) =
        (origin.marks.first().map_or(0, |&word| word as Closed), |cell| puzzle.board.index(cell));
    let origin = match origin.pose {
        Pose::Whole { corner, stance } => search.whole(closed, index(corner), stance)?,
        Pose::Split(cells) => search.split(closed, cells.map(|cell| search.cubes.cell_at(index(cell))))?,
    };
    let route =
        if order == Heading::ALL { search.run(origin, Heading::ALL) } else { search.run(origin, order) }?;
    Ok(Outcome::of_fewest_moves(route, loss))
}

impl Search<'_, '_> {
    /// The origin is not marked, since a round trip ends there.
    #[inline(always)]
    fn run(&mut self, origin: Node, order: [Heading; 4]) -> Result<Option<Route>, Error> {
        let (mut layer, mut next, mut count) = (vec![origin], Vec::new(), 1);
        while count > 0 {
            self.meter.count(count)?;
            let most_moves = if self.cubes.steps.is_empty() { 4 } else { 8 };
            self.meter.lengthen(&mut next, (most_moves * count).next_multiple_of(64))?;
            let (from_layer, mut found) = (&layer[..count], 0);
            for &from in from_layer {
                let goal = if from.cubes == [0; 2] {
                    self.tip_whole(from, order, &mut next, &mut found)?
                } else {
                    self.tip_cubes(from, order, &mut next, &mut found)?
                };
                if let Some(last) = goal {
                    return Ok(Some(self.route(origin, from, last)));
                }
            }
            (layer, next, count) = (next, layer, found);
        }
        Ok(None)
    }

    /// Adds the new states one move away to `next`, or gives the move that reaches the goal.
    #[inline(always)]
    fn tip_whole(
        &mut self,
        from: Node,
        order: [Heading; 4],
        next: &mut [Node],
        found: &mut usize,
    ) -> Result<Option<Move>, Error> {
        let (steps, mut bytes) = (*self.floor.steps(from.at), &mut *self.bytes);
        for heading in order {
            let at = from.at.wrapping_add(steps[heading as usize]);
            let (byte, way_in) = (bytes[at as usize], 1 << heading as u8);
            let (mut to, mut is_new) = (Node { at, ..from }, byte & way_in != 0);
            if byte & (EVENT | way_in) == EVENT | way_in {
                match self.land_whole(from, heading)? {
                    Landed::Goal => return Ok(Some(heading.into())),
                    Landed::New(node) => to = node,
                    Landed::Nowhere => is_new = false,
                }
                bytes = &mut self.bytes;
            } else {
                let visited = VISITED | (heading as u8) << HEADING_SHIFT;
                bytes[at as usize] = std::hint::select_unpredictable(is_new, visited, byte);
            }
            next[*found] = to;
            *found += usize::from(is_new);
        }
        Ok(None)
    }

    /// `tip_whole` for a split block. A pair's byte is 0 until visited, or `EVENT` if the cubes join there.
    #[inline(always)]
    fn tip_cubes(
        &mut self,
        from: Node,
        order: [Heading; 4],
        next: &mut [Node],
        found: &mut usize,
    ) -> Result<Option<Move>, Error> {
        let sheet = from.at - self.cubes.pair(from.cubes);
        let steps =
            [self.cubes.steps[usize::from(from.cubes[0])], self.cubes.steps[usize::from(from.cubes[1])]];
        for heading in order {
            for (cube, by) in [heading.into(), Move::second_cube(heading)].into_iter().enumerate() {
                let (step, mut to) = (steps[cube][heading as usize], from);
                to.cubes[cube] = step.to;
                to.at = sheet + self.cubes.pair(to.cubes);
                let (byte, is_open) = (&mut self.bytes[to.at as usize], step.is_open(from.closed));
                let mut is_new = is_open & (*byte == 0);
                if is_open & (step.acts | (*byte == EVENT)) {
                    match self.land_cube(from, by, to, step.acts)? {
                        Landed::Goal => return Ok(Some(by)),
                        Landed::New(node) => (to, is_new) = (node, true),
                        Landed::Nowhere => is_new = false,
                    }
                } else {
                    *byte = std::hint::select_unpredictable(is_new, VISITED | by.code(), *byte);
                }
                next[*found] = to;
                *found += usize::from(is_new);
            }
        }
        Ok(None)
    }

    fn route(&self, origin: Node, mut node: Node, last: Move) -> Route {
        let (mut moves, mut jumps) = (Vec::with_capacity(64), self.jumps.iter().rev());
        moves.push(last);
        while node != origin {
            let byte = self.bytes[node.at as usize];
            let by;
            if byte & EVENT != 0 {
                (_, node, by) =
                    *jumps.find(|jump| jump.0 == node.at).expect("a jump comes after its parent's");
            } else if node.cubes == [0; 2] {
                by = Move::from_code(byte >> HEADING_SHIFT & 3);
                node.at = node.at.wrapping_add(self.floor.steps(node.at)[by.heading().opposite() as usize]);
            } else {
                by = Move::from_code(byte);
                let sheet = node.at - self.cubes.pair(node.cubes);
                let cube = &mut node.cubes[usize::from(by.is_second_cube())];
                *cube = self.cubes.steps[usize::from(*cube)][by.heading().opposite() as usize].to;
                node.at = sheet + self.cubes.pair(node.cubes);
            }
            moves.push(by);
        }
        moves.reverse();
        Route(moves)
    }
}
