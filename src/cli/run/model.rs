//! The arguments that say how a world becomes a 3D model.

use anyhow::ensure;
use clap::Args;
use formats::{Format, PrintOptions};
use life::Dimensions;
use scene::{Colouring, Look, NamedLook, Palette, Shape, Story, Style, View};
use session::Exporter;

use crate::cli::choice::one_of;
use crate::cli::named_value::NamedOrOwn;
use crate::cli::output::UsageError;

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct ModelArguments {
    /// The form of a model's cells [default: a link's or a preset's, or cubes]
    #[arg(long, value_parser = one_of::<Shape>())]
    shape: Option<Shape>,

    /// The look whose colours a model has [default: a link's or a preset's, or classic]
    #[arg(long, value_name = "NAME", value_parser = one_of::<NamedLook>())]
    look: Option<NamedLook>,

    /// The colours of the cells: a name, or hex colours for live, fading and faded cells
    #[arg(long, value_parser = NamedOrOwn { names: Palette::NAMED.into() })]
    palette: Option<Palette>,

    /// What a cell's colour shows
    #[arg(long, value_parser = one_of::<Colouring>())]
    colour_by: Option<Colouring>,

    /// Fill a model's sealed voids
    #[arg(long, requires = "output")]
    solid: bool,

    /// The side of a cell in an STL or 3MF model
    #[arg(long, value_name = "MILLIMETRES", default_value_t = 2.0, value_parser = parse_cell_size)]
    cell_size: f32,

    /// Leave all but the largest piece out of an STL or 3MF model
    #[arg(long, requires = "output")]
    one_piece: bool,

    /// Make an STL or 3MF model's cells a little larger, so that those that only touch hold together
    #[arg(long, requires = "output")]
    join: bool,

    /// Stand an STL or 3MF model on a plate
    #[arg(long, requires = "output")]
    base: bool,

    /// Make the model from a 2D world's last generations, stacked
    #[arg(long, requires = "output")]
    tower: bool,
}

fn parse_cell_size(text: &str) -> Result<f32, UsageError> {
    text.parse()
        .ok()
        .filter(|size| PrintOptions::CELL_MILLIMETRES.contains(size))
        .ok_or_else(|| UsageError::new("a cell's size is from 0.01 to 1000 millimetres"))
}

impl ModelArguments {
    fn style(&self) -> Style {
        let flags = Style {
            shape: self.shape,
            palette: self.palette,
            colouring: self.colour_by,
            ..Style::default()
        };
        flags.or(self.look.map(NamedLook::style).unwrap_or_default())
    }

    /// The view that a saved world or a link gets: the story's own, with any flags of the look.
    pub fn view(&self, story: &Story) -> Option<View> {
        story.view_with(self.style())
    }

    /// Checks that the flags suit the format and the world, and returns the exporter. Its models have every cell.
    pub fn exporter(&self, format: Format, story: &Story) -> anyhow::Result<Exporter> {
        ensure!(
            !self.tower || (story.rule().dimensions() == Dimensions::Two && format.is_model),
            UsageError::new("--tower makes a model of a 2D world, such as a .glb, .stl or .vox")
        );
        ensure!(
            !self.solid || format.is_model,
            UsageError::new("--solid is for a model, such as a .stl or .3mf")
        );
        for (flag, is_given) in [
            ("--one-piece", self.one_piece),
            ("--join", self.join),
            ("--base", self.base),
        ] {
            ensure!(
                !is_given || format.is_print(),
                UsageError::new(format!("{flag} is for a .stl or .3mf model"))
            );
        }
        let look = Look {
            tower: self.tower,
            ..self.style().over(story.look()).showing_all()
        };
        let printing = PrintOptions {
            cell_millimetres: self.cell_size,
            is_one_piece: self.one_piece,
            joins_edges: self.join,
            has_base: self.base,
            is_solid: self.solid,
        };
        Ok(Exporter::new(format, self.view(story), look, printing))
    }
}
