//! Shows a puzzle and its answer.
//!
//! A `Scene` says what is to be shown, a `Plan` cuts it into panels that stay readable, and `Looks` sorts out
//! the tiles. `terminal`, `picture` and `film` each render those in their own medium.

mod area;
mod looks;
mod overview;
mod plan;
mod scene;
mod terminal;
mod turn;
mod wording;

pub(crate) use scene::Scene;
pub(crate) use terminal::{explain, solved_board, text};
