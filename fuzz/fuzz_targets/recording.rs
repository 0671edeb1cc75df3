//! Any bytes are refused, or read as a recording that can be written and read again unchanged.
//!
//! Seed `fuzz/corpus/recording` with `tests/data/recording-v1.jsonl`.

#![no_main]

use egui_pointer::Recording;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Recording::read(bytes) {
        Err(error) => assert!(error.line.is_some() && !error.to_string().contains('\n')),
        Ok(recording) => {
            let mut written = Vec::new();
            recording.write(&mut written).unwrap();
            let mut again = Vec::new();
            Recording::read(&written[..]).unwrap().write(&mut again).unwrap();
            assert_eq!(again, written);
        }
    }
});
