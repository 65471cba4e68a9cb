//! Whichever engine takes a puzzle agrees with a plain search over `step`.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: topple_fuzz::AnyPuzzle| topple_fuzz::check_solution(&input.0));
