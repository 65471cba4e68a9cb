#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| topple_fuzz::check_reader(topple::Format::Topple, input));
