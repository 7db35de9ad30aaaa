//! Completes what a file or a preset says with the user's options and the defaults.

use std::sync::Arc;

use life::{
    Bounds, Dimensions, Edges, Family, Pattern, Rule, SoupExtent, SoupRecipe, Topology,
    UniverseError, subtract,
};

use super::flat::other_reading;
use crate::{
    Annotation, Mask, Options, Presentation, Preset, RuleSearchPath, Scene, SceneError, Start,
    Story, TableAmbiguity,
};

/// The side of a bounded world whose size was not given.
pub fn default_side(dimensions: Dimensions) -> u32 {
    match dimensions {
        Dimensions::Two => 256,
        Dimensions::Three => 60,
    }
}

/// The soup for a rule when none was given. A wide neighbourhood needs a wide soup, and cyclic waves need the whole
/// world.
fn default_soup(rule: &Rule, options: &Options) -> SoupRecipe {
    let extent = match rule.family() {
        Family::Cyclic(_) if options.edges != Some(Edges::Infinite) => SoupExtent::Full,
        Family::Range(rule) => SoupExtent::Side(20 * u32::from(rule.range()).min(100)),
        _ => return SoupRecipe::default(),
    };
    SoupRecipe {
        extent,
        density: 0.5,
        ..SoupRecipe::default()
    }
}

/// Gives a confined world the edges that it needs, unless the user asked for none.
fn with_walls(topology: Topology, options: &Options) -> Result<Topology, UniverseError> {
    let dimensions = topology.dimensions();
    let sides = topology.sides().map(|side| match side {
        0 => default_side(dimensions),
        side => side,
    });
    match options.edges {
        _ if topology.is_bounded() => Ok(topology),
        Some(Edges::Infinite) => Err(UniverseError::EndlessConfinement),
        edges => Ok(Topology::new(
            dimensions,
            sides,
            edges.unwrap_or(Edges::Dead),
        )),
    }
}

/// Empty cells left on each side of a pattern when a world grows to fit it.
const MARGIN: u64 = 10;

/// The most cells that a world grows to in order to fit a pattern. Beyond this, an infinite world is cheaper.
const MAX_GROWN_CELLS: u64 = 1 << 27;

/// Whether the coordinates of a file's cells may be changed to fit the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Placement {
    /// The cells are at world coordinates, and are never moved.
    #[default]
    Fixed,
    /// The cells are at the coordinates of a list. They count from the world's corner if they fit a given size only
    /// that way.
    Listed,
    /// The cells are centred if a size that the user gave would leave them outside.
    Preferred,
    /// The file gives no position. Except on the infinite plane, the cells are centred, using the bounding box that the
    /// file declares if it has one.
    Free(Option<Bounds>),
}

/// A partly described world, as a file or a preset gives it. [`Draft::complete`] fills in the rest.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub title: String,
    pub annotation: Annotation,
    pub presentation: Presentation,
    /// The dimensions, if the file's format has them. A 2D draft may still open as a layer of a 3D world.
    pub dimensions: Option<Dimensions>,
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
    /// Whether the size is part of the pattern, as a torus is of an agar, and so must never grow.
    pub has_fixed_size: bool,
    pub start: Option<Start>,
    pub placement: Placement,
    pub generation: u64,
    pub inside: Option<Mask>,
    /// Whether the cells were made from a mesh or from letters.
    pub is_shape: bool,
    pub notices: Vec<String>,
    pub ambiguity: Option<TableAmbiguity>,
}

impl From<Scene> for Draft {
    fn from(scene: Scene) -> Self {
        Self {
            dimensions: Some(scene.rule.dimensions()),
            rule: Some(scene.rule),
            topology: Some(scene.topology),
            has_fixed_size: scene.soup().is_none(),
            start: Some(scene.start),
            placement: Placement::Preferred,
            generation: scene.generation,
            inside: scene.inside.map(|cells| Mask {
                cells,
                dimensions: scene.rule.dimensions(),
            }),
            ..Self::default()
        }
    }
}

impl Preset {
    pub fn draft(&self) -> Draft {
        Draft {
            title: self.name.clone(),
            annotation: self.annotation(),
            presentation: self.presentation,
            has_fixed_size: false,
            ..self.scene.clone().into()
        }
    }
}

impl Draft {
    /// The notice for a density or a seed that was given with a pattern. A front end may add how to ask for a soup.
    pub const UNUSED_DENSITY_OR_SEED: &str = "A density or a seed does nothing to a pattern.";

    /// The notice for a symmetry that was given with a pattern. A front end may add how to ask for a soup.
    pub const UNUSED_SYMMETRY: &str = "A symmetry does nothing to a pattern.";

    /// The draft to start from when there is no file and no preset.
    pub fn for_options(options: &Options) -> Self {
        let of_mask = options.inside.as_ref().map(|mask| mask.dimensions);
        match (&options.rule, options.asked_dimensions().or(of_mask)) {
            (Some(_), _) => Self {
                title: Story::SOUP_TITLE.to_owned(),
                ..Self::default()
            },
            (None, Some(Dimensions::Two)) => Self {
                title: "Life".to_owned(),
                rule: Some(Rule::LIFE),
                ..Self::default()
            },
            (None, _) => Preset::start_up().draft(),
        }
    }

    pub fn of_pattern(
        pattern: Pattern,
        dimensions: Option<Dimensions>,
        placement: Placement,
    ) -> Self {
        Self {
            dimensions,
            start: Some(Start::Pattern(Arc::new(pattern))),
            placement,
            ..Self::default()
        }
    }

    /// Fills in the rule, the topology and the cells from `options`, then from the draft, then from the defaults.
    pub fn complete(mut self, options: &Options) -> Result<Story, SceneError> {
        options.check()?;
        let has_default_rule = self.rule.is_none() && options.rule.is_none();
        let is_flat = self.dimensions == Some(Dimensions::Two);
        let own_rule = self.rule;
        if is_flat && options.dimensions_of_flat(own_rule) == Dimensions::Three {
            self.lift(options)?;
        }
        let (rule, suffix) = self.choose_rule(options)?;
        let is_guess = self.dimensions.is_none() || is_flat;
        if let Some(text) = options.rule.as_deref().filter(|_| Some(rule) != own_rule) {
            let is_guess = is_guess && options.asked_dimensions().is_none();
            self.notices.extend(other_reading(text, rule, is_guess));
        }
        let has_own_start = self.start.is_some();
        let start = self.choose_start(options, &rule);
        let asked_grid = options.size.is_some() || suffix.is_some();
        let mask = options.inside.as_ref().or(self.inside.as_ref());
        let mut inside = mask.map(|it| it.cells_in(rule.dimensions())).transpose()?;
        let (mut topology, is_fixed) = self.choose_topology(options, &rule, suffix);
        if let Some(mask) = &mut inside {
            topology = self.fit_mask(mask, with_walls(topology, options)?, is_fixed)?;
        }
        self.check_background(rule, topology)?;
        let may_be_infinite = options.edges.is_none() && inside.is_none();
        let start = match start {
            // Fitting a bounded world to the cells, or moving them into it, needs a list of cells rather than a tree.
            Start::Tree(tree) if topology.edges() != Edges::Infinite => {
                let listed = tree.pattern().map_err(SceneError::NeedsInfiniteWorld)?;
                Start::Pattern(Arc::new(listed))
            }
            start => start,
        };
        let start = match start {
            Start::Tree(tree) => Start::Tree(tree),
            Start::Soup(soup) => match (options.soup, &inside) {
                (Some(SoupExtent::Side(side)), _) => {
                    topology = self.fit_soup(side, topology, is_fixed)?;
                    Start::Soup(soup)
                }
                (None, Some(mask)) if options.inside.is_some() || !has_own_start => {
                    self.start_within(soup, mask, topology)?
                }
                _ => Start::Soup(soup),
            },
            Start::Pattern(mut pattern) => {
                if let Some(cells) = pattern.bounds() {
                    let shift = self.choose_shift(cells, topology, asked_grid);
                    if shift != [0; 3] {
                        pattern = Arc::new(pattern.translated(shift)?);
                    }
                    let cells = pattern.bounds().unwrap_or(cells);
                    topology = self.fit_cells(cells, topology, is_fixed, may_be_infinite)?;
                }
                Start::Pattern(pattern)
            }
        };
        let scene = Scene {
            rule,
            topology,
            start,
            generation: self.generation,
            inside,
        };
        let presentation = if options.is_empty() {
            self.presentation
        } else {
            Presentation {
                opens_at: 0,
                ..self.presentation.without_end()
            }
        };
        Ok(Story {
            annotation: self.annotation,
            presentation,
            generation: scene.generation.max(presentation.opens_at),
            has_default_rule,
            is_shape: self.is_shape,
            opens_paused: self.is_shape,
            notices: self.notices,
            ambiguity: self.ambiguity,
            ..Story::new(self.title, scene)
        })
    }

    fn choose_rule(&mut self, options: &Options) -> Result<(Rule, Option<Topology>), SceneError> {
        if let (Some(known), Some(asked)) = (self.dimensions, options.asked_dimensions())
            && known != asked
        {
            if options.size.is_some_and(|size| size.dimensions.is_some()) {
                return Err(SceneError::SizeAgainstWorld {
                    size: asked,
                    world: known,
                });
            }
            self.notices.push(format!(
                "The world is {known}, so it cannot be read as {asked}."
            ));
        }
        let dimensions = self.dimensions.or(options.asked_dimensions());
        if let Some(text) = &options.rule {
            let carried = self.rule.and_then(|rule| rule.custom_table());
            let carried = carried
                .into_iter()
                .fold(RuleSearchPath::default(), RuleSearchPath::with_first);
            let search_path = options.search_path.clone().followed_by(&carried);
            return search_path.rule_and_grid(text, dimensions);
        }
        if let Some(rule) = self.rule {
            return Ok((rule, None));
        }
        let rule = match dimensions {
            // The start-up rule would soon leave nothing of a solid body.
            Some(Dimensions::Three) if self.is_shape => Preset::for_shapes()?.scene.rule,
            Some(Dimensions::Three) => Preset::start_up().scene.rule,
            _ => Rule::LIFE,
        };
        let subject = if self.is_shape { "A shape" } else { "The file" };
        self.notices
            .push(format!("{subject} names no rule, so it runs under {rule}."));
        Ok((rule, None))
    }

    /// Refuses to move inverted cells between an infinite world and a bounded one. Under birth on 0, an infinite world
    /// stores the empty cells of a live background, and a bounded world cannot.
    fn check_background(&self, rule: Rule, topology: Topology) -> Result<(), SceneError> {
        let is_inverted = |topology| rule.is_inverted(topology, self.generation);
        let is_stepped = self.generation > 0 && self.rule == Some(rule);
        match self.topology {
            Some(own) if is_stepped && is_inverted(own) != is_inverted(topology) => {
                Err(SceneError::LiveBackground {
                    rule,
                    generation: self.generation,
                })
            }
            _ => Ok(()),
        }
    }

    fn choose_start(&mut self, options: &Options, rule: &Rule) -> Start {
        match self.start.take() {
            Some(Start::Soup(soup)) => Start::Soup(options.apply_to_soup(soup)),
            Some(pattern) if options.soup.is_none() => {
                if options.density.is_some() || options.seed.is_some() {
                    self.notices.push(Self::UNUSED_DENSITY_OR_SEED.to_owned());
                }
                if options.symmetry.is_some_and(|symmetry| !symmetry.is_none()) {
                    self.notices.push(Self::UNUSED_SYMMETRY.to_owned());
                }
                pattern
            }
            replaced => {
                if replaced.is_some() {
                    Story::SOUP_TITLE.clone_into(&mut self.title);
                    self.annotation = Annotation::default();
                }
                self.generation = 0;
                Start::Soup(options.apply_to_soup(default_soup(rule, options)))
            }
        }
    }

    /// Returns the topology, and whether its size must stay as it is.
    fn choose_topology(
        &self,
        options: &Options,
        rule: &Rule,
        suffix: Option<Topology>,
    ) -> (Topology, bool) {
        let dimensions = rule.dimensions();
        let is_cyclic = matches!(rule.family(), Family::Cyclic(_));
        let prefers_infinite = options.prefers_infinite && options.inside.is_none();
        let has_walls = is_cyclic || (dimensions == Dimensions::Three && !prefers_infinite);
        let default_edges = if has_walls {
            Edges::Wrap
        } else {
            Edges::Infinite
        };
        let own = self.topology.filter(|own| own.dimensions() == dimensions);
        let base = suffix.or(own);
        let mut edges = base.map_or(default_edges, Topology::edges);
        if options.size.is_some() && edges == Edges::Infinite {
            edges = Edges::Wrap;
        }
        let (sides, is_fixed) = match (
            options.size,
            base.filter(|base| base.edges() != Edges::Infinite),
        ) {
            (Some(size), _) => (size.sides, true),
            (None, Some(base)) => (base.sides(), suffix.is_some() || self.has_fixed_size),
            (None, None) => ([default_side(dimensions); 3], false),
        };
        let topology = Topology::new(dimensions, sides, options.edges.unwrap_or(edges));
        let twist = base
            .and_then(Topology::twist)
            .filter(|_| options.edges.is_none());
        (topology.with_twist(twist), is_fixed)
    }

    fn fit_soup(
        &mut self,
        side: u32,
        topology: Topology,
        is_fixed: bool,
    ) -> Result<Topology, SceneError> {
        // A soup is cut to a thin world's short axes, so only the longest one can be too short.
        if !topology.is_bounded() || topology.sides().iter().any(|&world| world >= side) {
            return Ok(topology);
        }
        if is_fixed {
            return Err(SceneError::SoupDoesNotFit {
                side,
                world: topology,
            });
        }
        self.fit_cells(Bounds::centred([side.into(); 3]), topology, false, false)
    }

    fn choose_shift(&mut self, cells: Bounds, topology: Topology, asked_grid: bool) -> [i64; 3] {
        let centring = |frame: Bounds| subtract(Bounds::centred(frame.sides()).min, frame.min);
        let world = topology.bounds();
        let would_fit = |frame: Bounds| world.contains_box(Bounds::centred(frame.sides()));
        let from_corner = Bounds {
            min: [0; 3],
            max: topology.sides().map(|side| i64::from(side) - 1),
        };
        match self.placement {
            Placement::Free(_) if topology == Topology::infinite(Dimensions::Two) => [0; 3],
            Placement::Free(declared) => {
                let frame = Bounds::around(declared.into_iter().chain([cells]));
                centring(frame.filter(|&frame| would_fit(frame)).unwrap_or(cells))
            }
            Placement::Preferred
                if (asked_grid || self.has_fixed_size)
                    && !world.contains_box(cells)
                    && would_fit(cells) =>
            {
                self.notices.push(
                    "The pattern lay outside the world, so it was moved to the centre.".to_owned(),
                );
                centring(cells)
            }
            Placement::Listed
                if asked_grid
                    && topology.is_bounded()
                    && !world.contains_box(cells)
                    && from_corner.contains_box(cells) =>
            {
                let notice = "The cells are numbered from 0, so 0 is taken as the world's lowest corner, and not its centre.";
                self.notices.push(notice.to_owned());
                world.min
            }
            Placement::Preferred | Placement::Listed | Placement::Fixed => [0; 3],
        }
    }

    pub(super) fn fit_cells(
        &mut self,
        cells: Bounds,
        topology: Topology,
        is_fixed: bool,
        may_be_infinite: bool,
    ) -> Result<Topology, SceneError> {
        let axes = topology.dimensions().axes();
        let too_big = || SceneError::PatternDoesNotFit {
            cells,
            world: topology,
        };
        if topology.bounds().contains_box(cells) {
            return Ok(topology);
        } else if is_fixed {
            return Err(too_big());
        }
        let world = topology.bounds();
        let sides: [u64; 3] = std::array::from_fn(|axis| {
            let fits = axis >= axes
                || (cells.min[axis] >= world.min[axis] && cells.max[axis] <= world.max[axis]);
            let reach = cells.min[axis]
                .unsigned_abs()
                .max(cells.max[axis].unsigned_abs() + 1);
            if fits {
                topology.sides()[axis].into()
            } else {
                2 * (reach + MARGIN)
            }
        });
        let grown = if may_be_infinite
            && sides.into_iter().fold(1, u64::saturating_mul) > MAX_GROWN_CELLS
        {
            Topology::infinite(topology.dimensions())
        } else {
            let [x, y, z] = sides.map(|side| u32::try_from(side).map_err(|_| too_big()));
            Topology::new(topology.dimensions(), [x?, y?, z?], topology.edges())
                .with_twist(topology.twist())
        };
        self.notices.push(format!(
            "The cells do not fit in {}, so the world is {grown}.",
            topology.size_text()
        ));
        Ok(grown)
    }
}
