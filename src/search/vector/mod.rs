//! The vector engine, for a cube whose moves can be undone: it works on a cell's 12 states at once.

#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod avx2;
mod field;
mod kernel;
mod lanes;
mod layout;
mod pocket;
mod portable;
mod positions;
mod record;
mod terrain;
mod watch;
mod wave;

use std::sync::OnceLock;

use field::{Field, Place};
use lanes::Lanes;
use layout::Layout;
use portable::Portable;
use record::{Block, Label};
use terrain::{Measure, Terrain};
use wave::{Ending, Origin, spread};

use super::profile::Profile;
use super::table::Table;
use super::{GainingLoop, Meter, Outcome};
use crate::error::Error;
use crate::geometry::Heading;
use crate::puzzle::{Pose, Puzzle, Route, State};

/// Which instructions to search with. The outcome is the same, move for move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instructions {
    /// The best that this processor has.
    Native,
    #[cfg_attr(not(test), expect(dead_code, reason = "only tests pass over the processor's own"))]
    Portable,
}

/// A rulebook's terrains, each made when first needed: by whether the board has targets, then by measure.
#[derive(Default)]
pub(super) struct Terrains([[OnceLock<Option<Box<Terrain>>>; 2]; 2]);

fn terrain(puzzle: &Puzzle, measure: Measure) -> Option<&Terrain> {
    let profile = Profile::of(&puzzle.rulebook);
    let make = || Terrain::new(&puzzle.rulebook, &profile.slots, puzzle.has_targets, measure).map(Box::new);
    profile.terrains.0[usize::from(puzzle.has_targets)][measure as usize].get_or_init(make).as_deref()
}

/// For a plain puzzle whose moves can be undone.
pub(super) fn takes(puzzle: &Puzzle) -> bool {
    terrain(puzzle, Measure::Loss).is_some()
}

/// Solves a puzzle that it `takes`.
pub(super) fn solve(
    puzzle: &Puzzle,
    origin: &State,
    instructions: Instructions,
    meter: &mut Meter,
) -> Result<Outcome, Error> {
    let (Some(terrain), Some(tiles), Pose::Whole { corner, stance }) =
        (terrain(puzzle, Measure::Loss), puzzle.board.bytes(), origin.pose)
    else {
        unreachable!("the engine takes only a whole cube on at most 255 kinds of tile")
    };
    let board = &puzzle.board;
    let colours = [0, 1].map(|parity| puzzle.colour(parity));
    let field = Field { terrain, board, tiles, layout: Layout::new(board), colours };
    let pocket = pocket::pocket(puzzle, &field, meter)?;
    let field = Field { tiles: pocket.as_deref().unwrap_or(tiles), ..field };
    let slot = Profile::of(&puzzle.rulebook).slots.slot(field.colour(corner), stance);
    let search = Search { puzzle, field, origin: Place { cell: corner, slot } };
    if instructions == Instructions::Native {
        #[cfg(all(feature = "simd", target_arch = "x86_64"))]
        if let Some((narrow, wide)) = avx2::Avx2::<i8>::detect().zip(avx2::Avx2::<i16>::detect()) {
            return search.run(narrow, wide, meter);
        }
    }
    search.run(Portable::NEW, Portable::NEW, meter)
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    field: Field<'a>,
    origin: Place,
}

impl Search<'_> {
    fn run(
        &self,
        narrow: impl Lanes<Label = i8>,
        wide: impl Lanes<Label = i16>,
        meter: &mut Meter,
    ) -> Result<Outcome, Error> {
        if self.field.terrain.needs_wide_labels {
            self.run_on(wide, narrow, meter)
        } else {
            self.run_on(narrow, narrow, meter)
        }
    }

    /// Without the origin and the goals every move can be undone, so the states fall into parts in which
    /// each reaches every other. A part that gains but has no goal is shut off, at the first moves into it.
    fn run_on<V: Lanes>(
        &self,
        lanes: V,
        narrow: impl Lanes<Label = i8>,
        meter: &mut Meter,
    ) -> Result<Outcome, Error> {
        let (field, mut origin) = (&self.field, Origin::at(self.origin));
        let blocks = &mut *Table::<Block<V::Label>>::zeroed(field.layout.block_count(), meter)?;
        while origin.first_moves.contains(&true) {
            let (pair, heading) = match spread(lanes, field, blocks, origin, meter)? {
                Ending::Complete(None) => break,
                Ending::Complete(Some((loss, goal))) => {
                    return Ok(Outcome::Solved { loss, route: field.route(blocks, origin.place, goal) });
                }
                Ending::Gaining(pair) => pair,
            };
            let approach = field.route(blocks, origin.place, pair);
            let level =
                Field { terrain: terrain(self.puzzle, Measure::Moves).expect("1 fits a lane"), ..*field };
            let blocks = &mut bytemuck::cast_slice_mut(blocks)[..field.layout.block_count()];
            if let Ending::Complete(Some((_, goal))) =
                spread(narrow, &level, blocks, Origin::at(pair), meter)?
            {
                let cycle = Route::from_iter([heading, heading.opposite()]);
                return Ok(Outcome::Unbounded(GainingLoop {
                    approach,
                    cycle,
                    exit: level.route(blocks, pair, goal),
                }));
            }
            for heading in Heading::ALL {
                let first = field.rolled(origin.place, heading);
                let label = field.record(blocks, first.cell)[first.slot];
                origin.first_moves[heading as usize] &= i32::from(label) == i8::UNREACHED;
            }
        }
        Ok(Outcome::Impossible)
    }
}
