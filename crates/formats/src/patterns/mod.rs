//! The formats that other Life programs share.

mod cut_off;
pub mod drawing;
mod golly_notices;
mod heading;
mod left_out;
pub mod life_1;
pub mod macrocell;
pub mod mcell;
pub mod object_code;
pub mod pixels;
pub mod plaintext;
pub mod rle;
pub mod rle3;
mod rle_header;
pub mod rule_file;
pub mod runs;
pub mod stated_rule;
pub mod table;
