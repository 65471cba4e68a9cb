//! The engines, and the choice between them. It rests on the tabulated rules, never on a format.

use super::general::{self, Space};
use super::profile::Profile;
use super::{Meter, Options, Outcome};
use crate::error::Error;
use crate::puzzle::{Puzzle, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    BreadthFirst,
    Dijkstra,
    BellmanFord,
}

impl Engine {
    /// Fastest first. The last takes any puzzle.
    pub(super) const ALL: [Self; 3] = [Self::BreadthFirst, Self::Dijkstra, Self::BellmanFord];

    pub fn name(self) -> &'static str {
        match self {
            Self::BreadthFirst => "breadth-first search",
            Self::Dijkstra => "Dijkstra's method",
            Self::BellmanFord => "Bellman-Ford with subtree disassembly",
        }
    }

    /// What about the puzzle lets this engine take it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::BreadthFirst => "every move costs the same",
            Self::Dijkstra => "no move gains, or every move can be undone",
            Self::BellmanFord => "some moves gain, and not every move can be undone",
        }
    }

    pub(super) fn takes(self, puzzle: &Puzzle, _options: &Options) -> bool {
        let profile = Profile::of(&puzzle.rulebook);
        match self {
            Self::BreadthFirst => profile.is_uniform(),
            Self::Dijkstra => profile.least_loss >= 0 || profile.undoable && puzzle.is_plain(),
            Self::BellmanFord => true,
        }
    }

    /// Searches from `origin`, which is no goal.
    pub(super) fn run(self, puzzle: &Puzzle, origin: State, options: &Options) -> Result<Outcome, Error> {
        let (profile, meter) = (Profile::of(&puzzle.rulebook), &mut Meter::new(options)?);
        meter.charge(puzzle.board.index_count())?;
        let space = Space::for_search(puzzle, origin, meter)?.ordered(options.preference);
        let in_order = options.preference.is_some();
        match self {
            Self::BreadthFirst => general::breadth_first(space, profile.least_loss, meter),
            Self::Dijkstra => general::dijkstra(space, profile.least_loss < 0, in_order, meter),
            Self::BellmanFord => general::bellman_ford(space, in_order, meter),
        }
    }
}
