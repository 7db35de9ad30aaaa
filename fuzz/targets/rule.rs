//! A rule reads back as it is written, and an error points into the text.
#![no_main]

use life::{Dimensions, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for result in [
        text.parse(),
        Rule::parse(text, Dimensions::Two),
        Rule::parse(text, Dimensions::Three),
    ] {
        match result {
            Ok(rule) => assert_eq!(Rule::parse(&rule.to_string(), rule.dimensions()), Ok(rule)),
            Err(error) => assert!(text.get(error.span()).is_some()),
        }
    }
});
