//! PNG pictures that carry the link to their world in a text chunk.

use std::io::{self, Cursor, Write};

use super::link;
use crate::formats::FormatError;
use crate::scene::{Options, Story};

const KEYWORD: &str = "Lifecube";

/// For whoever saves a picture with no link in it.
pub const WITHOUT_WORLD: &str = "This world is too large to be kept in a picture, \
    so the picture cannot be opened again. Save the world as a .ron file to keep it.";

pub fn write(
    out: &mut dyn Write,
    [width, height]: [u32; 2],
    rgba: &[u8],
    link: Option<&str>,
) -> io::Result<()> {
    let is_opaque = rgba
        .as_chunks::<4>()
        .0
        .iter()
        .all(|pixel| pixel[3] == u8::MAX);
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(if is_opaque {
        png::ColorType::Rgb
    } else {
        png::ColorType::Rgba
    });
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    if let Some(fragment) = link {
        encoder.add_text_chunk(KEYWORD.to_owned(), format!("#{fragment}"))?;
    }
    let mut writer = encoder.write_header()?;
    if is_opaque {
        writer.write_image_data(
            &rgba
                .as_chunks::<4>()
                .0
                .iter()
                .flat_map(|pixel| &pixel[..3])
                .copied()
                .collect::<Vec<_>>(),
        )?;
    } else {
        writer.write_image_data(rgba)?;
    }
    Ok(writer.finish()?)
}

pub fn read(bytes: &[u8], options: &Options) -> Result<Story, FormatError> {
    link::read(&find_link(bytes)?, options)
}

/// The pixels are never decoded.
fn find_link(bytes: &[u8]) -> Result<String, FormatError> {
    let damaged = |error| FormatError::Whole(format!("it is a damaged PNG picture ({error})"));
    let mut reader = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .map_err(damaged)?;
    let find = |info: &png::Info| {
        info.uncompressed_latin1_text
            .iter()
            .find(|chunk| chunk.keyword == KEYWORD)
            .map(|chunk| chunk.text.clone())
    };
    // An editor may have moved the chunk behind the pixels.
    let link =
        find(reader.info()).or_else(|| reader.finish().ok().and_then(|()| find(reader.info())));
    link.ok_or_else(|| FormatError::Whole("it is a PNG picture with no Lifecube link in it: another program made or changed it, or its world was too large".to_owned()))
}
