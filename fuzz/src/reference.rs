//! A plain search over `Puzzle::step`, and the comparison with it.

use std::collections::HashMap;

use topple::{GainingLoop, Move, Puzzle};

/// Larger puzzles are skipped, to keep the runs many.
const MOST_STATES: usize = 12_000;

/// Every state that can be reached; the start is the first.
struct Graph {
    /// From, to, and the cost or minus the score.
    edges: Vec<(usize, usize, i64)>,
    is_goal: Vec<bool>,
}

fn sign(puzzle: &Puzzle) -> i64 {
    if puzzle.is_scored() { -1 } else { 1 }
}

fn explore(puzzle: &Puzzle) -> Option<Graph> {
    let (mut states, mut numbers) = (vec![puzzle.start()], HashMap::from([(puzzle.start(), 0)]));
    let mut graph = Graph { edges: Vec::new(), is_goal: Vec::new() };
    while let Some(state) = states.get(graph.is_goal.len()).cloned() {
        if states.len() > MOST_STATES {
            return None;
        }
        for step in puzzle.moves(&state).filter_map(|next| puzzle.step(&state, next).ok()) {
            let to = *numbers.entry(step.state).or_insert_with_key(|state| {
                states.push(state.clone());
                states.len() - 1
            });
            graph.edges.push((graph.is_goal.len(), to, sign(puzzle) * step.points));
        }
        graph.is_goal.push(puzzle.is_goal(&state));
    }
    Some(graph)
}

/// Bellman-Ford backwards from the goals, so that loops from which no goal can be reached never count.
fn least_loss(graph: &Graph) -> Result<Option<i64>, &'static str> {
    let mut least: Vec<Option<i64>> = graph.is_goal.iter().map(|&is_goal| is_goal.then_some(0)).collect();
    for _ in 0..least.len() {
        let mut changed = false;
        for &(from, to, loss) in graph.edges.iter().rev() {
            if let Some(rest) = least[to]
                && least[from].is_none_or(|known| loss + rest < known)
            {
                (least[from], changed) = (Some(loss + rest), true);
            }
        }
        if !changed {
            return Ok(least[0]);
        }
    }
    Err("a loop gains")
}

fn total_at_goal(puzzle: &Puzzle, route: &[Move]) -> i64 {
    let replay = puzzle.replay(route).expect("the route is legal");
    assert!(puzzle.is_goal(&replay.state), "the route ends at the goal");
    replay.total
}

/// A loop that closes, gains and has a way out proves the verdict by itself.
fn check_loop(puzzle: &Puzzle, gaining: &GainingLoop) {
    let before = puzzle.replay(&gaining.approach).expect("the approach is legal");
    let after = puzzle.replay(&[&gaining.approach[..], &gaining.cycle].concat()).expect("the loop is legal");
    assert!(before.state == after.state && sign(puzzle) * (after.total - before.total) < 0, "the loop gains");
    total_at_goal(puzzle, &[&gaining.approach[..], &gaining.exit].concat());
}

fn check_no_state_repeats(puzzle: &Puzzle, route: &[Move]) {
    let mut state = puzzle.start();
    let mut seen = std::collections::HashSet::from([state.clone()]);
    for &next in route {
        state = puzzle.step(&state, next).expect("the route is legal").state;
        assert!(seen.insert(state.clone()), "the route repeats no state");
    }
}

/// Panics if `solve` is wrong about the puzzle, or its evidence is.
pub fn check_solution(puzzle: &Puzzle) {
    let Some(graph) = explore(puzzle) else { return };
    let solution = puzzle.solve().expect("a small puzzle needs little memory");
    if let Some(gaining) = solution.gaining_loop() {
        return check_loop(puzzle, gaining);
    }
    let initial = puzzle.replay(&[]).expect("no move is illegal").total;
    let best = least_loss(&graph).map(|least| least.map(|loss| initial + sign(puzzle) * loss));
    assert_eq!(Ok(solution.value()), best);
    if let Some(route) = solution.route() {
        assert_eq!(Some(total_at_goal(puzzle, route)), solution.value());
        check_no_state_repeats(puzzle, route);
    }
}
