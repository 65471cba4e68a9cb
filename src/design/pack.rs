//! Several levels from one template.

use std::ops::RangeInclusive;

use super::{Design, Progress, Request, Task};
use crate::error::Error;
use crate::puzzle::Puzzle;
use crate::search::Options;

#[derive(Default)]
pub(crate) struct Pack {
    /// Those that meet the request, by rising moves and then choices.
    pub levels: Vec<Design>,
    /// If the pack ends early, the closest board to the next level, where there is any.
    pub unfinished: Option<Design>,
}

/// Spreads the levels over the range of moves, as far up as the optimiser can reach with ease. The progress
/// comes with the number of levels made.
pub(crate) fn design_pack(
    template: &Puzzle,
    request: &Request,
    count: usize,
    options: &Options,
    on_progress: &(dyn Fn(usize, Progress) + Sync),
) -> Result<Pack, Error> {
    /// A level's place in the range is worth this part of the budget.
    const SHARE_FOR_A_PLACE: u64 = 10;
    let (least, most) = (*request.moves.start(), *request.moves.end());
    let mut top = if most == usize::MAX { least.saturating_mul(2) } else { most };
    let mut task = Task::new(template, request, options)?;
    let (mut pack, budget) = (Pack::default(), task.budget);
    while pack.levels.len() < count {
        let made = pack.levels.len();
        let mut attempt = |moves, budget| {
            (task.request.moves, task.budget, task.stream) = (moves, budget, task.stream + 1);
            task.run(&|progress| on_progress(made, progress))
        };
        let place = place(least..=top, made, count);
        let mut design = attempt(place.clone(), budget / SHARE_FOR_A_PLACE)?.filter(Design::is_met);
        if design.is_none() {
            top = least + (place.start() - least) * 3 / 4;
            design = attempt(request.moves.clone(), budget)?;
        }
        match design {
            Some(design) if design.is_met() => {
                task.taken.insert(design.likeness.clone());
                pack.levels.push(design);
            }
            closest => {
                pack.unfinished = closest;
                break;
            }
        }
    }
    pack.levels.sort_by_key(|level| (level.moves, level.choices));
    Ok(pack)
}

/// Part `number` of `count` of the range; parts overlap rather than be narrower than a few moves.
fn place(range: RangeInclusive<usize>, number: usize, count: usize) -> RangeInclusive<usize> {
    const NARROWEST: usize = 3;
    let (least, most) = range.into_inner();
    let edge = |number: usize| least + ((most - least) as u128 * number as u128 / count as u128) as usize;
    let end = edge(number + 1).max(edge(number).saturating_add(NARROWEST)).min(most);
    edge(number).min(end.saturating_sub(NARROWEST)).max(least)..=end
}
