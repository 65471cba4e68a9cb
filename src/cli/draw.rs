//! `topple draw`

use super::failure::{Failure, Status};
use super::input::CaseArguments;
use super::limits::LimitArguments;
use super::output;
use super::progress::SearchProgress;
use crate::draw::{self, Scene};
use crate::puzzle::Route;

const EXAMPLES: &str = "\
Examples:
  topple draw examples/dice-on-a-board.in --solution";

/// Draw a puzzle, alone or with a route
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: CaseArguments,
    /// Show a best route, the gaining loop, or else the cells that can be reached
    #[arg(long)]
    solution: bool,
    /// Show this route, such as EESW; it need not reach the goal
    #[arg(long, value_name = "ROUTE", conflicts_with = "solution")]
    moves: Option<String>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let route: Option<Route> = arguments
        .moves
        .as_deref()
        .map(str::parse)
        .transpose()
        .map_err(|error| Failure::in_file("--moves", error))?;
    let case = arguments.input.read()?;
    let (progress, options) = SearchProgress::watch(arguments.limits.options());
    let solution = arguments.solution.then(|| case.solve_with(&options)).transpose()?;
    let scene = match (&route, &solution) {
        (Some(route), _) => Scene::of_route(&case, route)?,
        (_, Some(solution)) => Scene::of_solution(&case, solution, &options)?,
        _ => Scene::of_case(&case),
    };
    drop(progress);
    output::print_styled(&draw::text(&scene)).map(|()| Status::DONE)
}
