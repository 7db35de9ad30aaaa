//! Reads pasted text with the running world in mind: a code takes its rule, and an inserted pattern its dimensions.

use formats::FormatError;
use life::{Dimensions, Limits, Pattern, Rule, Totalistic, subtract};
use scene::{Options, Story};

/// The longest period that is checked. A code with a longer period opens under its usual rule.
const MAX_CHECKED_PERIOD: u64 = 1000;

/// Reads text whose cells go into a world under `rule`. The story may have states that the rule lacks.
pub fn story_to_insert(rule: Rule, text: &str) -> Result<Story, FormatError> {
    if let Some(story) = code_under(rule, text) {
        return Ok(story);
    }
    let story = formats::read(text.as_bytes(), "", &Options::default())?;
    // A link or a saved world is left in 2D, since making it 3D would replay it with no limit on the time.
    let dimensions = [story.rule(), rule].map(|rule| rule.dimensions());
    if dimensions != [Dimensions::Two, Dimensions::Three] || story.opens_paused {
        return Ok(story);
    }
    let solid = Totalistic::lifeless(Dimensions::Three).with_states(story.rule().states());
    formats::read(text.as_bytes(), "", &Options::default().under(solid.into()))
}

/// Reads a code under `rule`. Returns `None` unless the text is a code alone, and `rule` has all the states of its cells.
fn code_under(rule: Rule, text: &str) -> Option<Story> {
    let code = text.trim();
    if !formats::is_code(code) || code.contains([' ', '\t', '/']) {
        return None;
    }
    let options = Options::default().under(rule);
    formats::read(code.as_bytes(), "", &options).ok()
}

/// Like [`code_under`], but only if the object works under `rule`. Life's glider would be mere debris under most rules.
pub(crate) fn working_code_under(rule: Rule, text: &str) -> Option<Story> {
    let story = code_under(rule, text)?;
    let usual = formats::read(text.as_bytes(), "", &Options::default());
    if usual.is_ok_and(|usual| usual.record.scene.rule.dimensions() != rule.dimensions()) {
        return None;
    }
    let period = period_of(&story.title).filter(|&period| period <= MAX_CHECKED_PERIOD)?;
    let scene = &story.record.scene;
    let mut universe = scene.build(Limits::megabytes(20)).ok()?;
    universe.advance(period).ok()?;
    let later = universe.pattern().ok()?;
    is_same_shape(scene.pattern()?, &later).then_some(story)
}

fn period_of(code: &str) -> Option<u64> {
    let (prefix, _) = code.split_once('_')?;
    match prefix.split_at_checked(2)? {
        ("xs", _) => Some(1),
        (_, period) => period.parse().ok(),
    }
}

fn is_same_shape(a: &Pattern, b: &Pattern) -> bool {
    let Some((from, to)) = a.bounds().zip(b.bounds()) else {
        return false;
    };
    a.translated(subtract(to.min, from.min))
        .is_ok_and(|moved| moved.cells().eq(b.cells()))
}
