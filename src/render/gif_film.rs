//! Writes frames as a looping GIF, one at a time.

use std::io::Write;

use image::RgbaImage;

/// The quantiser looks at one pixel in this many.
const QUANTISER_STRIDE: i32 = 8;

pub struct GifFilm<W: Write> {
    encoder: gif::Encoder<W>,
    hundredths_per_frame: u16,
}

impl<W: Write> GifFilm<W> {
    pub fn new(out: W, [width, height]: [u32; 2], frames_per_second: u16) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Viewers slow anything shorter than two hundredths down to ten.
        Ok(Self {
            encoder,
            hundredths_per_frame: ((100 + frames_per_second / 2) / frames_per_second.max(1)).max(2),
        })
    }

    pub fn add(&mut self, mut image: RgbaImage) -> anyhow::Result<()> {
        // A GIF's pixel is either there or not.
        for pixel in image.pixels_mut() {
            pixel.0 = if pixel[3] < 128 {
                [0; 4]
            } else {
                [pixel[0], pixel[1], pixel[2], u8::MAX]
            };
        }
        let mut frame = gif::Frame::from_rgba_speed(
            image.width().try_into()?,
            image.height().try_into()?,
            &mut image,
            QUANTISER_STRIDE,
        );
        frame.delay = self.hundredths_per_frame;
        frame.dispose = gif::DisposalMethod::Background;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}
