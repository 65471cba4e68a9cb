//! The same problems on the `pathfinding` crate, with states packed into integers as a careful user would.
//! They share no code with topple.

pub mod block;
pub mod cube;
pub mod dice;
