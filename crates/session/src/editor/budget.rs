//! How much memory a world and its history may take.

use life::Limits;

/// The memory that an editor may use.
#[derive(Clone, Copy)]
pub struct MemoryBudget {
    pub world: Limits,
    /// The memory for keyframes. Undo and redo may each take as much again.
    pub history_bytes: u64,
    /// The memory for a 3D model, which is built in memory before it is saved.
    pub model_bytes: u64,
}

impl MemoryBudget {
    /// The desktop's budget. A 3D world is limited to 1024³ cells, which is what a texture of 8192 texels a side holds.
    pub const DESKTOP: Self = Self {
        world: Limits::megabytes(1000).with_cells_in_3d(1 << 30),
        history_bytes: 400_000_000,
        model_bytes: 1_000_000_000,
    };

    /// The browser's budget. A phone gives a tab little memory, and the page and its worker each hold a copy of every
    /// picture. A 3D world is limited to 512³ cells, which is what a texture of 2048 texels a side holds with up to 16
    /// states. The history has room for one keyframe of such a world.
    #[cfg(target_arch = "wasm32")]
    pub const BROWSER: Self = Self {
        world: Limits::megabytes(200).with_cells_in_3d(1 << 27),
        history_bytes: 120_000_000,
        model_bytes: 200_000_000,
    };
}
