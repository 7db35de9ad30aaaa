//! A model for 3D printing, as STL and 3MF hold it: watertight, in millimetres, with z up and its lowest corner at the
//! origin. A frame of an animation keeps its place in the world instead.

mod base_plate;
mod cube_mesh;
mod joined_cells;
mod manifold;

use std::io;

use base_plate::BasePlate;
use cube_mesh::CubeMesh;
use life::{Bounds, add};
use rustc_hash::FxHashMap;
use scene::Colour;

use super::attributes::{Attributes, CellData, Detail};
use super::import::Grid;
use super::mesh::{Mesh, area_vector, normalised};
use super::model::{Model, Point};
use super::surface_cell::Face;
use crate::FormatError;

const BASE_MILLIMETRES: f32 = 3.0;
const BASE_MARGIN: i64 = 1;
const BASE_COLOUR: Colour = [72, 74, 82];

/// The bytes of a triangle in an STL file, and about the memory that a triangle of cubes takes once it is indexed.
pub(super) const BYTES_PER_TRIANGLE: u64 = 50;

enum Body<'a> {
    Cubes(CubeMesh<'a>, Option<BasePlate>),
    /// A smooth shape or spheres, already in millimetres.
    Round(Mesh),
}

pub(super) struct Print<'a> {
    model: &'a Model<'a>,
    body: Body<'a>,
    pub triangle_count: u64,
    /// The translation that is applied last, in millimetres.
    offset: Point,
    /// Where the cells are, which lets Lifecube open the print as the same cells.
    pub grid: Grid,
    pub notices: Vec<String>,
}

/// The vertices of a print, and its triangles with their colours.
pub(super) struct IndexedPrint {
    pub positions: Vec<Point>,
    pub triangles: Vec<([u32; 3], Colour)>,
}

impl<'a> Print<'a> {
    pub fn new(model: &'a Model<'a>, format: &str, has_colours: bool) -> Result<Self, FormatError> {
        let millimetres = model.export.model.printing.cell_millimetres;
        let check = |count: u64| model.check_size(format, count * BYTES_PER_TRIANGLE);
        let mut triangle_count = 0;
        let (body, size, centre) = match Mesh::of(model, has_colours.then_some(Detail::Colour))? {
            Some(mut mesh) => {
                let [size, centre] = stand_up(&mut mesh, model);
                triangle_count = mesh.triangles.len() as u64;
                (Body::Round(mesh), size, centre)
            }
            None => {
                let mesh = CubeMesh::new(model);
                mesh.for_each_surface_cell(&mut |cell, _| {
                    triangle_count += mesh.triangle_count(cell);
                    Ok(())
                })?;
                // The plate's outline takes less memory than the triangles that this check allows.
                check(triangle_count)?;
                let plate = mesh.plate()?;
                if let Some(plate) = &plate {
                    plate.triangles(&mut |_, _| triangle_count += 1);
                }
                let (size, centre) = (mesh.size_in_millimetres(), mesh.first_centre());
                (Body::Cubes(mesh, plate), size, centre)
            }
        };
        check(triangle_count)?;
        let in_world = model.z_up(model.in_world([0.5; 3]));
        let offset = std::array::from_fn(|axis| match model.export.model.is_frame {
            true => in_world[axis] * millimetres - centre[axis],
            false => 0.0,
        });
        Ok(Self {
            model,
            body,
            triangle_count,
            offset,
            grid: Grid::through(
                std::array::from_fn(|axis| centre[axis] + offset[axis]),
                millimetres,
            ),
            notices: match model.export.model.is_frame {
                true => Vec::new(),
                false => model.print_notices(size)?,
            },
        })
    }

    fn moved(&self, point: Point) -> Point {
        std::array::from_fn(|axis| point[axis] + self.offset[axis])
    }

    /// Calls `visit` with each triangle's normal and corners, and with its colour if it is of cubes and `attributes` are
    /// given.
    pub fn for_each_triangle(
        &self,
        attributes: Option<&Attributes>,
        visit: &mut dyn FnMut(Point, [Point; 3], Colour) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mesh, plate) = match &self.body {
            Body::Cubes(mesh, plate) => (mesh, plate),
            Body::Round(mesh) => {
                return mesh.triangles.iter().try_for_each(|&triangle| {
                    let corners = mesh.corners(triangle).map(|corner| self.moved(corner));
                    visit(normalised(area_vector(corners)), corners, BASE_COLOUR)
                });
            }
        };
        let mut emit = |outcome: &mut io::Result<()>, normal, corners: [Point; 3], colour| {
            if outcome.is_ok() {
                *outcome = visit(
                    normal,
                    corners.map(|it| self.moved(mesh.in_millimetres(it))),
                    colour,
                );
            }
        };
        mesh.for_each_surface_cell(&mut |cell, _| {
            let position = add(self.model.bounds.min, cell.position);
            let colour = attributes.map_or(BASE_COLOUR, |it| it.colour(cell.state, position));
            let mut outcome = Ok(());
            mesh.triangles(cell, &mut |normal, corners| {
                emit(&mut outcome, normal, corners, colour)
            });
            outcome
        })?;
        let mut outcome = Ok(());
        if let Some(plate) = plate {
            plate
                .triangles(&mut |normal, corners| emit(&mut outcome, normal, corners, BASE_COLOUR));
        }
        outcome
    }

    /// The print with shared vertices. It must have been made with colours.
    pub fn indexed(&self) -> Result<IndexedPrint, FormatError> {
        self.model
            .check_memory("its mesh", self.triangle_count * BYTES_PER_TRIANGLE)?;
        if let Body::Round(mesh) = &self.body {
            let coloured =
                |&triangle: &[u32; 3]| (triangle, mesh.cells[triangle[0] as usize].colour);
            return Ok(IndexedPrint {
                positions: mesh.positions.iter().map(|&it| self.moved(it)).collect(),
                triangles: mesh.triangles.iter().map(coloured).collect(),
            });
        }
        let attributes = Attributes::of(self.model, Detail::Colour)?;
        let (mut positions, mut triangles) = (Vec::new(), Vec::new());
        let mut vertices = FxHashMap::default();
        self.for_each_triangle(Some(&attributes), &mut |_, corners, colour| {
            let vertex = |corner: Point| {
                *vertices.entry(corner.map(f32::to_bits)).or_insert_with(|| {
                    positions.push(corner);
                    positions.len() as u32 - 1
                })
            };
            triangles.push((corners.map(vertex), colour));
            Ok(())
        })?;
        Ok(IndexedPrint {
            positions,
            triangles,
        })
    }
}

/// Turns a round mesh upright, gives it its base plate, and converts it to millimetres from its lowest corner. Returns
/// its size, and the centre of the cell at the lowest corner of the model's bounds.
fn stand_up(mesh: &mut Mesh, model: &Model) -> [Point; 2] {
    let printing = model.export.model.printing;
    for position in &mut mesh.positions {
        *position = model.z_up(*position);
    }
    if printing.has_base {
        let far = Bounds::of_cell(model.z_up(model.bounds.sides()));
        let cells = far
            .union(Bounds::of_cell([0; 3]))
            .grown([BASE_MARGIN, BASE_MARGIN, 0]);
        let [mut low, mut high] = [cells.min, cells.max].map(|corner| corner.map(|it| it as f32));
        // The plate is a shell of its own, which reaches almost to the centres of the lowest cells.
        high[2] = low[2] + 0.49;
        low[2] = high[2] - (BASE_MILLIMETRES / printing.cell_millimetres).max(1.0);
        add_box(mesh, [low, high]);
    }
    let [low, high] = mesh.extent();
    let placed = |point: Point| -> Point {
        std::array::from_fn(|axis| (point[axis] - low[axis]) * printing.cell_millimetres)
    };
    for position in &mut mesh.positions {
        *position = placed(*position);
    }
    [high, model.z_up([0.5; 3])].map(placed)
}

fn add_box(mesh: &mut Mesh, ends: [Point; 2]) {
    let first = mesh.positions.len() as u32;
    let corner = |index: usize| std::array::from_fn(|axis| ends[index >> axis & 1][axis]);
    mesh.positions.extend((0..8).map(corner));
    let plate = CellData {
        colour: BASE_COLOUR,
        ..CellData::default()
    };
    if !mesh.cells.is_empty() {
        mesh.cells.extend([plate; 8]);
    }
    for face in Face::all() {
        let [a, b, c, d] = face
            .corners()
            .map(|[x, y, z]| first + (x + 2 * y + 4 * z) as u32);
        mesh.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
