//! Chooses between 2D and 3D where both are possible, and opens a flat pattern as one layer of a 3D world.

use std::sync::Arc;

use life::{Axis, Bounds, Dimensions, Family, Rule, Topology};

use crate::{
    Draft, Options, Placement, Preset, RuleSearchPath, SceneError, Size, Start, default_side,
};

/// Whether a preset uses this rule. The text 4/4/5 is valid in 2D and 3D, but surely means the preset's 3D rule.
fn is_well_known(rule: Rule) -> bool {
    Preset::all().iter().any(|preset| preset.scene.rule == rule)
}

/// Returns a notice if `text`, which was read as `rule`, could be meant as another rule. `is_guess` says that nothing
/// but the text chose the dimensions.
pub(super) fn other_reading(text: &str, rule: Rule, is_guess: bool) -> Option<String> {
    let Family::Totalistic(flat) = Rule::parse(text, Dimensions::Two).ok()?.family() else {
        return None;
    };
    let solid = Rule::parse(text, Dimensions::Three).ok()?;
    let is_spelled_as_3d = text.parse() == Ok(solid);
    let labelled = flat.labelled_rulestring();
    let notice = match (rule.dimensions(), is_spelled_as_3d) {
        _ if !Rule::is_rulestring(text) => None,
        (Dimensions::Three, true) if is_guess => Some(format!(
            "{text:?} is valid in 2D too. Three parts with no letters are read as 3D, {rule}; for 2D write {labelled}."
        )),
        (Dimensions::Two, true) if is_guess => Some(format!(
            "{text:?} is valid in 3D too. The pattern is flat, so it is read as 2D, {labelled}; for 3D write {solid}."
        )),
        (Dimensions::Three, false) if rule != flat.in_3d().into() => Some(format!(
            "In 3D, {text:?} is read as {rule}. For a count in each digit, write {}.",
            flat.in_3d()
        )),
        _ => None,
    };
    notice.filter(|_| !is_well_known(rule))
}

impl RuleSearchPath {
    /// The dimensions that a rule's text gives to a flat pattern, whose own rule is `own`. A text that is valid both ways,
    /// such as `/2/3`, stays 2D unless it is a well-known 3D rule.
    pub fn dimensions_of_flat(&self, text: &str, own: Option<Rule>) -> Dimensions {
        let is_3d = |rule: &Rule| rule.dimensions() == Dimensions::Three;
        let Some(solid) = text.parse().ok().filter(is_3d) else {
            return Dimensions::Two;
        };
        match self.rule(text, Some(Dimensions::Two)) {
            Ok(flat)
                if Some(flat) == own || !Rule::is_rulestring(text) || !is_well_known(solid) =>
            {
                Dimensions::Two
            }
            _ => Dimensions::Three,
        }
    }
}

impl Options {
    /// The placement of a flat picture that fills `frame`. In a world of its own size it keeps its margins, and in any
    /// other its cells are centred.
    pub fn placement_of_flat(&self, frame: Bounds) -> Placement {
        let is_own_size = |size: Size| size.sides.map(i64::from)[..2] == frame.sides()[..2];
        Placement::Free(self.size.is_some_and(is_own_size).then_some(frame))
    }

    /// The dimensions of the world that a flat pattern opens in. `own` is the rule that came with the pattern.
    pub fn dimensions_of_flat(&self, own: Option<Rule>) -> Dimensions {
        match (&self.rule, self.asked_dimensions()) {
            (None, _) if own.is_some_and(|rule| rule.dimensions() == Dimensions::Three) => {
                Dimensions::Three
            }
            (_, Some(asked)) => asked,
            (Some(text), None) => self.search_path.dimensions_of_flat(text, own),
            (None, None) => Dimensions::Two,
        }
    }
}

/// The 3D world around a 2D one: it has the same width, height and edges, without any twist.
pub fn deepened(topology: Topology) -> Topology {
    let [width, height, _] = topology.sides();
    let sides = [width, height, default_side(Dimensions::Three)];
    Topology::new(Dimensions::Three, sides, topology.edges())
}

impl Draft {
    /// Makes a 2D draft 3D. Its rule keeps its counts, and its cells stay upright.
    pub(super) fn lift(&mut self, options: &Options) -> Result<(), SceneError> {
        self.dimensions = Some(Dimensions::Three);
        if let Some(flat) = self.rule {
            self.rule = flat.in_3d();
            if self.rule.is_none() && options.rule.is_none() {
                return Err(SceneError::RuleOnlyIn2d(flat));
            }
        }
        let pattern = match &self.start {
            Some(Start::Pattern(pattern)) => pattern.flipped_in_y()?,
            Some(Start::Tree(tree)) => {
                let listed = tree.pattern().map_err(SceneError::TooLargeToLift)?;
                listed.flipped_in_y()?
            }
            Some(Start::Soup(_)) | None => {
                self.topology = None;
                return Ok(());
            }
        };
        self.topology = self.topology.map(deepened);
        // An even side has one more row below 0 than above it, so flipped cells move down to stay inside.
        let height = self.topology.map_or(0, |world| world.sides()[Axis::Y]);
        let drop = i64::from(height > 0 && height.is_multiple_of(2));
        self.start = Some(Start::Pattern(Arc::new(pattern.translated([0, -drop, 0])?)));
        if let Placement::Free(Some(Bounds { min, max })) = &mut self.placement {
            (min[Axis::Y], max[Axis::Y]) = (-max[Axis::Y] - drop, -min[Axis::Y] - drop);
        }
        Ok(())
    }
}
