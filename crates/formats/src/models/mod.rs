//! 3D models of a world: glTF, STL and MagicaVoxel.

pub mod glb;
mod model;
pub mod ply;
pub mod stl;
mod surface_cell;
pub mod vox;
