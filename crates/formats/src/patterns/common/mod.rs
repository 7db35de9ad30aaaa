//! The parts that several pattern formats share: the name and comments, the stated rule, and notices.

mod decimal;
mod export_notices;
pub mod metadata;
mod shades;
mod stated_rule;
pub mod truncation;

pub use decimal::push_decimal;
pub use export_notices::{NOT_INVERTED, lost_words, omission_notice, write_golly_notes};
pub use metadata::Metadata;
pub use shades::{FULL_SHADE, has_state_255};
pub use stated_rule::{StateError, StatedRule, rule_on};
