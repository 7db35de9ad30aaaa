//! The colours of the states that do not fade: a table's own, and a cyclic rule's wheel.

use std::f32::consts::TAU;

use life::{Family, Rule};

use super::colour::{Colour, between};
use crate::{Look, Palette};

/// The least difference from the backdrop, in some channel, at which a colour can be seen against it.
const LEAST_DIFFERENCE: u8 = 48;

/// The colour of a state under a table or a cyclic rule. `None` under a rule whose states fade, which the palette
/// colours.
pub fn state_colour(rule: &Rule, state: u8, look: &Look) -> Option<Colour> {
    match rule.family() {
        Family::Table(table) => Some(standing_out(
            table.colour(state),
            look.background.colours().middle,
        )),
        Family::Cyclic(rule) => Some(on_wheel(
            f32::from(state) / f32::from(rule.states),
            look.palette,
        )),
        Family::Totalistic(_) | Family::NonTotalistic(_) | Family::Range(_) => None,
    }
}

/// Changes a colour that would be lost against the backdrop. Many tables draw in black, expecting a white background.
fn standing_out(colour: Colour, backdrop: Colour) -> Colour {
    let is_lost =
        (0..3).all(|channel| colour[channel].abs_diff(backdrop[channel]) < LEAST_DIFFERENCE);
    if is_lost {
        between(colour, backdrop.map(|channel| !channel))
    } else {
        colour
    }
}

/// The colour at `turn`, from 0 to 1, round a colour wheel. The gold palette's wheel has every hue, and any other
/// palette's wheel is its ramp.
fn on_wheel(turn: f32, palette: Palette) -> Colour {
    if palette == Palette::Gold {
        return [0.12, 0.42, 0.74].map(|peak| (152.0 + 103.0 * (TAU * (turn - peak)).cos()) as u8);
    }
    let ramp = palette.ramp();
    let along = ramp.len() as f32 * turn;
    let stop = along as usize;
    std::array::from_fn(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f32::from(ramp[stop % ramp.len()][channel]));
        (from + (to - from) * (along - stop as f32)) as u8
    })
}
