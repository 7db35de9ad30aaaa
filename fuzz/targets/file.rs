//! Fuzzes every file format, links and settings.
#![no_main]

use std::io::{Cursor, Write};

use formats::{Format, Settings, link, read};
use life::{Limits, Work};
use scene::Options;
use session::editor::Timeline;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| open_and_save(bytes));

/// Opens any bytes as a file. A world that opens must step without a panic, and survive saving and reopening.
fn open_and_save(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(settings) = Settings::read(&text) {
        assert_eq!(
            settings.text().and_then(|text| Settings::read(&text)).ok(),
            Some(settings)
        );
    }
    // A fuzzer would never guess a link's checksum, so a valid one is appended.
    let signed = text
        .starts_with("v=")
        .then(|| format!("{text}&sum={}", link::checksum(&text)));
    let zipped = text.starts_with("<model").then(|| zipped(bytes));
    let bytes = zipped.as_deref().unwrap_or(bytes);
    let Ok(story) = read(
        signed.as_ref().map_or(bytes, String::as_bytes),
        "fuzz",
        &Options::default(),
    ) else {
        return;
    };
    let Ok(mut timeline) = Timeline::open(story, Limits::megabytes(1), 0) else {
        return;
    };
    // Errors are ignored, since a world that outgrows its memory limit is still valid and must still save.
    let _ = timeline
        .request(2)
        .and_then(|()| timeline.work(Work::microseconds(50)));
    let _ = timeline.settle();
    let now = timeline.finish_generation();
    let export = now.export(None);
    let mut saved = Vec::new();
    if Format::SAVED_WORLD.write(&export, &mut saved).is_ok()
        && let Ok(reopened) = read(&saved, "fuzz", &Options::default())
    {
        let again = reopened.present(Limits::default());
        assert_eq!(
            again.map(|again| again.pattern()),
            Ok(now.universe.pattern())
        );
    }
}

/// Puts a 3MF's model in an archive, whose checksum a fuzzer would never guess.
fn zipped(model: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        zip::write::SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Stored);
    archive.start_file("3D/3dmodel.model", options).unwrap();
    archive.write_all(model).unwrap();
    archive.finish().unwrap().into_inner()
}
