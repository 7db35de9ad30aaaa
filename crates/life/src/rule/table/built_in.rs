//! The rule tables that are compiled into the program.

use super::Table;

const FILES: [(&str, &str); 2] = [
    ("WireWorld", include_str!("../../../rules/WireWorld.rule")),
    (
        "Langtons-Ant",
        include_str!("../../../rules/Langtons-Ant.rule"),
    ),
];

impl Table {
    pub fn built_in(is_wanted: impl Fn(&str) -> bool) -> Option<&'static Self> {
        let (_, text) = FILES.into_iter().find(|(name, _)| is_wanted(name))?;
        Self::read(text).ok()
    }

    /// Whether the table is built in, so that its name alone is enough to find it again.
    pub fn is_built_in(&self) -> bool {
        Self::built_in(|name| name == self.name()) == Some(self)
    }
}
