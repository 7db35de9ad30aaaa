//! Every file format, and links.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lifecube::fuzz_reader(bytes));
