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

/// The reader of the models that Lifecube only writes.
pub fn refuse<Input: ?Sized>(_: &Input, _: &Options) -> Result<Draft, FormatError> {
    Err(FormatError::new(
        "it is USD or OpenVDB, which Lifecube writes for other programs and does not read. \
         It opens meshes in STL, 3MF, OBJ, glTF and PLY",
    ))
}
