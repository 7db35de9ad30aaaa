//! The table of a look's fields, from which [`Look`], [`Style`] and the words of a link are generated.
//!
//! To add a field, add a row at the end. The compiler then asks for its flag in `LookArguments`. The order of the rows
//! is the order in saved worlds, settings and links, and a default is what those mean by leaving the field out, so
//! neither may change.

use borsh::{BorshDeserialize, BorshSerialize};
use life::StateSet;
use serde::{Deserialize, Serialize};

use super::link_words::{LinkWord, WordGroup};
use super::{Background, Colouring, Cut, Palette, Shape, Sun};

/// Declares a look's fields. A row is `name: Type = default`, and then, where they apply:
///
/// - `link "word"`: the field's word in a link.
/// - The field's name in a [`Style`], after a keyword that says how long the user's choice of it lasts:
///   - `settings name`: the choice is saved in the settings. These are the colours and the light.
///   - `session name`: the choice carries over to the next world, until the app closes.
///   - `world name`: the choice lasts for one world. The field's type must be an `Option`.
macro_rules! look_fields {
    ($(
        $(#[$attribute:meta])*
        $field:ident: $type:ty = $default:expr
        $(, link $word:literal)?
        $(, settings $settings:ident)?
        $(, session $(#[$style_attribute:meta])* $session:ident)?
        $(, world $world:ident)?;
    )*) => {
        /// Every setting that affects how a world is drawn.
        ///
        /// The default is what a link or a saved world means by leaving a field out. A new world starts from
        /// [`Style::usual_look`] instead.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive(Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
        #[serde(default)]
        pub struct Look {
            $($(#[$attribute])* pub $field: $type,)*
        }

        impl Default for Look {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl Look {
            /// Returns the link's word for each field that is not at its default.
            pub(super) fn changed_words(&self) -> Vec<(WordGroup, String)> {
                let default = Self::default();
                let mut words = Vec::new();
                $($(if self.$field != default.$field {
                    words.push(self.$field.word($word));
                })?)*
                words
            }

            /// Sets the field that a link's word names, if any. Returns `None` if the word has a bad value.
            pub(super) fn read_word(&mut self, word: &str) -> Option<()> {
                $($(self.$field.read($word, word)?;)?)*
                Some(())
            }
        }

        /// Part of a look, in which every field is optional. Named looks, presets, flags and the user's own choices
        /// are styles laid over each other.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(Serialize, Deserialize, BorshSerialize, BorshDeserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Style {
            $($(pub $settings: Option<$type>,)?)*
            $(
                $($(#[$style_attribute])* pub $session: Option<$type>,)?
                $(#[serde(skip_serializing_if = "Option::is_none")] pub $world: $type,)?
            )*
        }

        impl Style {
            /// Returns `look` with every field that this style has replaced.
            pub fn over(self, mut look: Look) -> Look {
                $(
                    $(look.$field = self.$settings.unwrap_or(look.$field);)?
                    $(look.$field = self.$session.unwrap_or(look.$field);)?
                    $(look.$field = self.$world.or(look.$field);)?
                )*
                look
            }

            /// Takes each field from this style, or from `under` where this style has none.
            pub fn or(self, under: Self) -> Self {
                Self {$(
                    $($settings: self.$settings.or(under.$settings),)?
                    $($session: self.$session.or(under.$session),)?
                    $($world: self.$world.or(under.$world),)?
                )*}
            }

            /// Returns the changes from `before` to `after` that carry over to the next world.
            pub fn of_changes(before: Look, after: Look) -> Self {
                Self {$(
                    $($settings: (before.$field != after.$field).then_some(after.$field),)?
                    $($session: (before.$field != after.$field).then_some(after.$field),)?
                    $($world: None,)?
                )*}
            }

            /// Returns the part of this style that the settings save.
            pub fn colours_and_light(self) -> Self {
                Self {
                    $($($settings: self.$settings,)?)*
                    ..Self::default()
                }
            }
        }
    };
}

look_fields! {
    /// What a cell's colour shows.
    colouring: Colouring = Colouring::State, link "colouring", settings colouring;
    palette: Palette = Palette::Gold, link "palette", settings palette;
    background: Background = Background::Night, link "background", settings background;
    /// Whether each face has one even tone, with no shadows, glow or ground.
    flat_shading: bool = false, link "flat", session flat_shading;
    /// Whether to draw soft shadows and wider ambient occlusion, which cost far more.
    high_quality: bool = false, link "quality", settings shadows;
    /// Whether to leave out the wireframe box around a bounded world.
    hides_walls: bool = false, link "nobox", session hides_walls;
    hides_fading: bool = false, link "nofade", session hides_fading;
    /// The only states that are drawn, under a cyclic rule or a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<StateSet> = None, link "states", world states;
    /// The cut through the world, which a link stores in a field of its own.
    cut: Option<Cut> = None;
    /// Whether the camera circles the world by itself.
    auto_orbit: bool = false, link "orbit", session auto_orbit;
    /// Whether to stack a 2D world's past generations into a tower.
    tower: bool = false, link "tower", session tower;
    /// Whether the camera follows the pattern as it moves.
    follow: bool = false, link "follow";
    sun: Sun = Sun::default(), link "sun", settings sun;
    /// How brightly live cells shine, in percent.
    glow: u8 = 0, link "glow", settings glow;
    ground: bool = false, link "ground", settings ground;
    /// Whether live cells are drawn as polished metal.
    metal: bool = false, link "metal", settings metal;
    /// The focal length in millimetres, as on a 35 mm camera.
    lens: u16 = Self::USUAL_LENS, link "lens", session lens;
    /// Whether to draw with no perspective, whatever the lens.
    isometric: bool = false, link "isometric", session isometric;
    /// Whether the picture is path-traced while nothing moves.
    trace: bool = false, link "trace", session trace;
    /// How far out of focus a traced picture's near and far parts are, in percent.
    blur: u8 = 0, link "blur", session blur;
    #[serde(skip_serializing_if = "Shape::is_cubes")]
    shape: Shape = Shape::Cubes, link "shape",
        session #[serde(skip_serializing_if = "Option::is_none")] shape;
}
