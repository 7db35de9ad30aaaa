//! The active tool, and its stroke, selection or stamp in progress.

use std::collections::BTreeSet;

use life::{ALIVE, Axis, Bounds, Cell, Crop, Pattern, Position, Rule, Symmetry, Universe, add};
use scene::Edit;

use super::context::{Pixel, ToolContext};
use super::ray_cast::{Plane, line, pick};
use super::{MAX_CELLS, Selection, Stamp, ToolError};

/// The most cells that one move of the pointer can draw.
const MAX_LINE: usize = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// No tool is active, and the pointer moves the camera.
    #[default]
    Look,
    Draw,
    Erase,
    Select,
    Inspect,
}

/// The cell under the pointer, and the plane that a stroke from that cell stays on.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    cell: Position,
    plane: Plane,
    /// The depth, from 0 to 1, at which the pointer's ray met the layer. At another depth the ray is over another cell.
    depth: f64,
}

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    /// Where 3D cells go when the pointer is over no cube.
    pub plane: Plane,
    /// Whether to draw and inspect on the plane even where a cube is in the way.
    pub ignores_cubes: bool,
    /// The symmetry with which drawing and erasing are repeated.
    pub mirror: Symmetry,
    /// The width of the box whose centre strokes are mirrored about: a symmetric soup's, or else the world's.
    pub mirrored_width: i64,
    /// The state that the user chose to draw, under a cyclic rule or a table.
    pub state: Option<u8>,
    /// The cell that a press would act on.
    pub target: Option<Position>,
    /// The cells of the stroke in progress, which become one edit when the stroke ends.
    pub stroke: BTreeSet<Position>,
    pub selection: Option<Selection>,
    /// The corners of a selection being dragged.
    pub marquee: Option<[Pixel; 2]>,
    /// A pattern that follows the pointer until it is put down.
    pub stamp: Option<Stamp>,
    /// The last cell of a drawing stroke.
    pub(crate) trail: Option<Aim>,
    /// A cell that Inspect goes back to when the pointer leaves the world, as for a step button.
    pub(crate) pinned: Option<Position>,
    /// Where the stamp stays while the pointer is away.
    pub(crate) stamp_place: Position,
    /// How far keys have moved the stamp from the pointer, so that a click places the stamp where it is shown.
    pub(crate) nudged: Position,
}

impl Toolbox {
    pub fn select_tool(&mut self, tool: Tool) {
        *self = Self {
            tool,
            plane: self.plane,
            ignores_cubes: self.ignores_cubes,
            mirror: self.mirror,
            state: self.state,
            mirrored_width: self.mirrored_width,
            ..Self::default()
        };
    }

    pub fn drawn_state(&self, rule: &Rule) -> u8 {
        let is_possible = |&state: &u8| !rule.states_fade() && u16::from(state) < rule.states();
        self.state.filter(is_possible).unwrap_or(ALIVE)
    }

    /// Whether the active tool can point at empty cells, which in 3D lie on the drawing plane.
    pub fn uses_plane(&self) -> bool {
        matches!(self.tool, Tool::Draw | Tool::Inspect) || self.stamp.is_some()
    }

    pub fn inspect(&mut self, cell: Position) {
        self.select_tool(Tool::Inspect);
        self.pinned = Some(cell);
        self.target = Some(cell);
    }

    /// Picks up a stamp, which stays at `place` until the pointer or the keys move it.
    pub fn hold(&mut self, stamp: Stamp, place: Position) {
        self.stamp = Some(stamp);
        self.stamp_place = place;
        self.nudged = [0; 3];
        self.target = Some(place);
    }

    pub fn nudge_stamp(&mut self, step: Position) {
        self.nudged = add(self.nudged, step);
        self.stamp_place = add(self.stamp_place, step);
        self.target = Some(self.stamp_place);
    }

    /// Returns the edit that places the stamp where it is shown. A stamp that does not fit there is kept.
    pub fn put_down(&mut self, universe: &Universe) -> Result<Option<Edit>, ToolError> {
        let Some((stamp, place)) = self.stamp.as_ref().zip(self.target) else {
            return Ok(None);
        };
        let edit = stamp.edit_at(place, universe)?;
        self.stamp = None;
        self.selection = None;
        self.target = None;
        Ok(Some(edit))
    }

    pub fn select_all(&mut self, universe: &Universe) -> Result<(), ToolError> {
        let bounds = universe.bounds().ok_or(ToolError::EmptyWorld)?;
        self.select_tool(Tool::Select);
        self.selection = Some(Selection::new(bounds));
        Ok(())
    }

    pub fn can_nudge(&self) -> bool {
        self.stamp.is_some() || self.selection.is_some()
    }

    /// Drops the stamp, or else the selection, or else the tool.
    pub fn back_out(&mut self) {
        if self.stamp.take().is_some() {
            self.target = self.pinned;
        } else if self.selection.take().is_none() {
            self.select_tool(Tool::Look);
        }
    }

    pub fn hover(&mut self, context: &ToolContext, pixel: Option<Pixel>) {
        let aimed = pixel.and_then(|pixel| Some(self.aim(context, pixel)?.cell));
        if self.stamp.is_none() {
            self.target = if pixel.is_some() { aimed } else { self.pinned };
            return;
        }
        match aimed {
            Some(cell) => self.stamp_place = add(cell, self.nudged),
            None => self.nudged = [0; 3],
        }
        // A click outside the world must not place the stamp.
        let is_outside = pixel.is_some() && aimed.is_none();
        self.target = (!is_outside).then_some(self.stamp_place);
    }

    fn aim(&self, context: &ToolContext, pixel: Pixel) -> Option<Aim> {
        let ray = context.lens.ray(pixel);
        let is_adding = self.tool == Tool::Draw || self.stamp.is_some();
        let plane = if context.is_flat() {
            Plane::OF_FLAT_WORLD
        } else {
            self.plane.within(context.look.cut)
        };
        let is_sliced = context.look.cut.is_some_and(|cut| cut.is_slice);
        let keeps_to_plane = self.uses_plane() && (self.ignores_cubes || is_sliced);
        let hit = if context.is_flat() || keeps_to_plane {
            None
        } else {
            pick(context, &ray)
        };
        let aimed = match hit {
            Some((cell, normal)) => {
                let cell = if is_adding { add(cell, normal) } else { cell };
                let axis = Axis::ALL
                    .into_iter()
                    .find(|&axis| normal[axis] != 0)
                    .unwrap_or(Axis::X);
                let depth = if normal[axis] > 0 { 0.0 } else { 1.0 };
                Aim {
                    cell,
                    plane: Plane {
                        axis,
                        at: cell[axis],
                    },
                    depth,
                }
            }
            None if self.tool == Tool::Erase && !context.is_flat() => return None,
            None => Aim {
                cell: plane.meet(&ray)?,
                plane,
                depth: 0.5,
            },
        };
        // A stamp follows the pointer out of a plane, to show why it cannot be put down there.
        let may_leave = self.stamp.is_some() && context.is_flat();
        (may_leave || context.contains_box(aimed.cell)).then_some(aimed)
    }

    pub fn press(&mut self, context: &ToolContext, pixel: Pixel) {
        self.hover(context, Some(pixel));
        match self.tool {
            _ if self.stamp.is_some() => {}
            Tool::Select => self.marquee = Some([pixel; 2]),
            Tool::Draw | Tool::Erase => {
                self.trail = self.aim(context, pixel);
                self.add_to_stroke(context, self.target);
            }
            Tool::Look | Tool::Inspect => {}
        }
    }

    pub fn drag(&mut self, context: &ToolContext, from: Pixel, to: Pixel) {
        match (self.tool, &mut self.marquee, self.trail) {
            _ if self.stamp.is_some() => self.hover(context, Some(to)),
            (_, Some([_, corner]), _) => *corner = to,
            (Tool::Erase, ..) if !context.is_flat() => {
                // Every pixel along the drag is tried, so that no cube is skipped.
                let steps = (to[0] - from[0])
                    .abs()
                    .max((to[1] - from[1]).abs())
                    .ceil()
                    .clamp(1.0, 4000.0);
                for step in 1..=steps as u32 {
                    self.hover(
                        context,
                        Some([0, 1].map(|axis| {
                            from[axis] + (to[axis] - from[axis]) * step as f32 / steps
                        })),
                    );
                    self.add_to_stroke(context, self.target);
                }
            }
            (Tool::Draw | Tool::Erase, _, Some(last)) => {
                let ray = context.lens.ray(to);
                let Some(cell) = last.plane.meet_at_depth(&ray, last.depth) else {
                    return;
                };
                let cells = line(last.cell, cell).take(MAX_LINE);
                self.add_to_stroke(context, cells.filter(|&cell| context.contains_box(cell)));
                self.trail = Some(Aim { cell, ..last });
                self.target = None;
            }
            (Tool::Draw | Tool::Erase, ..) => self.press(context, to),
            _ => self.hover(context, Some(to)),
        }
    }

    fn add_to_stroke(&mut self, context: &ToolContext, cells: impl IntoIterator<Item = Position>) {
        let world = context.universe.topology();
        let mirror = self
            .mirror
            .about_centre(world.dimensions(), self.mirrored_width);
        let images = cells.into_iter().flat_map(|cell| mirror.images(cell));
        let room = MAX_CELLS.saturating_sub(self.stroke.len());
        self.stroke.extend(
            images
                .filter(|&cell| world.bounds().contains(cell))
                .take(room),
        );
    }

    pub fn cancel(&mut self) {
        self.stroke = BTreeSet::new();
        self.marquee = None;
        self.trail = None;
    }

    /// Ends a press or a drag, and returns the edit that it made. A stamp that cannot be placed is kept.
    pub fn release(&mut self, context: &ToolContext) -> Result<Option<Edit>, ToolError> {
        self.pinned = self.target.filter(|_| self.tool == Tool::Inspect);
        if let Some(corners) = self.marquee.take() {
            self.selection = enclosed(context, corners).map(Selection::new);
        }
        if let Some(edit) = self.put_down(context.universe)? {
            return Ok(Some(edit));
        }
        if matches!(self.tool, Tool::Draw | Tool::Erase) && context.is_too_far_out() {
            self.cancel();
            return Err(ToolError::TooFarOut);
        }
        let state = self.drawn_state(context.universe.rule());
        let cells =
            Pattern::from_cells(self.stroke.iter().map(|&position| Cell { position, state }))
                .ok()
                .filter(|cells| !cells.is_empty());
        self.cancel();
        Ok(cells.map(|cells| match self.tool {
            Tool::Erase => Edit {
                erased: cells,
                ..Edit::default()
            },
            _ => Edit {
                added: cells,
                ..Edit::default()
            },
        }))
    }
}

/// How far from the camera's focus cells can be selected, in a 3D world with too many cells to list.
const REACH_IN_VAST_WORLD: i64 = 96;

/// The box that a dragged rectangle selects. In 2D that is the cells under the rectangle, and in 3D the bounding box of
/// the visible cells behind it.
fn enclosed(context: &ToolContext, corners: [Pixel; 2]) -> Option<Bounds> {
    if context.is_flat() {
        return Bounds::around(
            corners
                .into_iter()
                .filter_map(|pixel| Plane::OF_FLAT_WORLD.meet(&context.lens.ray(pixel)))
                .map(Bounds::of_cell),
        );
    }
    let [a, b] = corners;
    let is_behind = |pixel: Pixel| {
        (0..2).all(|axis| (a[axis].min(b[axis])..=a[axis].max(b[axis])).contains(&pixel[axis]))
    };
    let mut bounds = None;
    let cells = context.universe.cells();
    let near_camera = Crop::to(Bounds::near(context.lens.focus(), REACH_IN_VAST_WORLD));
    let planes = cells
        .planes(Crop::none())
        .or_else(|_| cells.planes(near_camera));
    planes.ok()?.visit_surface(|first, cells| {
        let shown = cells
            .iter()
            .map(|cell| Cell {
                position: add(first, cell.offset.map(i64::from)),
                state: cell.state,
            })
            .filter(|cell| context.look.shows(*cell, context.universe.rule()));
        let inside = shown.filter(|cell| {
            context
                .lens
                .pixel(cell.position, [0.5; 3])
                .is_some_and(is_behind)
        });
        bounds = Bounds::around(
            bounds
                .into_iter()
                .chain(inside.map(|cell| Bounds::of_cell(cell.position))),
        );
        true
    });
    bounds
}
