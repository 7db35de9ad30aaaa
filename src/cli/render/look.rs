//! The arguments that say how a world looks.

use clap::Args;
use life::{Dimensions, Rule, StateSet};
use render::MAX_SAMPLES;
use scene::{Background, Colouring, Cut, Look, NamedLook, Palette, Shape, Style, Sun};

use super::values::parse_cut;
use crate::cli::choice::one_of;
use crate::cli::named_value::NamedOrOwn;
use crate::cli::output::UsageError;

#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct LookArguments {
    /// Colours and light together; the flags below change it [default: a link's or a preset's, or classic]
    #[arg(long, value_name = "NAME", value_parser = one_of::<NamedLook>())]
    look: Option<NamedLook>,

    /// The form of a 3D world's cells [default: a link's or a preset's, or cubes]
    #[arg(long, value_parser = one_of::<Shape>())]
    shape: Option<Shape>,

    /// The colours of the cells: a name, or hex colours for live, fading and faded cells [default: gold]
    #[arg(long, value_parser = NamedOrOwn { names: Palette::NAMED.into() })]
    palette: Option<Palette>,

    /// What lies behind the world: a name, or a hex colour [default: night]
    #[arg(long, value_parser = NamedOrOwn { names: Background::NAMED.into() })]
    background: Option<Background>,

    /// What a cell's colour shows [default: state]
    #[arg(long, value_parser = one_of::<Colouring>())]
    colour_by: Option<Colouring>,

    /// Degrees to the right of the camera and above the ground; off leaves the backdrop's even light [default: -70,55]
    #[arg(long, value_name = "AROUND,ABOVE|off", allow_hyphen_values = true)]
    sun: Option<Sun>,

    /// How brightly live cells shine, from 0 to 100 [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    glow: Option<u8>,

    /// Soft shadows and wider ambient occlusion
    #[arg(long, conflicts_with_all = ["flat", "no_shadows"])]
    shadows: bool,

    /// Leave out the shadows
    #[arg(long)]
    no_shadows: bool,

    /// Draw each face in one even tone, with no glow or ground
    #[arg(long)]
    flat: bool,

    /// Make live cells of polished metal
    #[arg(long)]
    metal: bool,

    /// Leave out the ground
    #[arg(long)]
    no_ground: bool,

    /// Draw the wireframe box, where a preset or a link hides it
    #[arg(long = "box", conflicts_with = "no_box")]
    with_box: bool,

    /// Leave out the wireframe box
    #[arg(long)]
    no_box: bool,

    /// Leave out the fading cells
    #[arg(long)]
    no_fading: bool,

    /// Under a cyclic rule or a table, draw only these states, as in 1,4-6
    #[arg(long, value_name = "LIST")]
    states: Option<StateSet>,

    /// Leave out the cells past a coordinate, as in z=0
    #[arg(long, value_name = "AXIS[=AT]", value_parser = parse_cut)]
    cut: Option<Cut>,

    /// With --cut, also leave out the cells before the coordinate
    #[arg(long, requires = "cut")]
    slice: bool,

    /// Stack a 2D world's last generations
    #[arg(long)]
    tower: bool,

    /// Trace this many paths of light from each pixel; 128 is clean in most looks
    #[arg(long, value_name = "SAMPLES", conflicts_with = "flat", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SAMPLES)))]
    pub trace: Option<u32>,

    /// How far out of focus a traced picture's near and far parts are, from 0 to 100
    #[arg(long, value_name = "PERCENT", requires = "trace", value_parser = clap::value_parser!(u8).range(..=100))]
    blur: Option<u8>,

    /// The focal length, from 14 to 300; a longer lens has less perspective [default: 40]
    #[arg(long, value_name = "MILLIMETRES", help_heading = "Camera", value_parser = clap::value_parser!(u16).range(i64::from(*Look::LENSES.start())..=i64::from(*Look::LENSES.end())))]
    lens: Option<u16>,

    /// No perspective, and a view along the diagonal of a cube
    #[arg(long, conflicts_with = "lens", help_heading = "Camera")]
    pub isometric: bool,
}

/// The value that a pair of opposite flags gives, or `None` if neither flag was given.
fn either(is_on: bool, is_off: bool) -> Option<bool> {
    (is_on || is_off).then_some(is_on)
}

impl LookArguments {
    pub fn over(&self, look: Look) -> Look {
        // Every field is listed, so that the compiler asks whether a new field has a flag.
        let flags = Style {
            colouring: self.colour_by,
            palette: self.palette,
            background: self.background,
            shadows: either(self.shadows, self.no_shadows),
            sun: self.sun,
            glow: self.glow,
            ground: either(false, self.no_ground),
            metal: either(self.metal, false),
            flat_shading: either(self.flat, self.shadows || self.trace.is_some()),
            hides_walls: either(self.no_box, self.with_box),
            hides_fading: either(self.no_fading, false),
            states: self.states,
            auto_orbit: None,
            tower: either(self.tower, false),
            lens: self.lens,
            isometric: either(self.isometric, self.lens.is_some()),
            trace: either(self.trace.is_some(), false),
            blur: self.blur,
            shape: self.shape,
        };
        let named = self.look.map(NamedLook::style).unwrap_or_default();
        let cut = self.cut.map(|cut| Cut {
            is_slice: self.slice,
            ..cut
        });
        Look {
            cut: cut.or(look.cut),
            ..flags.or(named).over(look)
        }
    }

    /// Checks that the flags suit the rule. `look` is the result of [`Self::over`].
    pub fn check(&self, look: Look, rule: &Rule) -> Result<(), UsageError> {
        let problem = match rule.dimensions() {
            _ if self.states.is_some() && rule.states_fade() => {
                "--states is for cyclic rules and tables: use --no-fading to hide this rule's fading cells"
            }
            _ if self.states.is_some_and(|states| {
                states.iter().any(|state| u16::from(state) >= rule.states())
            }) =>
            {
                "--states lists a state that the rule does not have"
            }
            Dimensions::Three if self.tower => {
                "--tower stacks the past of a 2D world, and this one is 3D"
            }
            Dimensions::Two if self.cut.is_some() => "--cut opens a 3D world, and this one is 2D",
            Dimensions::Two if self.trace.is_some() && !look.tower => {
                "--trace lights cubes, and this world is 2D: add --tower"
            }
            Dimensions::Two if self.shape.is_some_and(|it| !it.is_cubes()) && !look.tower => {
                "--shape rounds cubes, and this world is 2D: add --tower"
            }
            _ => return Ok(()),
        };
        Err(UsageError::new(problem))
    }
}
