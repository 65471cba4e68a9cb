//! Solves puzzles in which a die or a block tips from cell to cell.
//!
//! ```
//! let puzzle = topple::Puzzle::builder("S.#\n..T").cost("bottom").build()?;
//! let solution = puzzle.solve()?;
//! assert_eq!(solution.value(), Some(6));
//! assert_eq!(solution.route().unwrap().to_string(), "ESE");
//! assert_eq!(puzzle.replay(solution.route().unwrap())?.total, 6);
//! # Ok::<(), topple::Error>(())
//! ```
//!
//! Everything is a [`Puzzle`]: a board, a piece and rules. Make one with [`Puzzle::builder`], from a puzzle
//! file with [`Puzzle::from_toml`], or from a contest judge's input with [`Format::read`]. Then:
//!
//! - [`Puzzle::solve`] gives a [`Solution`]: a best route, a loop that gains for ever, or neither.
//!   [`Puzzle::solve_with`] takes [`Options`] for limits, progress and cancelling.
//! - [`Puzzle::step`] makes one move, or says why it is not allowed, and [`Puzzle::replay`] plays a route.
//!
//! Rules are tabulated when the puzzle is built and the engine is chosen from the tables, so a rule of your
//! own runs as fast as a built-in one.
//!
//! # Features
//!
//! | Feature | Default | What it adds |
//! | --- | --- | --- |
//! | `cli` | yes | The `topple` program. A library user turns it off, and keeps six small dependencies. |
//! | `simd` | yes | AVX2 kernels, used if the processor has them. The portable path gives the same routes. |

// Without the program, what the core offers to it alone is unused.
#![cfg_attr(not(feature = "cli"), expect(dead_code, unused_imports))]

mod error;
mod formats;
mod geometry;
mod limits;
mod puzzle;
#[cfg(any(test, feature = "cli"))]
mod random;
mod rule;
mod search;
mod text;

#[cfg(feature = "cli")]
mod analysis;
#[cfg(feature = "cli")]
mod atomic;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod contest;
#[cfg(feature = "cli")]
mod design;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "cli")]
mod gallery;
#[cfg(feature = "cli")]
mod studio;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::{Error, ErrorKind, Warning};
pub use formats::{Case, Cases, Format};
pub use geometry::{Cell, Faces, Heading};
pub use puzzle::{Bridge, Move, Puzzle, PuzzleBuilder, Refusal, Replay, Route, State, Step, Tile};
pub use search::{GainingLoop, Options, Progress, Solution, Verdict};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
