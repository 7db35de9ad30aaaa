//! Writes USD as text, with y up: a point for each cell, or the mesh of the smooth shape.
//!
//! An animation lists all the frames of one attribute before those of the next. So each attribute is spooled to a file
//! of its own as the frames come, and the files are joined at the end.

use std::io::{self, Read, Seek, Write};
use std::sync::LazyLock;

use scene::Shape;

use super::attributes::{Attributes, CellData, Detail, LINEAR};
use super::mesh::Mesh;
use super::model::{Buffer, Model, Point, buffered};
use crate::{Export, FormatError};

const FRAMES_PER_SECOND: u32 = 24;

/// About the most text for one point.
const BYTES_PER_POINT: u64 = 60;

/// A material that shows the cells' colours.
const MATERIAL: &str = r#"    rel material:binding = </Cells/Paint>
    def Material "Paint"
    {
        token outputs:surface.connect = </Cells/Paint/Surface.outputs:surface>
        def Shader "Surface"
        {
            uniform token info:id = "UsdPreviewSurface"
            color3f inputs:diffuseColor.connect = </Cells/Paint/Colour.outputs:result>
            token outputs:surface
        }
        def Shader "Colour"
        {
            uniform token info:id = "UsdPrimvarReader_float3"
            string inputs:varname = "displayColor"
            float3 outputs:result
        }
    }"#;

/// The text of the linear light of each sRGB byte.
static CHANNELS: LazyLock<Vec<String>> =
    LazyLock::new(|| LINEAR.iter().map(|light| format!("{light:.4}")).collect());

/// A temporary file, or a buffer in its place.
pub trait Spool: Read + Write + Seek + Send {}

impl<T: Read + Write + Seek + Send> Spool for T {}

#[derive(Clone, Copy)]
enum Attribute {
    Extent,
    Points,
    State,
    Age,
    Neighbours,
    Colour,
    Widths,
    Normals,
    FaceSizes,
    FaceVertices,
}

impl Attribute {
    fn all_for(shape: Shape) -> Vec<Self> {
        use Attribute::*;
        let own: &[Self] = match shape {
            Shape::Smooth => &[Normals, FaceSizes, FaceVertices],
            Shape::Cubes | Shape::Spheres => &[Widths],
        };
        [&[Extent, Points, State, Age, Neighbours, Colour], own].concat()
    }

    fn declaration(self) -> &'static str {
        match self {
            Self::Extent => "float3[] extent",
            Self::Points => "point3f[] points",
            Self::State => "int[] primvars:state",
            Self::Age => "int[] primvars:age",
            Self::Neighbours => "int[] primvars:neighbours",
            Self::Colour => "color3f[] primvars:displayColor",
            Self::Widths => "float[] widths",
            Self::Normals => "normal3f[] normals",
            Self::FaceSizes => "int[] faceVertexCounts",
            Self::FaceVertices => "int[] faceVertexIndices",
        }
    }

    fn metadata(self) -> &'static str {
        match self {
            Self::Extent | Self::Points | Self::FaceSizes | Self::FaceVertices => "",
            _ => r#" (interpolation = "vertex")"#,
        }
    }

    /// Writes the attribute's array for one frame.
    fn write(self, frame: &Mesh, out: &mut Buffer) -> io::Result<()> {
        let cells = frame.cells.iter();
        match self {
            Self::Extent if frame.positions.is_empty() => list([[0.0; 3]; 2], point, out),
            Self::Extent => {
                let [low, high] = frame.extent();
                list(
                    [low.map(|it| it - 0.5), high.map(|it| it + 0.5)],
                    point,
                    out,
                )
            }
            Self::Points => list(frame.positions.iter().copied(), point, out),
            Self::State => list(cells.map(|cell| cell.state), integer, out),
            Self::Age => list(cells.map(|cell| cell.age), integer, out),
            Self::Neighbours => list(cells.map(|cell| cell.neighbours), integer, out),
            Self::Colour => list(cells, colour, out),
            Self::Widths => list(cells.map(|_| 1), integer, out),
            Self::Normals => list(frame.normals().into_iter().map(rounded), point, out),
            Self::FaceSizes => list(frame.triangles.iter().map(|_| 3), integer, out),
            Self::FaceVertices => {
                list(frame.triangles.as_flattened().iter().copied(), integer, out)
            }
        }
    }
}

/// Rounds to three decimals, which halves the text.
fn rounded(point: Point) -> Point {
    point.map(|length| ((f64::from(length) * 1000.0).round() / 1000.0) as f32)
}

fn list<T, W: Write>(
    items: impl IntoIterator<Item = T>,
    write: impl Fn(T, &mut W) -> io::Result<()>,
    out: &mut W,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write(item, out)?;
    }
    out.write_all(b"]")
}

fn integer(number: impl itoa::Integer, out: &mut impl Write) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}

fn point(point: Point, out: &mut impl Write) -> io::Result<()> {
    for (mark, number) in b"(,,".iter().zip(point) {
        out.write_all(&[*mark])?;
        match number as i32 {
            whole if whole as f32 == number => integer(whole, out)?,
            _ => out.write_all(zmij::Buffer::new().format_finite(number).as_bytes())?,
        }
    }
    out.write_all(b")")
}

fn colour(cell: &CellData, out: &mut impl Write) -> io::Result<()> {
    for (mark, channel) in b"(,,".iter().zip(cell.colour) {
        out.write_all(&[*mark])?;
        out.write_all(CHANNELS[usize::from(channel)].as_bytes())?;
    }
    out.write_all(b")")
}

/// One frame in the world's coordinates, with y up. Points are a mesh with no triangles.
fn frame_of(export: &Export) -> Result<Mesh, FormatError> {
    let model = Model::in_place(export, "USD")?;
    if let Some(mut mesh) = Mesh::if_smooth(&model)? {
        model.check_size("USD", 3 * BYTES_PER_POINT * mesh.positions.len() as u64)?;
        for position in &mut mesh.positions {
            *position = rounded(model.y_up(model.in_world(*position)));
        }
        return Ok(mesh);
    }
    let count = model.cells.population().total();
    model.check_size("USD", BYTES_PER_POINT * count)?;
    model.check_memory("its points", count * size_of::<(Point, CellData)>() as u64)?;
    let mut points = Mesh::default();
    Attributes::of(&model, Detail::Everything)?.for_each_cell(|position, cell| {
        points
            .positions
            .push(model.y_up(position).map(|it| it as f32));
        points.cells.push(cell);
        Ok::<_, FormatError>(())
    })?;
    Ok(points)
}

/// Writes the layer's metadata, and opens the prim that has the cells. `frames` is `None` for a still model.
fn write_head(shape: Shape, frames: Option<u32>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "#usda 1.0\n(\n    defaultPrim = \"Cells\"\n    metersPerUnit = 1\n    upAxis = \"Y\""
    )?;
    if let Some(frames) = frames {
        writeln!(out, "    startTimeCode = 1\n    endTimeCode = {frames}")?;
        writeln!(out, "    timeCodesPerSecond = {FRAMES_PER_SECOND}")?;
    }
    let (kind, scheme) = match shape {
        Shape::Smooth => ("Mesh", "    uniform token subdivisionScheme = \"none\"\n"),
        Shape::Cubes | Shape::Spheres => ("Points", ""),
    };
    let schemas = r#"prepend apiSchemas = ["MaterialBindingAPI"]"#;
    writeln!(
        out,
        ")\n\ndef {kind} \"Cells\" ({schemas})\n{{\n{MATERIAL}\n{scheme}"
    )
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let shape = export.model.look.shape;
    let frame = frame_of(export)?;
    write_head(shape, None, out)?;
    for attribute in Attribute::all_for(shape) {
        write!(out, "    {} = ", attribute.declaration())?;
        buffered(out, |out| attribute.write(&frame, out))?;
        writeln!(out, "{}", attribute.metadata())?;
    }
    writeln!(out, "}}")?;
    Ok(Vec::new())
}

/// An animation that is being written. Its first frame is at time 1.
pub struct UsdAnimation {
    shape: Shape,
    frames: u32,
    /// Each attribute, its time samples, and how many bytes of those belong to finished frames.
    spools: Vec<(Attribute, Box<dyn Spool>, u64)>,
}

impl UsdAnimation {
    pub fn new(
        shape: Shape,
        make_spool: impl Fn() -> io::Result<Box<dyn Spool>>,
    ) -> io::Result<Self> {
        let spool = |attribute| Ok((attribute, make_spool()?, 0));
        let spools = Attribute::all_for(shape).into_iter().map(spool);
        Ok(Self {
            shape,
            frames: 0,
            spools: spools.collect::<io::Result<_>>()?,
        })
    }

    /// The size of the frames so far.
    pub fn bytes(&self) -> u64 {
        self.spools.iter().map(|(.., bytes)| bytes).sum()
    }

    /// Adds a frame. After an error, the animation can only be finished, with the frames that came before.
    pub fn add(&mut self, export: &Export) -> Result<(), FormatError> {
        let frame = frame_of(export)?;
        let mut ends = Vec::new();
        for (attribute, spool, _) in &mut self.spools {
            write!(spool, "        {}: ", self.frames + 1)?;
            buffered(spool, |out| attribute.write(&frame, out))?;
            writeln!(spool, ",")?;
            ends.push(spool.stream_position()?);
        }
        for ((.., bytes), end) in self.spools.iter_mut().zip(ends) {
            *bytes = end;
        }
        self.frames += 1;
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        write_head(self.shape, Some(self.frames), out)?;
        for (attribute, mut spool, bytes) in self.spools {
            let declaration = attribute.declaration();
            writeln!(out, "    {declaration}{}", attribute.metadata())?;
            writeln!(out, "    {declaration}.timeSamples = {{")?;
            spool.rewind()?;
            io::copy(&mut spool.take(bytes), out)?;
            writeln!(out, "    }}")?;
        }
        writeln!(out, "}}")
    }
}
