//! The crate's tests, by subject.

mod engine;
mod geometry;
mod numbers;
mod pattern;
mod range_rules;
mod rule_tables;
mod rule_text;
mod soups;
mod tree;
mod universe;
