//! A second run of a world, in slices short enough to stop between.

use life::{Universe, Work};

use crate::identify::detector::ObjectDetector;
use crate::object::CellList;

const SLICE: Work = Work::milliseconds(1);
const GENERATIONS_AT_ONCE: u64 = 16;

#[derive(Clone)]
pub struct Rerun {
    universe: Universe,
    age: u64,
}

impl Rerun {
    pub fn new(start: &Universe) -> Self {
        Self {
            universe: start.clone(),
            age: 0,
        }
    }

    pub fn age(&self) -> u64 {
        self.age
    }

    /// Steps toward generation `age` for one slice.
    /// Returns whether it was reached, or `None` if the world outgrew its limits.
    pub fn advance_toward(&mut self, age: u64, detector: &mut ObjectDetector) -> Option<bool> {
        let until = detector.spent + SLICE;
        while self.age < age && detector.spent < until {
            let generations = GENERATIONS_AT_ONCE.min(age - self.age);
            detector.spent += self.universe.advance_measured(generations).ok()?;
            self.age += generations;
        }
        Some(self.age == age)
    }

    pub fn cells(&self, detector: &mut ObjectDetector) -> Option<CellList> {
        detector.cells_of(&self.universe)
    }
}
