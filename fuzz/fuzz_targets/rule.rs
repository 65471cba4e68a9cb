//! A rule is refused or evaluated, and as a score its negation prices every move the other way.
#![no_main]

use topple::{ErrorKind, Puzzle, Route};
use topple_fuzz::{check_error, check_round_trip};

libfuzzer_sys::fuzz_target!(|rule: &str| {
    let board = || Puzzle::builder("S 3 0\n-7 1 T");
    for built in [board().enter(rule), board().goal(rule), board().initial(rule)].map(|rules| rules.build()) {
        built.map_or_else(|error| check_error(&error), |puzzle| check_round_trip(&puzzle));
    }
    let Ok(costed) = board().cost(rule).build().inspect_err(check_error) else { return };
    let route: Route = "SENWEES".parse().unwrap();
    match board().score(format!("-( {rule} )")).build() {
        Ok(scored) => assert_eq!(scored.replay(&route).unwrap().total, -costed.replay(&route).unwrap().total),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
    }
});
