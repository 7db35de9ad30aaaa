//! Writes frames as a looping GIF, one at a time.

use std::io::Write;

use image::RgbaImage;

/// The quantiser looks at one pixel in this many.
const QUANTISER_STRIDE: i32 = 8;

/// A GIF counts in hundredths of a second, and viewers slow anything shorter than two down to ten.
const MAX_FRAMES_PER_SECOND: u16 = 50;

/// Tells the user what becomes of a frame rate that a GIF cannot keep exactly.
pub fn gif_rate_notice(frames_per_second: u16) -> Option<String> {
    let hundredths = 100 / frames_per_second.max(1);
    if frames_per_second > MAX_FRAMES_PER_SECOND {
        Some(format!(
            "A GIF plays at most {MAX_FRAMES_PER_SECOND} frames a second, so this one does. An MP4 can play {frames_per_second}."
        ))
    } else if hundredths * frames_per_second != 100 {
        Some(format!(
            "A GIF counts in hundredths of a second, so its frames last {hundredths} or {} to make {frames_per_second} a second.",
            hundredths + 1
        ))
    } else {
        None
    }
}

pub struct GifFilm<W: Write> {
    encoder: gif::Encoder<W>,
    frames_per_second: u64,
    frames: u64,
}

impl<W: Write> GifFilm<W> {
    pub fn new(out: W, [width, height]: [u32; 2], frames_per_second: u16) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(out, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            encoder,
            frames_per_second: frames_per_second.clamp(1, MAX_FRAMES_PER_SECOND).into(),
            frames: 0,
        })
    }

    pub fn add(&mut self, mut image: RgbaImage) -> anyhow::Result<()> {
        // A GIF has no partial transparency.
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
        let start_of =
            |frame: u64| (100 * frame + self.frames_per_second / 2) / self.frames_per_second;
        frame.delay = (start_of(self.frames + 1) - start_of(self.frames)) as u16;
        self.frames += 1;
        frame.dispose = gif::DisposalMethod::Background;
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> anyhow::Result<W> {
        Ok(self.encoder.into_inner()?)
    }
}
