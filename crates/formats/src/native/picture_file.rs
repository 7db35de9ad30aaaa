//! PNG pictures that carry the link to their world in a text chunk.

use std::io::{self, Cursor, Write};

use super::link;
use crate::{Export, FormatError};

const KEYWORD: &str = "Lifecube";

const WITHOUT_WORLD: &str = "This world is too large to be kept in a picture, \
    so opening the picture will not bring it back. Save the world as a .ron file to keep it.";

/// Returns a notice of what a picture with this link leaves out of its world.
pub fn left_out(export: &Export, link: Option<&str>) -> Option<String> {
    match link {
        Some(fragment) => link::left_out(export, fragment),
        None => Some(WITHOUT_WORLD.to_owned()),
    }
}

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

/// Returns the link in a PNG's text chunks. An image editor may have compressed the chunk, or moved it after the
/// pixels.
pub fn find_link(bytes: &[u8]) -> Result<Option<String>, FormatError> {
    let damaged = |_| FormatError::new("the picture is damaged or cut off");
    let mut reader = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .map_err(damaged)?;
    if let Some(link) = link_in(reader.info()).map_err(damaged)? {
        return Ok(Some(link));
    }
    reader.finish().map_err(damaged)?;
    link_in(reader.info()).map_err(damaged)
}

fn link_in(info: &png::Info) -> Result<Option<String>, png::DecodingError> {
    let is_ours = |keyword: &str| keyword.eq_ignore_ascii_case(KEYWORD);
    if let Some(chunk) = info
        .uncompressed_latin1_text
        .iter()
        .find(|chunk| is_ours(&chunk.keyword))
    {
        return Ok(Some(chunk.text.clone()));
    }
    // `decompress_text` limits the size, whereas `get_text` alone would decompress any amount.
    if let Some(mut chunk) = info
        .compressed_latin1_text
        .iter()
        .find(|chunk| is_ours(&chunk.keyword))
        .cloned()
    {
        chunk.decompress_text()?;
        return chunk.get_text().map(Some);
    }
    if let Some(mut chunk) = info
        .utf8_text
        .iter()
        .find(|chunk| is_ours(&chunk.keyword))
        .cloned()
    {
        chunk.decompress_text()?;
        return chunk.get_text().map(Some);
    }
    Ok(None)
}
