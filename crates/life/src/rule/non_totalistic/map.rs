//! The MAP notation: an outcome for every 3x3 square, in base64.

use base64::Engine;
use base64::engine::DecodePaddingMode;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::{CENTRE, FULL, NonTotalistic, Notation, Square, square_of_neighbours};
use crate::rule::{Neighbourhood, RuleError};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The number of base64 characters for each neighbourhood.
const LENGTHS: [(usize, Neighbourhood); 3] = [
    (86, Neighbourhood::Moore),
    (22, Neighbourhood::Hexagonal),
    (6, Neighbourhood::Faces),
];

pub(super) fn matches_notation(text: &str) -> bool {
    let text = text.trim();
    text.len() > 8
        && text
            .get(..3)
            .is_some_and(|start| start.eq_ignore_ascii_case("map"))
}

pub(super) fn parse(text: &str) -> Result<NonTotalistic, RuleError> {
    let refusal = |problem: &str| RuleError::new(text, 0..text.len(), problem);
    let body = &text.trim()[3..];
    let neighbourhood_of = |code: &str| {
        let length = code.trim_end_matches('=').len();
        LENGTHS.into_iter().find(|&(fitting, _)| fitting == length)
    };
    // Base64 may contain "/", so a final "/N" is the number of states only if the whole text has no MAP code's length.
    let (code, states) = match body.rsplit_once('/') {
        Some(parts) if neighbourhood_of(body).is_none() => parts,
        _ => (body, "2"),
    };
    let (Some((_, neighbourhood)), Ok(bytes)) = (neighbourhood_of(code), BASE64.decode(code))
    else {
        return Err(refusal(
            "MAP must be followed by 86, 22 or 6 characters of base64",
        ));
    };
    let Ok(states @ 2..=256) = states.parse() else {
        return Err(refusal(
            "the number of states after the slash must be from 2 to 256",
        ));
    };
    let cells = square_of_neighbours(neighbourhood) | CENTRE;
    let lives = |square| {
        let index = packed(square, cells);
        bytes[index / 8] >> (7 - index % 8) & 1 == 1
    };
    Ok(NonTotalistic {
        notation: Notation::Map(neighbourhood),
        ..NonTotalistic::from_fn(states, lives)
    })
}

pub(super) fn encoded(rule: &NonTotalistic) -> String {
    let cells = square_of_neighbours(rule.neighbourhood()) | CENTRE;
    let mut bytes = vec![0; (1 << cells.count_ones()) / 8];
    for square in (0..=FULL).filter(|&square| rule.lives(square)) {
        let index = packed(square, cells);
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    BASE64.encode(bytes)
}

/// Extracts the bits of `square` that `cells` selects, and packs them together.
fn packed(square: Square, cells: Square) -> usize {
    let bits = (0..9).rev().filter(|bit| cells >> bit & 1 == 1);
    bits.fold(0, |index, bit| index << 1 | usize::from(square >> bit & 1))
}
