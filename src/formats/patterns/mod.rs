//! The formats that other Life programs share.

mod cut_off;
pub(super) mod drawing;
mod golly_notices;
mod heading;
mod left_out;
pub(super) mod life_1;
pub(super) mod macrocell;
pub(super) mod mcell;
pub(super) mod object_code;
pub(super) mod pixels;
pub(super) mod plaintext;
pub(super) mod rle;
pub(super) mod rle3;
mod rle_header;
pub(super) mod rule_file;
pub(super) mod runs;
pub(super) mod stated_rule;
pub(super) mod table;
