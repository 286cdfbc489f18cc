#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mazewatch::laws::editor_text(bytes));
