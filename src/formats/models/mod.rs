//! 3D models of a world: glTF, STL and MagicaVoxel.

mod block;
pub(super) mod glb;
mod joined;
mod manifold;
mod model;
mod pieces;
mod plate;
mod print;
pub(super) mod stl;
pub(super) mod vox_read;
pub(super) mod vox_write;
