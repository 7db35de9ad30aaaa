//! Serializes a rule for a web worker as text, since a handle to a table is meaningless in another instance.

use std::cell::RefCell;
use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Rule, Table};
use crate::Dimensions;
use crate::wire::serialize_as;

thread_local! {
    /// The tables of the stream that this thread is writing or reading. Borsh has no way to pass them as an argument.
    static CURRENT: RefCell<Option<KnownTables>> = const { RefCell::new(None) };
}

/// The rule tables that a stream of messages has carried so far, so that each table's text crosses only once.
///
/// The sender and the receiver each keep one, and must handle the same messages in the same order.
#[derive(Clone, Default)]
pub struct KnownTables(Vec<&'static Table>);

impl KnownTables {
    /// Runs `transfer`, which serializes or deserializes the stream's next message.
    ///
    /// If `transfer` fails, the message counts as never sent.
    pub fn track<T>(&mut self, transfer: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        CURRENT.set(Some(self.clone()));
        let message = transfer();
        if let (Some(known), Ok(_)) = (CURRENT.take(), &message) {
            *self = known;
        }
        message
    }

    fn remember(table: &'static Table) {
        CURRENT.with_borrow_mut(|known| known.as_mut().map(|known| known.0.push(table)));
    }
}

#[derive(BorshSerialize, BorshDeserialize)]
enum SentRule {
    Rulestring(String, Dimensions),
    NewTable(String),
    /// An index into the stream's [`KnownTables`].
    KnownTable(usize),
}

impl SentRule {
    fn of(rule: &Rule) -> Self {
        let Some(table) = rule.custom_table() else {
            return Self::Rulestring(rule.to_string(), rule.dimensions());
        };
        let index =
            CURRENT.with_borrow(|known| known.as_ref()?.0.iter().position(|&it| it == table));
        index.map(Self::KnownTable).unwrap_or_else(|| {
            KnownTables::remember(table);
            Self::NewTable(table.text().to_owned())
        })
    }

    fn build(self) -> io::Result<Rule> {
        match self {
            Self::Rulestring(text, dimensions) => {
                Rule::parse(&text, dimensions).map_err(io::Error::other)
            }
            Self::NewTable(text) => {
                let table = Table::read(&text).map_err(io::Error::other)?;
                KnownTables::remember(table);
                Ok(table.into())
            }
            Self::KnownTable(index) => {
                let table = CURRENT.with_borrow(|known| known.as_ref()?.0.get(index).copied());
                table
                    .map(Rule::from)
                    .ok_or_else(|| io::Error::other("a rule table was never received"))
            }
        }
    }
}

serialize_as!(Rule, SentRule, SentRule::of, SentRule::build);
