//! Tests of the `topple` program, a module for each part of it.

mod analyze;
mod brute_force;
mod docs;
mod support;
