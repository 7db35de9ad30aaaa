//! Serializes a rule for a web worker as text, since a handle to a table is meaningless in another instance.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Rule, Table};
use crate::Dimensions;
use crate::wire::serialize_as;

#[derive(BorshSerialize, BorshDeserialize)]
enum SentRule {
    Spelling(String, Dimensions),
    Table(String),
}

serialize_as!(
    Rule,
    SentRule,
    |rule| match rule.custom_table() {
        Some(table) => SentRule::Table(table.text().to_owned()),
        None => SentRule::Spelling(rule.to_string(), rule.dimensions()),
    },
    |sent| match sent {
        SentRule::Spelling(text, dimensions) => {
            Rule::parse(&text, dimensions).map_err(io::Error::other)
        }
        SentRule::Table(text) => Table::read(&text).map(Rule::from).map_err(io::Error::other),
    },
);
