//! The colours and names of a table's states. Malformed lines are skipped, as in Golly.

use super::sections::{Line, shortened};

/// Golly's colours for a table that gives none: a gradient from red to yellow.
const DEFAULT_GRADIENT: [[u8; 3]; 2] = [[255, 0, 0], [255, 255, 0]];

pub(super) fn colours(lines: &[Line], states: u16) -> Vec<[u8; 3]> {
    let mut colours = gradient(DEFAULT_GRADIENT, states);
    for line in lines {
        let numbers: Vec<u8> = line.words().map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [r, g, b, last_r, last_g, last_b] => {
                colours = gradient([[r, g, b], [last_r, last_g, last_b]], states);
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colours[usize::from(state)] = [r, g, b]
            }
            _ => {}
        }
    }
    colours
}

/// A colour for each state, blended from `first` at state 1 to `last` at the highest state.
fn gradient([first, last]: [[u8; 3]; 2], states: u16) -> Vec<[u8; 3]> {
    let colour = |state: u16| {
        let share = f32::from(state.saturating_sub(1)) / f32::from(states.max(3) - 2);
        [0, 1, 2].map(|channel| {
            let [from, to] = [first[channel], last[channel]].map(f32::from);
            (from + (to - from) * share).round() as u8
        })
    };
    (0..states).map(colour).collect()
}

pub(super) fn names(lines: &[Line], states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for line in lines {
        if let Some((state, name)) = line.text.split_once(char::is_whitespace)
            && let Some(place) = state
                .parse()
                .ok()
                .and_then(|state: usize| names.get_mut(state))
        {
            *place = Some(shortened(name.trim()).replace(char::is_control, " "));
        }
    }
    names
}
