//! Turns the world into what a format writes, and encodes it as a file in memory.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use formats::{Export, Format, FormatError, ModelCells, ModelOptions, PrintOptions};
use life::{Crop, Dimensions, UniverseError};
use scene::{AgeCounter, Cut, Look, View};

use crate::editor::{MemoryBudget, Settled};
use crate::picture::Tower;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct SavedFile {
    pub destination: String,
    pub bytes: Arc<Vec<u8>>,
    /// Notices of what the file leaves out.
    pub notices: Vec<String>,
}

/// Makes the exports of one record in one format, at generations that only go forward.
pub struct Exporter {
    pub format: Format,
    view: Option<View>,
    /// The look of a model. The cells that it hides are left out, and its tower is built.
    pub look: Look,
    printing: PrintOptions,
    pub is_animation: bool,
    max_bytes: u64,
    ages: Option<AgeCounter>,
    tower: Tower,
}

impl Exporter {
    pub fn new(format: Format, view: Option<View>, look: Look, printing: PrintOptions) -> Self {
        Self {
            format,
            view,
            look,
            printing,
            is_animation: false,
            max_bytes: u64::MAX,
            ages: None,
            tower: Tower::default(),
        }
    }

    /// An exporter of what a window shows, to the format that the extension of `name` picks.
    pub(crate) fn of_view(
        now: Settled,
        name: &str,
        view: View,
        printing: PrintOptions,
        budget: MemoryBudget,
    ) -> Result<Self, FormatError> {
        let format = Format::for_file(name, now.universe.rule().dimensions())?;
        Ok(Self {
            max_bytes: budget.model_bytes,
            ..Self::new(format, Some(view), view.look, printing)
        })
    }

    fn is_tower(&self, now: Settled) -> bool {
        self.look.tower && now.universe.rule().dimensions() == Dimensions::Two
    }

    pub fn needs_ages(&self, now: Settled) -> bool {
        self.format.needs_ages(&self.look) && !self.is_tower(now)
    }

    /// Counts ages from now, which saves replaying the past. The next export must be at least
    /// [`AgeCounter::OLDEST`] generations later.
    pub fn start_counting_ages(&mut self, now: Settled) -> Result<(), UniverseError> {
        self.ages = Some(AgeCounter::new(
            now.playhead(),
            now.record,
            AgeCounter::FULL_BITS,
        )?);
        Ok(())
    }

    pub fn forget_ages(&mut self) {
        self.ages = None;
    }

    /// Does a little of the counting of ages that an export of `now` needs, and returns whether it is all done.
    pub fn prepare(&mut self, now: Settled) -> Result<bool, UniverseError> {
        let present = now.universe.generation();
        let needs_ages = self.needs_ages(now);
        match &mut self.ages {
            Some(counter) if counter.generation() < present => {
                counter.advance_toward(now.record, present)?
            }
            None if needs_ages => {
                self.ages = Some(now.age_counter()?);
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    pub fn export<'a>(&'a mut self, now: Settled<'a>) -> Result<Export<'a>, UniverseError> {
        let mut export = now.export(self.view);
        if !self.format.is_model {
            return Ok(export);
        }
        while !self.prepare(now)? {}
        let filter = self.look.state_filter();
        let crop = Cut::crop(self.look.cut, filter, now.universe.rule());
        let cells = if self.is_tower(now) {
            ModelCells::Tower(self.tower.build(now, filter, now.universe.limits())?)
        } else if crop == Crop::none() {
            ModelCells::All
        } else {
            ModelCells::Shown(now.universe.cells().planes(crop)?.into_owned())
        };
        export.model = ModelOptions {
            printing: self.printing,
            cells,
            look: self.look,
            ages: self.ages.as_ref().map(AgeCounter::ages),
            is_frame: self.is_animation,
            max_bytes: self.max_bytes,
        };
        Ok(export)
    }

    /// A notice that the last export was a tower of only the middle of a vast world, if it was.
    pub fn tower_notice(&self) -> Option<String> {
        self.tower.is_cropped().then(|| Tower::CROPPED.to_owned())
    }

    pub(crate) fn encode(
        mut self,
        now: Settled,
        destination: &str,
    ) -> Result<SavedFile, FormatError> {
        let mut bytes = Vec::new();
        let format = self.format;
        let notices = format.write(&self.export(now)?, &mut bytes)?;
        Ok(SavedFile {
            destination: destination.to_owned(),
            bytes: Arc::new(bytes),
            notices,
        })
    }
}
