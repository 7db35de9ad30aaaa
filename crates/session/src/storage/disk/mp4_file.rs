//! Makes an MP4 by piping frames to ffmpeg.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::AtomicFile;

/// Why an MP4 cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum Mp4Error {
    #[error("an MP4 must go to an ordinary file")]
    NotAFile,
    #[error("an MP4's width and height must be even, and these are {width}x{height}")]
    OddSize { width: u32, height: u32 },
    #[error(
        "an MP4 needs the program ffmpeg. Install it (apt install ffmpeg, brew install ffmpeg or \
         winget install ffmpeg), or write a .gif or .png"
    )]
    NoFfmpeg,
    #[error("ffmpeg does not start: {0}")]
    CannotStart(io::Error),
    #[error(
        "this ffmpeg lacks the encoder libx264, which a film needs to play in browsers: \
         install one that has it, or write a .gif or .png"
    )]
    NoEncoder,
    #[error("ffmpeg failed: {stderr}")]
    Failed { stderr: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// An MP4 being written, which gets its final name only when it is complete.
pub struct Mp4File {
    ffmpeg: Ffmpeg,
    file: AtomicFile,
}

impl Mp4File {
    pub fn create(path: &Path, size: [u32; 2], fps: u16) -> Result<Self, Mp4Error> {
        let file = AtomicFile::create(path)?;
        let draft = file.draft_path().ok_or(Mp4Error::NotAFile)?;
        let ffmpeg = Ffmpeg::start(draft, size, fps)?;
        Ok(Self { ffmpeg, file })
    }

    /// Adds one frame, given as RGBA.
    pub fn add(&mut self, pixels: &[u8]) -> Result<(), Mp4Error> {
        self.ffmpeg.add(pixels)
    }

    pub fn finish(mut self) -> Result<(), Mp4Error> {
        self.ffmpeg.finish()?;
        Ok(self.file.finish()?)
    }
}

struct Ffmpeg(Child);

impl Ffmpeg {
    /// Starts ffmpeg. `path` must be absolute, so that ffmpeg cannot take it for an option or a protocol.
    fn start(path: &Path, [width, height]: [u32; 2], fps: u16) -> Result<Self, Mp4Error> {
        if width % 2 != 0 || height % 2 != 0 {
            return Err(Mp4Error::OddSize { width, height });
        }
        let input =
            format!("-y -v error -f rawvideo -pix_fmt rgba -s {width}x{height} -r {fps} -i -");
        // The output is H.264 in the pixel format that every player supports. Unless told, ffmpeg picks any encoder.
        let output = "-c:v libx264 -vf scale=out_color_matrix=bt709 -colorspace bt709 \
                      -pix_fmt yuv420p -crf 18 -movflags +faststart -f mp4";
        let mut command = Command::new("ffmpeg");
        command
            .args(input.split(' '))
            .args(output.split(' '))
            .arg(path);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        command
            .spawn()
            .map(Self)
            .map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => Mp4Error::NoFfmpeg,
                _ => Mp4Error::CannotStart(error),
            })
    }

    fn add(&mut self, pixels: &[u8]) -> Result<(), Mp4Error> {
        let written = self
            .0
            .stdin
            .as_mut()
            .ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?
            .write_all(pixels);
        // If ffmpeg has quit, its own error message says more than the broken pipe does.
        written.or_else(|error| self.finish().and(Err(error.into())))
    }

    fn finish(&mut self) -> Result<(), Mp4Error> {
        drop(self.0.stdin.take());
        let mut error_text = String::new();
        self.0
            .stderr
            .take()
            .map(|mut stderr| stderr.read_to_string(&mut error_text))
            .transpose()?;
        let lacks_encoder = ["Unknown encoder", "Unrecognized option 'crf'"]
            .iter()
            .any(|words| error_text.contains(words));
        if lacks_encoder {
            return Err(Mp4Error::NoEncoder);
        }
        if !self.0.wait()?.success() {
            let stderr = error_text.trim().to_owned();
            return Err(Mp4Error::Failed { stderr });
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        // Killing and waiting fail only if ffmpeg has ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
