//! Writes the output file of `lifecube run -o`.

use std::path::Path;

use formats::{Format, ModelCells, PrintOptions};
use scene::{StateFilter, View};
use session::editor::Timeline;
use session::picture::Tower;
use session::storage::disk::AtomicFile;

use crate::cli::signals::{self, Signal};

pub struct OutputFile {
    pub format: Format,
    pub view: Option<View>,
    pub printing: PrintOptions,
    pub is_tower: bool,
}

impl OutputFile {
    /// Saves the world, and returns notices for the user.
    ///
    /// A file that a run can resume from is finished whatever signal comes. A 3D model is abandoned on a new signal.
    pub fn save(self, timeline: Timeline, path: &Path) -> anyhow::Result<Vec<String>> {
        if !self.format.is_model {
            return self.write(timeline, AtomicFile::create(path)?);
        }
        signals::listen_again();
        let file = AtomicFile::create(path)?;
        let draft = file.draft_path().map(Path::to_owned);
        signals::run_interruptibly(move || self.write(timeline, file)).inspect_err(|error| {
            // The abandoned thread owns the temporary file and will never drop it, so the file is removed here.
            if let Some(draft) = draft.filter(|_| error.is::<Signal>()) {
                let _ = std::fs::remove_file(draft);
            }
        })?
    }

    fn write(self, mut timeline: Timeline, mut file: AtomicFile) -> anyhow::Result<Vec<String>> {
        let now = timeline.finish_generation();
        let mut export = now.export(self.view);
        export.model.printing = self.printing;
        let mut notices = Vec::new();
        if self.is_tower {
            let mut tower = Tower::default();
            let cells = tower.build(now, StateFilter::default(), now.universe.limits())?;
            export.model.cells = ModelCells::Tower(cells);
            notices.extend(tower.is_cropped().then(|| Tower::CROPPED.to_owned()));
        }
        notices.extend(self.format.write(&export, &mut file)?);
        file.finish()?;
        Ok(notices)
    }
}
