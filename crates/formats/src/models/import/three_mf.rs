//! Reads the objects that a 3MF file builds. Its z axis is up.

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use scene::{Draft, Options};

use super::surface::{MAX_TRIANGLES, Surface, too_many_triangles};
use super::transform::Transform;
use super::{Grid, draft_of};
use crate::FormatError;
use crate::archive::Archive;
use crate::text::{MAX_BYTES, too_large};

/// An object's part of the archive, without its leading slash, and its number there.
type ObjectId = (String, u32);

/// A use of an object, in the build or in another object.
type Instance = (ObjectId, Transform);

#[derive(Default)]
struct Object {
    mesh: Surface,
    components: Vec<Instance>,
}

#[derive(Default)]
struct Package {
    objects: FxHashMap<ObjectId, Object>,
    build: Vec<Instance>,
    grid: Option<Grid>,
}

fn damaged() -> FormatError {
    FormatError::new("the 3MF's model is damaged or cut off")
}

pub fn has_model(archive: &Archive) -> bool {
    !archive.files_ending_in(&["model"]).is_empty()
}

pub fn read(archive: &Archive, options: &Options) -> Result<Draft, FormatError> {
    let mut package = Package::default();
    let mut room = MAX_BYTES;
    for (index, path) in archive.files_ending_in(&["model"]) {
        let xml = archive.bytes_of(index)?;
        room = room
            .checked_sub(xml.len() as u64)
            .ok_or_else(|| too_large(MAX_BYTES))?;
        package.read_part(&xml, &path)?;
    }
    let mut surface = Surface {
        grid: package.grid,
        ..Surface::default()
    };
    let mut waiting = Vec::from_iter(package.build.iter().map(|(id, transform)| (id, *transform)));
    let mut steps = 0;
    while let Some((id, transform)) = waiting.pop() {
        let Object { mesh, components } = package.objects.get(id).ok_or_else(damaged)?;
        // Counting the instances also ends a cycle of components.
        steps += components.len();
        if steps > MAX_TRIANGLES / 10 {
            return Err(too_many_triangles());
        }
        waiting.extend(
            components
                .iter()
                .map(|(id, inner)| (id, transform.after(*inner))),
        );
        let first = surface.points.len() as u32;
        for &point in &mesh.points {
            surface.add_point(transform.apply(point))?;
        }
        for triangle in &mesh.triangles {
            surface.add_polygon(&triangle.map(|index| first.saturating_add(index)))?;
        }
    }
    draft_of(surface.with_y_up(), options)
}

/// Parses the attribute with this name, in any namespace.
fn attribute<T: std::str::FromStr>(tag: &BytesStart, name: &str) -> Option<T> {
    let mut attributes = tag.attributes();
    let mut all = attributes.with_checks(false).map_while(Result::ok);
    let found = all.find(|it| it.key.local_name().as_ref() == name.as_bytes())?;
    str::from_utf8(&found.value).ok()?.trim().parse().ok()
}

fn three_attributes<T: std::str::FromStr>(
    tag: &BytesStart,
    names: [&str; 3],
) -> Result<[T; 3], FormatError> {
    match names.map(|name| attribute(tag, name)) {
        [Some(a), Some(b), Some(c)] => Ok([a, b, c]),
        _ => Err(damaged()),
    }
}

fn instance(tag: &BytesStart, own_path: &str) -> Option<Instance> {
    let path = attribute(tag, "path").unwrap_or_else(|| own_path.to_owned());
    let transform = match attribute::<String>(tag, "transform") {
        Some(text) => {
            let numbers = text
                .split_whitespace()
                .take(13)
                .map(|word| word.parse().ok());
            let numbers: [f32; 12] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            Transform(bytemuck::cast(numbers))
        }
        None => Transform::IDENTITY,
    };
    Some((
        (
            path.trim_start_matches('/').to_owned(),
            attribute(tag, "objectid")?,
        ),
        transform,
    ))
}

impl Package {
    fn read_part(&mut self, xml: &[u8], path: &str) -> Result<(), FormatError> {
        let mut reader = quick_xml::Reader::from_reader(xml);
        let mut object = Object::default();
        let mut number = 0;
        loop {
            match reader.read_event().map_err(|_| damaged())? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    b"object" => number = attribute(&tag, "id").ok_or_else(damaged)?,
                    b"vertex" => object
                        .mesh
                        .add_point(three_attributes(&tag, ["x", "y", "z"])?)?,
                    b"triangle" => object
                        .mesh
                        .add_polygon(&three_attributes(&tag, ["v1", "v2", "v3"])?)?,
                    b"component" => object
                        .components
                        .push(instance(&tag, path).ok_or_else(damaged)?),
                    b"item" => self.build.push(instance(&tag, path).ok_or_else(damaged)?),
                    _ => {}
                },
                Event::Text(text) => {
                    self.grid = self
                        .grid
                        .or_else(|| Grid::parse(str::from_utf8(&text).ok()?));
                }
                Event::End(tag) if tag.local_name().as_ref() == b"object" => {
                    self.objects
                        .insert((path.to_owned(), number), std::mem::take(&mut object));
                }
                Event::End(tag) if tag.local_name().as_ref() == b"model" => return Ok(()),
                Event::Eof => return Err(damaged()),
                _ => {}
            }
        }
    }
}
