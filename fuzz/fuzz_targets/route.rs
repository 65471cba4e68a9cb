//! A route reads back as it is written, and replays or is refused.
#![no_main]

use std::sync::LazyLock;

use topple::{Puzzle, Route};
use topple_fuzz::check_error;

static PUZZLE: LazyLock<Puzzle> =
    LazyLock::new(|| Puzzle::from_toml(include_str!("../../examples/split.toml")).unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(route) = text.parse::<Route>().inspect_err(check_error) else { return };
    assert_eq!(route.to_string().parse::<Route>().unwrap(), route);
    PUZZLE.replay(&route).err().inspect(check_error);
});
