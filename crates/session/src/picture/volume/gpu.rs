//! Pictures a world in the GPU engine's own texture, without reading the cells back.

use life::gpu::GpuGeneration;
use life::{BlockGrid, Dimensions, Rule, StateSet};
use scene::Cut;

use crate::picture::{Content, DrawMethod, Framing, Outline, Picture, Volume};

/// Returns `None` unless rays through the engine's texture can show what is asked for. The picture
/// has no tones and no motion.
pub(crate) fn picture_of(
    generation: &GpuGeneration,
    rule: &Rule,
    framing: &Framing,
) -> Option<Picture> {
    let crop = Cut::crop(framing.cut, framing.states, rule);
    if rule.dimensions() == Dimensions::Two
        || framing.method == DrawMethod::Cubes
        || crop.states != StateSet::ALL
    {
        return None;
    }
    let layout = generation.layout();
    let (texture, atlas) = generation.texture()?;
    let slots = generation.occupied_slots()?;
    let cells = generation.bounds();
    let nothing = Content::Cubes {
        origin: framing.focus,
        cubes: Vec::new(),
    };
    let mut picture = Picture {
        cells,
        rule: Some(*rule),
        ..Picture::plain(nothing, layout)
    };
    // Rays start at the volume's bounds, so narrowing the bounds makes the cut.
    if let Some(cells) = cells.filter(|cells| cells.intersects(crop.region)) {
        let grid = BlockGrid::new(cells.intersection(crop.region), layout);
        let keys = layout.key_bounds(layout.topology.bounds());
        let placed = slots.into_iter();
        let outline = Outline::of_counts(grid, &generation.block_counts(&grid)?);
        if outline.blocks().next().is_some() {
            picture.outline = Some(outline);
            picture.content = Content::Volume(Volume {
                on_gpu: Some(texture),
                ..Volume::without_texels(layout, keys, atlas, placed, grid.bounds)
            });
        }
    }
    Some(picture)
}
