//! The finishing touches to a layout that meets the request: what is needless goes.

use super::judge::Judge;
use super::layout::Layout;
use crate::geometry::{Cell, Heading};
use crate::puzzle::{NO_FLOOR, Puzzle, TileId};

/// Puts another tile on the cells, if the layout then still meets the request.
fn try_laying(tile: TileId, cells: &[Cell], layout: &mut Layout, judge: &mut Judge) -> bool {
    let mut changed = layout.clone();
    cells.iter().for_each(|&cell| changed.ground.set(cell, tile));
    let still_meets_it = judge.grade(&changed, 0).shortfall == 0;
    if still_meets_it {
        *layout = changed;
    }
    still_meets_it
}

/// Replaces the special cells that make no difference one by one, and says whether none is left. The optimiser
/// asks only that each kind matters, since a trial for every cell of every candidate would be slow.
pub(super) fn remove_needless_cells(layout: &mut Layout, judge: &mut Judge) -> bool {
    let kit = &judge.task.kit;
    loop {
        let (mut removed, mut stubborn) = (false, false);
        let mut known = None;
        for cell in kit.blank.cells() {
            let tile = layout.ground.get(cell);
            let Some(plain) = kit.plain[usize::from(tile)] else { continue };
            known = known.or_else(|| judge.board(layout).zip(judge.grade(layout, 0).best));
            let Some((board, best)) = known.as_ref().filter(|_| !judge.task.is_stopped()) else {
                return false;
            };
            if board.get(cell) != tile || judge.matter([cell], board, layout, *best) {
                continue;
            }
            let mut others = kit.floors.iter().map(|floor| floor.tile).collect::<Vec<_>>();
            others.sort_by_key(|&floor| floor != plain);
            if others.into_iter().chain([NO_FLOOR]).any(|other| try_laying(other, &[cell], layout, judge)) {
                (removed, known) = (true, None);
            } else {
                stubborn = true;
            }
        }
        if !removed {
            return !stubborn;
        }
    }
}

/// Takes away the floor that the piece never comes near, and that would only be clutter.
pub(super) fn remove_far_floor(layout: &mut Layout, puzzle: &Puzzle, judge: &mut Judge) {
    let Ok(reached) = puzzle.reachable_cells(&judge.task.options) else { return };
    let is_reached = |cell: Cell| reached.binary_search(&cell).is_ok();
    // Where all floor is alike, it is plain to see what is out of reach. Among numbers, it is a decoy.
    let keeps_decoys = judge.task.kit.floors.len() > 1;
    let is_decoy =
        |cell: Cell| keeps_decoys && Heading::ALL.iter().any(|way| is_reached(cell.shifted(way.offset())));
    let is_clutter =
        |&cell: &Cell| layout.ground.get(cell) != NO_FLOOR && !is_reached(cell) && !is_decoy(cell);
    let clutter: Vec<Cell> = puzzle.board.cells().filter(is_clutter).collect();
    let mut groups = vec![&clutter[..]];
    while let Some(group) = groups.pop().filter(|_| !judge.task.is_stopped()) {
        if !try_laying(NO_FLOOR, group, layout, judge) && group.len() > 1 {
            groups.extend(<[_; 2]>::from(group.split_at(group.len() / 2)));
        }
    }
}
