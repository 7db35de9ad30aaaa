//! The user's options for a world, which override whatever a file or a preset says.

use std::str::FromStr;

use life::{Dimensions, Edges, Rule, SoupExtent, SoupRecipe, Symmetry};

use crate::{RuleSearchPath, SceneError, TableKind};

/// The size of a world, written as `60`, `200x100` or `64x32x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub sides: [u32; 3],
    /// The dimensions that the size implies. `None` if one side was given for all axes.
    pub dimensions: Option<Dimensions>,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a size is one to three sides from 1 to {}, as in 60, 200x100 or 64x32x16",
    u32::MAX
)]
pub struct SizeError;

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let sides = text
            .split(['x', 'X', '×'])
            .map(|side| side.trim().parse().ok().filter(|&side| side > 0));
        match sides.collect::<Option<Vec<u32>>>().as_deref() {
            Some(&[side]) => Ok(Self {
                sides: [side; 3],
                dimensions: None,
            }),
            Some(&[x, y]) => Ok(Self {
                sides: [x, y, 1],
                dimensions: Some(Dimensions::Two),
            }),
            Some(&[x, y, z]) => Ok(Self {
                sides: [x, y, z],
                dimensions: Some(Dimensions::Three),
            }),
            _ => Err(SizeError),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub rule: Option<String>,
    pub dimensions: Option<Dimensions>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub soup: Option<SoupExtent>,
    pub density: Option<f64>,
    pub seed: Option<u64>,
    pub symmetry: Option<Symmetry>,
    pub table: Option<TableKind>,
    pub search_path: RuleSearchPath,
    /// The pattern to take from a zip archive.
    pub entry: Option<String>,
    /// Whether a 3D world is infinite by default. RLE3's `size` then does not bound it either.
    pub prefers_infinite: bool,
}

impl Options {
    /// The same options with exactly this rule, even if the rule is a table that no folder has.
    pub fn under(mut self, rule: Rule) -> Self {
        self.rule = Some(rule.to_string());
        self.dimensions = Some(rule.dimensions());
        if let Some(table) = rule.custom_table() {
            self.search_path = self.search_path.with_first(table);
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        *self
            == Self {
                prefers_infinite: self.prefers_infinite,
                table: self.table,
                search_path: self.search_path.clone(),
                entry: self.entry.clone(),
                ..Self::default()
            }
    }

    /// Checks that the options do not contradict each other.
    pub fn check(&self) -> Result<(), SceneError> {
        let of_size = self.size.and_then(|size| size.dimensions);
        let conflict = match (self.dimensions, of_size) {
            (Some(asked), Some(of_size)) if asked != of_size => {
                format!("the size is {of_size}, and the dimensions {asked}")
            }
            _ if self.size.is_some() && self.edges == Some(Edges::Infinite) => {
                "an infinite world has no size".to_owned()
            }
            _ => return Ok(()),
        };
        Err(SceneError::Invalid(conflict))
    }

    /// Whether the options replace the size that a file gives its world.
    pub fn replaces_grid(&self) -> bool {
        self.size.is_some() || self.edges == Some(Edges::Infinite) || self.grid_suffix().is_some()
    }

    /// The grid suffix of the rule, without its colon.
    fn grid_suffix(&self) -> Option<&str> {
        let (_, suffix) = self.rule.as_ref()?.split_once(':')?;
        Some(suffix)
    }

    /// A notice that the rule's grid suffix is ignored, for a search in an infinite world. `None` if there is no
    /// suffix.
    pub fn unused_grid_notice(&self) -> Option<String> {
        let suffix = format!(":{}", self.grid_suffix()?);
        Some(format!(
            "This search runs in an infinite world, so it does not use the rule's grid, {suffix:?}."
        ))
    }

    pub fn asked_dimensions(&self) -> Option<Dimensions> {
        self.dimensions
            .or(self.size.and_then(|size| size.dimensions))
    }

    pub fn apply_to_soup(&self, soup: SoupRecipe) -> SoupRecipe {
        SoupRecipe {
            extent: self.soup.unwrap_or(soup.extent),
            density: self.density.unwrap_or(soup.density),
            seed: self.seed.unwrap_or(soup.seed),
            symmetry: self.symmetry.unwrap_or(soup.symmetry),
        }
    }
}
