//! The user's options for a world, which override whatever a file or a preset says.

use life::{Dimensions, Edges, Rule, SoupExtent, SoupRecipe, Symmetry};

use crate::{Mask, RuleSearchPath, SceneError, Size, TableKind, WorldOption};

/// Everything that the user asked of a world. A field that is `None` is left to the file, the preset or the defaults.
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
    /// The cells along the longest side of a mesh, or along the width of solid letters.
    pub voxels: Option<u32>,
    /// The shape to confine the world to.
    pub inside: Option<Mask>,
    /// Whether a 3D world is infinite by default. RLE3's `size` then does not bound it either.
    pub prefers_infinite: bool,
}

impl FromIterator<WorldOption> for Options {
    fn from_iter<I: IntoIterator<Item = WorldOption>>(given: I) -> Self {
        let mut options = Self::default();
        for option in given {
            match option {
                WorldOption::Rule(rule) => options.rule = Some(rule),
                WorldOption::Dimensions(dimensions) => options.dimensions = Some(dimensions),
                WorldOption::Size(size) => options.size = Some(size),
                WorldOption::Edges(edges) => options.edges = Some(edges),
                WorldOption::Soup(extent) => options.soup = Some(extent),
                WorldOption::Density(density) => options.density = Some(density),
                WorldOption::Seed(seed) => options.seed = Some(seed),
                WorldOption::Symmetry(symmetry) => options.symmetry = Some(symmetry),
                WorldOption::Table(kind) => options.table = Some(kind),
                WorldOption::Entry(name) => options.entry = Some(name),
                WorldOption::Voxels(cells) => options.voxels = Some(cells),
            }
        }
        options
    }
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

    /// Whether the options change nothing about a world, though they may say how to read its file.
    pub fn is_empty(&self) -> bool {
        *self
            == Self {
                prefers_infinite: self.prefers_infinite,
                table: self.table,
                search_path: self.search_path.clone(),
                entry: self.entry.clone(),
                voxels: self.voxels,
                ..Self::default()
            }
    }

    /// Checks that the options do not contradict each other.
    pub fn check(&self) -> Result<(), SceneError> {
        let of_size = self.size.and_then(|size| size.dimensions);
        match (self.dimensions, of_size) {
            (Some(asked), Some(size)) if asked != size => {
                Err(SceneError::SizeAgainstDimensions { size, asked })
            }
            _ if self.size.is_some() && self.edges == Some(Edges::Infinite) => {
                Err(SceneError::InfiniteWithSize)
            }
            _ => Ok(()),
        }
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

    /// The most cells to a unit at which a body of this size fits the size that was asked for. It is infinite if none
    /// was.
    pub fn scale_to_fit(&self, body: [f64; 3]) -> f64 {
        let sides = self.size.into_iter().flat_map(|size| size.sides);
        let scales = sides
            .zip(body)
            .map(|(side, length)| f64::from(side) / length);
        scales.fold(f64::INFINITY, f64::min)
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
