//! The value 255, which arrays that are meant to be shown as pictures have for a live cell.

use scene::Options;

pub const FULL_SHADE: u8 = u8::MAX;

/// Whether the user's rule has a state 255. If it does not, 255 among 0s and 1s means alive.
pub fn has_state_255(options: &Options) -> bool {
    let parse = |text| {
        options
            .search_path
            .rule_and_grid(text, options.dimensions)
            .ok()
    };
    let rule = options.rule.as_deref().and_then(parse);
    rule.is_some_and(|(rule, _)| rule.states() > FULL_SHADE.into())
}
