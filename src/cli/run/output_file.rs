//! Writes the output of `lifecube run -o`: one file, or the frames of an animation.

use std::path::Path;

use anyhow::{Context, ensure};
use formats::Format;
use life::Dimensions;
use session::Exporter;
use session::editor::Timeline;
use session::storage::disk::{self, AtomicFile, FrameFiles};

use super::step_loop::StepLoop;
use crate::cli::output::{self, cannot_write};
use crate::cli::progress::Progress;
use crate::cli::signals::{self, Signal};

/// The format for a file, after checking that the format suits the world and that the file can be written.
pub fn writable_format(path: &Path, dimensions: Dimensions) -> anyhow::Result<Format> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(
        !matches!(extension.to_str(), Some("png" | "gif" | "mp4")),
        "{}: pictures and films are made by `lifecube render`",
        cannot_write(path)
    );
    let format =
        Format::for_file(&disk::name_of(path), dimensions).with_context(|| cannot_write(path))?;
    // A named pipe is not checked, because opening it twice would end its reader.
    if path.is_file() || path.is_dir() || !path.exists() {
        AtomicFile::create(path).with_context(|| cannot_write(path))?;
    }
    Ok(format)
}

/// Saves the world, and returns notices for the user.
///
/// A file that a run can resume from is finished whatever signal comes. A 3D model is abandoned on a new signal.
pub fn save(exporter: Exporter, timeline: Timeline, path: &Path) -> anyhow::Result<Vec<String>> {
    if !exporter.format.is_model {
        return write(exporter, timeline, AtomicFile::create(path)?);
    }
    signals::listen_again();
    let file = AtomicFile::create(path)?;
    let draft = file.draft_path().map(Path::to_owned);
    signals::run_interruptibly(move || write(exporter, timeline, file)).inspect_err(|error| {
        // The abandoned thread owns the temporary file and will never drop it, so the file is removed here.
        if let Some(draft) = draft.filter(|_| error.is::<Signal>()) {
            let _ = std::fs::remove_file(draft);
        }
    })?
}

fn write(
    mut exporter: Exporter,
    mut timeline: Timeline,
    mut file: AtomicFile,
) -> anyhow::Result<Vec<String>> {
    let format = exporter.format;
    let notices = format.write(&exporter.export(timeline.finish_generation())?, &mut file)?;
    file.finish()?;
    Ok(exporter.tower_notice().into_iter().chain(notices).collect())
}

/// Writes `count` frames, `every` generations apart, from the present one. After a signal or an error, the frames so far
/// are kept.
pub fn save_frames(
    mut exporter: Exporter,
    steps: &mut StepLoop,
    path: &Path,
    (count, every): (u32, u64),
) -> anyhow::Result<()> {
    exporter.is_animation = true;
    let mut files = FrameFiles::new(path, exporter.format, exporter.look.shape, count)?;
    let progress = Progress::counting(count.into(), "frames");
    let mut empty_frames = 0;
    let mut add_frames = || {
        while signals::check().is_ok() {
            let now = steps.timeline.settle()?;
            if !exporter.prepare(now)? {
                continue;
            }
            files.add(&exporter.export(now)?)?;
            empty_frames += u32::from(now.universe.bounds().is_none());
            progress.set(files.frames_added().into());
            if files.frames_added() == count {
                break;
            }
            let next = steps.timeline.target() + every;
            steps.step_for(Some(&mut exporter), next, &|_| {})?;
        }
        anyhow::Ok(())
    };
    let outcome = add_frames();
    drop(progress);
    let mut paths = files.paths().map(|path| path.display().to_string());
    let written = match (files.frames_added(), paths.next(), paths.next_back()) {
        (1, Some(only), _) => Some(format!("Wrote 1 frame to {only}.")),
        (added, Some(only), None) => Some(format!("Wrote {added} frames to {only}.")),
        (added, Some(first), Some(last)) => {
            Some(format!("Wrote {added} frames, from {first} to {last}."))
        }
        (_, None, _) => None,
    };
    drop(paths);
    output::notices(&files.finish()?);
    output::notices(&Vec::from_iter(
        exporter.tower_notice().into_iter().chain(written),
    ));
    if empty_frames > 0 {
        output::notices(&[format!("The world has no cells in {empty_frames} of them.")]);
    }
    outcome
}
