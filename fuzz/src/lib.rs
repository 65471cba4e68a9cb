//! The laws that the fuzz targets assert, through topple's public interface.

mod puzzles;
mod reading;
mod reference;

pub use puzzles::AnyPuzzle;
pub use reading::{check_error, check_reader, check_round_trip};
pub use reference::check_solution;
