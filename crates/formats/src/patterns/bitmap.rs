//! Reads a PNG, GIF or JPEG picture as a 2D pattern, with a cell for each pixel.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, LumaA};
use life::{Bounds, Dimensions, PatternBuilder};
use scene::{Draft, Options};

use crate::FormatError;
use crate::patterns::common::truncation;

const MAX_PIXELS: u64 = if cfg!(feature = "fuzzing") {
    1 << 12
} else {
    8192 * 8192
};

const HALF: u8 = 128;

/// The least difference of brightness that counts as contrast. A smaller one is noise in a picture of one colour.
const MIN_CONTRAST: u8 = 24;

pub fn read(bytes: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let picture = decode(bytes)?.into_luma_alpha8();
    let is_opaque = |&LumaA([_, alpha]): &LumaA<u8>| alpha >= HALF;
    let shades = picture
        .pixels()
        .filter(|pixel| is_opaque(pixel))
        .map(|pixel| pixel[0]);
    let light_threshold = light_threshold(shades.clone());
    let light = shades
        .clone()
        .filter(|&shade| shade >= light_threshold)
        .count();
    let dark = shades.count() - light;
    let transparent = picture.pixels().len() - light - dark;
    // A picture with only a few transparent pixels, such as rounded corners, is still read as dark cells on a light
    // page.
    let is_cut_out = transparent > 0 && (dark == 0 || transparent >= light);
    let is_alive =
        |pixel: &LumaA<u8>| is_opaque(pixel) && (is_cut_out || pixel[0] < light_threshold);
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
    let mut notices = vec![notice];
    if is_unfinished_jpeg(bytes) {
        notices.push(truncation::notice("the picture has no end marker"));
    }
    let frame = Bounds {
        min: [0; 3],
        max: [picture.width(), picture.height(), 1].map(|side| i64::from(side) - 1),
    };
    Ok(Draft {
        notices,
        ..Draft::of_pattern(
            builder.finish(),
            Some(Dimensions::Two),
            options.placement_of_flat(frame),
        )
    })
}

/// Whether a JPEG lacks its end marker. The JPEG decoder fills in missing pixels, whereas the other decoders fail.
fn is_unfinished_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let Some(mut rest) = bytes.strip_prefix(b"\xff\xd8") else {
        return false;
    };
    // The segments before the pixels are skipped, since a thumbnail among them has its own end marker.
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = match marker {
            0xff => 1,
            _ => 2 + usize::from(u16::from_be_bytes([high, low])),
        };
        rest = rest.get(length..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

/// Returns the brightness from which a pixel counts as light. The threshold is halfway between the darkest shade and
/// the lightest, so that orange on white is dark too.
fn light_threshold(shades: impl Iterator<Item = u8> + Clone) -> u8 {
    let darkest = shades.clone().min().unwrap_or(0);
    let lightest = shades.max().unwrap_or(0);
    if lightest - darkest < MIN_CONTRAST {
        HALF
    } else {
        darkest.midpoint(lightest)
    }
}

/// Decodes a picture, or the first frame of an animation.
fn decode(bytes: &[u8]) -> Result<DynamicImage, FormatError> {
    let refuse = |error: ImageError| {
        FormatError::new(match error {
            ImageError::Unsupported(_) => {
                "the picture is damaged, or of a kind that Lifecube cannot read"
            }
            _ => "the picture is damaged or too large",
        })
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut decoder = reader.into_decoder().map_err(refuse)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(FormatError::new(format!(
            "a picture of {width}x{height} is too large: the limit is {MAX_PIXELS} pixels"
        )));
    }
    let orientation = decoder.orientation().map_err(refuse)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(refuse)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}
