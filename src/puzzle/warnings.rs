//! Finds what is legal but probably a slip.

use super::board_text::BoardText;
use super::{Puzzle, TileId};
use crate::error::{Site, Warning};
use crate::rule::{Name, Rule};
use crate::text::quoted;

pub(super) fn find(puzzle: &Puzzle, text: &BoardText) -> Vec<Warning> {
    let letters = puzzle.rulebook.tiles_where(|kind| matches!(kind.name.as_str(), "S" | "T"));
    let mut warnings: Vec<Warning> =
        letters.filter_map(|tile| letter_without_value(puzzle, tile, text)).collect();
    for (name, tile) in &puzzle.description().tiles {
        if tile.when.is_some()
            && tile.splits.is_none()
            && tile.bridge_lists().iter().all(|list| list.1.is_empty())
        {
            warnings.push(Warning::new(
                format!("`when` does nothing on {}, which has no switch and does not split", quoted(name)),
                "to keep the piece off the tile, write `enter`".to_owned(),
                Some(Site::new(&["tiles", name, "when"])),
            ));
        }
    }
    warnings
}

fn letter_without_value(puzzle: &Puzzle, tile: TileId, text: &BoardText) -> Option<Warning> {
    let rulebook = &puzzle.rulebook;
    let name = &rulebook.kind(tile).name;
    if puzzle.description().tiles.get(name).is_some_and(|tile| tile.value.is_some()) {
        return None;
    }
    let [enter, price, when] = rulebook.rules.on(name);
    let can_land = rulebook.allowed_landings(tile).next().is_some();
    let starts_here = puzzle.board.get(puzzle.start_corner) == tile;
    let rules = [(enter, true), (price, can_land), (when, can_land), (&rulebook.initial, starts_here)];
    let reads_cell = |rule: &Rule| rule.reads(|name| name == Name::Cell);
    let (rule, _) = rules.into_iter().find(|&(rule, applies)| applies && reads_cell(rule))?;
    let cell = puzzle.board.cell(puzzle.board.indexes_of([tile]).next()?);
    Some(Warning::new(
        format!(
            "`{}` reads `cell` on `{name}`, which has no value and counts as 0",
            rule.site().path.last()?
        ),
        format!(
            "write `{name} = {{ value = 0 }}` under [tiles] if that is meant, or give the value it should have"
        ),
        Some(text.site_of(cell)),
    ))
}
