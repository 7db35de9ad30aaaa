//! PNG, GIF and JPEG pictures, read as a 2D pattern with a cell for each pixel.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, LumaA};

use crate::formats::FormatError;
use crate::life::{Dimensions, PatternBuilder};
use crate::scene::{Draft, Options, Placement};

const MAX_PIXELS: u64 = if cfg!(feature = "fuzzing") {
    1 << 12
} else {
    8192 * 8192
};

const HALF: u8 = 128;

pub fn read(bytes: &[u8], _: &Options) -> Result<Draft, FormatError> {
    let picture = decode(bytes)?.into_luma_alpha8();
    let is_opaque = |&LumaA([_, alpha]): &LumaA<u8>| alpha >= HALF;
    let is_cut_out = !picture.pixels().all(is_opaque);
    let is_alive = |pixel: &LumaA<u8>| {
        if is_cut_out {
            is_opaque(pixel)
        } else {
            pixel[0] < HALF
        }
    };
    let mut builder = PatternBuilder::default();
    for (y, row) in (0..).zip(picture.rows()) {
        let states: Vec<_> = row.map(|pixel| u8::from(is_alive(pixel))).collect();
        builder.push_row([0, y, 0], &states)?;
    }
    let notice = format!(
        "The picture holds no Lifecube world, so its {}x{} pixels are read as cells, with the {} ones alive.",
        picture.width(),
        picture.height(),
        if is_cut_out { "opaque" } else { "dark" }
    );
    Ok(Draft {
        notices: vec![notice],
        ..Draft::of_pattern(
            builder.finish(),
            Some(Dimensions::Two),
            Placement::Free(None),
        )
    })
}

/// An animation gives its first frame.
fn decode(bytes: &[u8]) -> Result<DynamicImage, FormatError> {
    let refuse = |error: ImageError| {
        FormatError::Whole(format!("the picture is damaged or too large ({error})"))
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut decoder = reader.into_decoder().map_err(refuse)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(FormatError::Whole(format!(
            "a picture of {width}x{height} is too large: the limit is {MAX_PIXELS} pixels"
        )));
    }
    let orientation = decoder.orientation().map_err(refuse)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refuse)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
