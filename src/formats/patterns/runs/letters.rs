//! How a state is spelled.

/// States `A` to `X`. A prefix from `p` to `y` adds this many for each letter.
pub const LETTERS: u16 = 24;

/// Appends the letters of a state in a world with `states` of them.
#[inline]
pub(super) fn spell(state: u8, states: u16, text: &mut Vec<u8>) {
    match state {
        0 if states == 2 => text.push(b'b'),
        _ if states == 2 => text.push(b'o'),
        0 => text.push(b'.'),
        _ => {
            let high = (state - 1) / LETTERS as u8;
            if high > 0 {
                text.push(b'o' + high);
            }
            text.push(b'A' + (state - 1) % LETTERS as u8);
        }
    }
}
