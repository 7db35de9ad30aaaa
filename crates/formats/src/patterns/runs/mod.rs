//! Run-length encoded cells: the body of RLE and RLE3, and the cells of saved worlds and links.

mod reader;
mod writer;

pub use reader::{Body, Reader};
pub use writer::Writer;

/// The number of state letters, `A` to `X`. Each prefix from `p` to `y` adds this many more to the state.
pub const LETTERS: u16 = 24;

/// Appends the letters of a state in a world with `states` of them.
#[inline]
fn push_letters(state: u8, states: u16, text: &mut Vec<u8>) {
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
