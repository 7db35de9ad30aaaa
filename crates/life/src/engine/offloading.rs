//! Moves a bounded world to the graphics card and back.

use super::gpu::{Generation, Uploaded};
use super::{Backend, Engine};
use crate::{Card, EngineChoice, Family, UniverseError, Work};

/// The cells are read back this often, which bounds what the processor must step again if the card fails.
/// It is even, so that blinkers look settled.
const STEPS_BETWEEN_READINGS: u64 = 2048;

/// On the processor, between two looks at whether to try the card.
const TURN: Work = Work::milliseconds(50);

impl Engine {
    pub(super) fn advance_with_card(
        &mut self,
        card: &'static Card,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        while *generation < target && work < budget {
            let is_asked_for = self.limits().engine() == EngineChoice::Gpu;
            let is_wanted = is_asked_for || self.contest.wants_trial(target - *generation);
            let is_usable = || {
                card.device()
                    .is_some_and(|device| is_asked_for || !device.is_software)
            };
            if self.card.is_some() && is_wanted && self.on_card().is_none() && is_usable() {
                self.finish_step(generation);
                if *generation == target {
                    break;
                }
                self.try_card(card, is_asked_for);
            }
            work += match self.backend.plane_engine_mut() {
                Some(engine) => {
                    let began = card.seconds();
                    let first = *generation;
                    let done = engine.advance(generation, target, TURN.min(budget - work))?;
                    self.contest
                        .note_processor(card.seconds() - began, *generation - first);
                    done
                }
                None => self.take_turn_on_card(generation, target, budget - work),
            };
        }
        Ok(work)
    }

    fn take_turn_on_card(&mut self, generation: &mut u64, target: u64, budget: Work) -> Work {
        let Backend::Gpu(engine) = &mut self.backend else {
            unreachable!("a bounded world is never a tree");
        };
        let (earlier, steps) = engine.last_read();
        let reading = generation.saturating_add(STEPS_BETWEEN_READINGS - steps);
        let work = match engine.advance(generation, target.min(reading), budget) {
            Ok(work) => work,
            Err(rescued) => {
                self.card = None;
                self.set_backend(*rescued);
                return Work::LEAST;
            }
        };
        if *generation == reading {
            let now = engine.now().planes();
            if now.limits.engine() == EngineChoice::Auto && self.contest.has_settled(&earlier, now)
            {
                self.leave_card();
            }
        }
        work
    }

    /// Moves the world to the card, if that is asked for or is faster.
    fn try_card(&mut self, card: &'static Card, is_asked_for: bool) {
        let (Some(engine), Family::Totalistic(rule)) =
            (self.backend.plane_engine_mut(), self.rules[0].family())
        else {
            return;
        };
        let planes = engine.planes();
        let trial = Uploaded::new(card, rule, planes).and_then(|uploaded| {
            let has_won = is_asked_for
                || self
                    .contest
                    .judge(uploaded.time_step()?, planes.chunk_count());
            Ok(has_won.then_some(uploaded))
        });
        match trial {
            Ok(Some(uploaded)) => {
                let gpu = uploaded.take_over(engine.take_planes());
                self.set_backend(Backend::Gpu(gpu));
            }
            Ok(None) => {}
            Err(error) => {
                card.report(&error);
                self.card = None;
            }
        }
    }

    pub fn on_card(&self) -> Option<&Generation> {
        match &self.backend {
            Backend::Gpu(engine) => Some(engine.now()),
            Backend::Chunked(_) | Backend::Tiled(_) | Backend::Hashlife(_) => None,
        }
    }

    /// Keeps it on the processor from now on.
    pub fn forsake_card(&mut self) {
        self.leave_card();
        self.card = None;
    }

    pub(super) fn leave_card(&mut self) {
        if let Backend::Gpu(engine) = &self.backend {
            self.set_backend(engine.to_processor());
        }
    }
}
