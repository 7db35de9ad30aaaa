//! The tables of readers, and the detection of a file's format from its content.

use life::Table;
use scene::{Annotation, Draft, Options, Story};

use crate::archive::Archive;
use crate::models::import::{self, gltf, obj, ply, stl, three_mf};
use crate::models::vox;
use crate::native::{link, picture_file, preset_file, saved_world};
use crate::patterns::rle::rle3;
use crate::patterns::{bitmap, life_1, macrocell, mcell, npy, object_code, rle, rule_file};
use crate::text_head::TextHead;
use crate::{FormatError, archive, text, untitled};

enum Reader<Input: ?Sized> {
    /// A reader of a format that may omit the rule, the size or the edges, which the options and the defaults then
    /// supply.
    Partial(fn(&Input, &Options) -> Result<Draft, FormatError>),
    /// A reader of a format that holds a whole world with its history.
    Whole(fn(&Input) -> Result<Story, FormatError>),
}
use Reader::{Partial, Whole};

const PNG_MAGIC: &[u8] = b"\x89PNG";

/// The readers of binary formats, each with the magic bytes that start its files.
const BINARY: &[(&[u8], Reader<[u8]>)] = &[
    (PNG_MAGIC, Partial(bitmap::read)),
    (b"GIF87a", Partial(bitmap::read)),
    (b"GIF89a", Partial(bitmap::read)),
    (b"\xff\xd8\xff", Partial(bitmap::read)),
    (b"VOX ", Partial(vox::read)),
    (b"glTF", Partial(gltf::read_binary)),
    (npy::MAGIC, Partial(npy::read)),
    (b"ply\nformat binary", Partial(ply::read)),
    (b"ply\r\nformat binary", Partial(ply::read)),
];

/// The readers of the text formats that have a signature, each with its detector. The first match reads the text.
const TEXT: &[(fn(&TextHead) -> bool, Reader<str>)] = &[
    // Codes come before links, since a code may be given as the address of its page at Catagolue.
    (object_code::has_signature, Partial(object_code::read)),
    (|head| link::is_link(head.first.text), Whole(link::read)),
    (preset_file::has_signature, Partial(preset_file::read)),
    (saved_world::has_signature, Whole(saved_world::read)),
    (
        |head| head.starts_with(macrocell::MARK_2D),
        Partial(macrocell::read_2d),
    ),
    (
        |head| head.starts_with(macrocell::MARK_3D),
        Partial(macrocell::read_3d),
    ),
    (|head| head.starts_with("#MCell"), Partial(mcell::read)),
    (|head| head.starts_with("#Life 1.0"), Partial(life_1::read)),
    (rle3::has_signature, Partial(rle3::read)),
    (rle::has_header, Partial(rle::read)),
    (
        |head| head.first.after("ply") == Some(""),
        Partial(ply::read_text),
    ),
    (stl::has_signature, Partial(stl::read_text)),
    (obj::has_signature, Partial(obj::read)),
    (gltf::has_signature, Partial(gltf::read_text)),
    (life_1::has_placed_pictures, Partial(life_1::read)),
    (
        |head| link_in_prose(head).is_some(),
        Whole(read_link_in_prose),
    ),
];

/// Reads any format, recognised by its content. `name` titles a world that has no name of its own.
pub fn read(bytes: &[u8], name: &str, options: &Options) -> Result<Story, FormatError> {
    // The content decides, so a name matters only once the content has been refused.
    read_any(bytes, name, options).map_err(|error| import::check_name(name).err().unwrap_or(error))
}

fn read_any(bytes: &[u8], name: &str, options: &Options) -> Result<Story, FormatError> {
    if !bytes.starts_with(archive::MAGIC) {
        return read_single(bytes, name, options);
    }
    let archive = Archive::open(bytes)?;
    if three_mf::has_model(&archive) {
        return Ok(titled(
            Partial(three_mf::read).read(&archive, options)?,
            name,
        ));
    }
    let entry = archive::choose_entry(archive, options)?;
    let within = |cause| FormatError::InArchive {
        entry: text::quoted(&entry.name),
        cause: Box::new(cause),
    };
    let mut story = read_single(&entry.bytes, &entry.name, &entry.options).map_err(within)?;
    story.notices.extend(entry.notices);
    Ok(story)
}

/// Returns the rule table in the file `name`, if it is a valid one.
pub fn read_table(bytes: &[u8], name: &str) -> Option<&'static Table> {
    let start = text::decode(&bytes[..bytes.len().min(4096)]).ok()?;
    (Table::stem_of(name).is_some() || rule_file::has_signature(&TextHead::of(&start).ok()?))
        .then(|| Table::read_named(&text::decode(bytes).ok()?, name).ok())?
}

fn read_single(bytes: &[u8], name: &str, options: &Options) -> Result<Story, FormatError> {
    let bytes = text::decompressed(bytes)?;
    let story = match BINARY.iter().find(|(mark, _)| bytes.starts_with(mark)) {
        Some(&(PNG_MAGIC, _)) if let Some(found) = picture_file::find_link(&bytes)? => {
            Whole(link::read).read(&found, options)?
        }
        Some((_, reader)) => reader.read(&bytes, options)?,
        None if stl::is_binary(&bytes, name) => Partial(stl::read_binary).read(&bytes, options)?,
        None => read_text(&text::decode(&bytes)?, name, options)?,
    };
    Ok(titled(story, name))
}

/// Gives a story a title if it has none, and makes its words safe to show.
fn titled(mut story: Story, name: &str) -> Story {
    story.title = text::title(if story.title.trim().is_empty() {
        name
    } else {
        &story.title
    });
    let Annotation { author, comments } = &mut story.annotation;
    for line in comments.iter_mut().chain([author]) {
        *line = text::one_line(line);
    }
    story
}

fn read_text(text: &str, name: &str, options: &Options) -> Result<Story, FormatError> {
    let head = TextHead::of(text)?;
    let draft = match TEXT.iter().find(|(recognises, _)| recognises(&head)) {
        // A table has no row in `TEXT`, since an old one needs its file's name.
        _ if rule_file::has_signature(&head) => rule_file::read(text, name)?,
        Some((_, reader)) => return reader.read(text, options),
        None => untitled::read(&head, options)?,
    };
    Ok(draft.complete(options)?)
}

impl<Input: ?Sized> Reader<Input> {
    fn read(&self, input: &Input, options: &Options) -> Result<Story, FormatError> {
        match self {
            Partial(read) => Ok(read(input, options)?.complete(options)?),
            Whole(read) => Ok(read(input)?.with_options(options)?),
        }
    }
}

/// Finds a link among words. A link in a comment is ignored, since it only says where a pattern came from.
fn link_in_prose<'a>(head: &TextHead<'a>) -> Option<&'a str> {
    let mut prose = head.body.iter().filter(|line| !line.text.starts_with('!'));
    prose.find_map(|line| link::find_in_text(line.text))
}

fn read_link_in_prose(text: &str) -> Result<Story, FormatError> {
    link::read(link_in_prose(&TextHead::of(text)?).unwrap_or(text))
}
