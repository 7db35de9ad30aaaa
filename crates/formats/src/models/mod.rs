//! 3D models of a world: glTF, STL and MagicaVoxel.

mod block;
pub mod glb;
mod joined;
mod manifold;
mod model;
mod pieces;
mod plate;
mod print;
pub mod stl;
pub mod vox_read;
pub mod vox_write;
