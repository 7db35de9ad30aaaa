//! 3D models of a world, with a file for each format that is written. `import` opens meshes as cells.

mod attributes;
mod connectivity;
pub mod glb;
pub mod import;
mod mesh;
mod model;
pub mod ply;
mod print;
pub mod stl;
mod surface_cell;
pub mod three_mf;
pub mod usd;
pub mod vdb;
pub mod vox;

pub use connectivity::{BALLS_APART_NOTICE, EDGE_CONTACT_NOTICE, VOIDS_NOTICE};
