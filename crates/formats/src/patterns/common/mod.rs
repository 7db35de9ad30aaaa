//! TODO: say what this folder holds.

pub mod golly_notices;
pub mod metadata;
pub mod omissions;
pub mod stated_rule;
pub mod truncation;
