//! Opens meshes as solid cells. Each format's reader gives a [`Surface`], which `voxeliser` fills.
//!
//! The readers are written here, since a mesh is untrusted: they check their limits before they allocate, and a page
//! cannot recover from a library's panic.

pub mod gltf;
mod grid;
mod holes;
pub mod obj;
pub mod ply;
pub mod stl;
mod surface;
pub mod three_mf;
mod transform;
mod voxeliser;

pub(super) use grid::Grid;
use life::Dimensions;
use scene::{Draft, Options, Placement};
use surface::Surface;

use crate::FormatError;

fn draft_of(surface: Surface, options: &Options) -> Result<Draft, FormatError> {
    let cells = voxeliser::fill(surface, options)?;
    Ok(Draft {
        is_shape: true,
        ..Draft::of_pattern(cells, Some(Dimensions::Three), Placement::Fixed)
    })
}

/// Refuses a 3D format that Lifecube does not read, which is known by the extension of its file's `name`.
pub fn check_name(name: &str) -> Result<(), FormatError> {
    const UNREAD: [&str; 9] = [
        "abc", "blend", "dae", "fbx", "usd", "usda", "usdc", "usdz", "vdb",
    ];
    match name.to_lowercase().rsplit_once('.') {
        Some((_, extension)) if UNREAD.contains(&extension) => Err(FormatError::new(format!(
            "Lifecube does not read .{extension} files. It opens meshes in STL, 3MF, OBJ, glTF and PLY"
        ))),
        _ => Ok(()),
    }
}
