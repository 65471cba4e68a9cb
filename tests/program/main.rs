//! Tests of the `topple` program, a module for each part of it.

mod docs;
mod support;
