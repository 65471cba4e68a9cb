//! Whatever is detected can be read safely, and what editors add to a file does not change the guess.
#![no_main]

use topple::Format;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let format = Format::detect(text);
    assert_eq!(Format::detect(&format!("\u{feff}\n{}\n", text.replace('\n', " \r\n\r\n"))), format);
    format.inspect(|&format| topple_fuzz::check_reader(format, text.as_bytes()));
});
