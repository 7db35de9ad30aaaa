//! The formats that other Life programs share.

pub mod bitmap;
pub mod cell_list;
pub mod common;
pub mod dblife;
pub mod life_1;
pub mod macrocell;
pub mod mcell;
pub mod npy;
pub mod object_code;
pub mod plaintext;
pub mod rle;
pub mod rule_file;
pub mod runs;
