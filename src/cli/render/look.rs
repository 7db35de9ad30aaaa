//! The arguments that say how a world looks.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::scene::{Background, Colouring, Look, Palette};

#[derive(Args)]
#[command(next_help_heading = "Look")]
pub struct LookArguments {
    /// The colours of the cells [default: gold]
    #[arg(long, value_parser = one_of::<Palette>())]
    palette: Option<Palette>,

    /// What lies behind the world [default: night]
    #[arg(long, value_parser = one_of::<Background>())]
    background: Option<Background>,

    /// What a cell's colour shows [default: state]
    #[arg(long, value_parser = one_of::<Colouring>())]
    colour_by: Option<Colouring>,

    /// Soft shadows and wider ambient occlusion
    #[arg(long, conflicts_with = "flat")]
    shadows: bool,

    /// One even tone a face
    #[arg(long)]
    flat: bool,

    /// Leave out the wireframe box
    #[arg(long)]
    no_box: bool,

    /// Stack a 2D world's last generations
    #[arg(long)]
    pub tower: bool,
}

fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantArray + Into<&'static str> + Copy + Send + Sync,
{
    let choices = T::VARIANTS.iter().copied();
    let choose = |word: String| {
        let mut choices = T::VARIANTS.iter().copied();
        choices
            .find(|&choice| choice.into() == word)
            .ok_or("no such choice")
    };
    PossibleValuesParser::new(choices.map(T::into)).try_map(choose)
}

impl LookArguments {
    pub fn over(&self, look: Look) -> Look {
        Look {
            palette: self.palette.unwrap_or(look.palette),
            background: self.background.unwrap_or(look.background),
            colouring: self.colour_by.unwrap_or(look.colouring),
            high_quality: self.shadows || look.high_quality,
            flat_shading: self.flat || (look.flat_shading && !self.shadows),
            hides_walls: self.no_box || look.hides_walls,
            tower: self.tower || look.tower,
            ..look
        }
    }
}
