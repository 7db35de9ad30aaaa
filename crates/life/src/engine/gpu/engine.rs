//! Steps a world back and forth between two sets of textures.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};

use super::generation::{Generation, Lineage};
use super::plan::Plan;
use super::textures::{Textures, dispatch};
use super::{shader, transfer};
use crate::card::{CardError, Submission, lock};
use crate::engine::backend::Backend;
use crate::{BitPlanes, Card, Limits, Totalistic, Work};

/// What a generation counts for, and what each layer of a page adds.
const DISPATCH: Work = Work::microseconds(10);
const SHEET: Work = Work::nanoseconds(20);

/// A driver resets a card that is busy with one submission for seconds.
const LONGEST_SUBMISSION: Work = Work::milliseconds(10);

/// What a world and its copies share.
struct Shared {
    card: &'static Card,
    plan: Plan,
    rule: Totalistic,
    pipeline: AssertUnwindSafe<wgpu::ComputePipeline>,
    spare: Mutex<Option<Textures>>,
}

impl Shared {
    /// Textures for a step from `now` to write over.
    fn take_spare(&self, now: &Textures) -> Result<Textures, CardError> {
        let spare = lock(&self.spare).take();
        spare.map_or_else(|| transfer::copy(self.card, &self.plan, now), Ok)
    }

    /// From the first to the second, then back, and so on.
    fn step(&self, [first, second]: [&Textures; 2], steps: u64) -> Result<(), CardError> {
        self.card.attempt(|device| {
            let mut submission = Submission::new(device);
            let mut runs = Vec::new();
            for (source, target) in [(first, second), (second, first)] {
                for (index, part) in target.parts.iter().enumerate() {
                    let output = wgpu::BindingResource::TextureView(&part.view);
                    let more = [submission.receipt.tally(), output];
                    let bindings = source.bind(device, &self.pipeline, index, &more);
                    runs.push((bindings, self.plan.workgroups(&part.pages)));
                }
            }
            let count = steps as usize * first.parts.len();
            dispatch(
                &mut submission,
                &self.pipeline,
                runs.iter().cycle().take(count),
            );
            self.card.finish(device, submission)
        })
    }

    fn work_of_generation(&self) -> Work {
        DISPATCH + SHEET.times(u64::from(self.plan.page_count()) * self.plan.layout.layers() as u64)
    }
}

/// A copy of a world on the card, which the processor still runs.
pub struct Uploaded {
    shared: Shared,
    textures: Textures,
}

impl Uploaded {
    pub fn new(
        card: &'static Card,
        rule: Totalistic,
        planes: &BitPlanes,
    ) -> Result<Self, CardError> {
        let (plan, pipeline) = card.attempt(|device| {
            let plan = Plan::new(planes.layout, planes.limits, &device.device.limits())?;
            Ok((plan, card.pipeline(device, shader::stepping(&plan, &rule))))
        })?;
        Ok(Self {
            textures: transfer::upload(card, &plan, planes)?,
            shared: Shared {
                card,
                plan,
                rule,
                pipeline: AssertUnwindSafe(pipeline),
                spare: Mutex::default(),
            },
        })
    }

    /// The seconds that a step takes at best. The cells stay as they are.
    pub fn time_step(&self) -> Result<f64, CardError> {
        let shared = &self.shared;
        let spare = shared.take_spare(&self.textures)?;
        let mut shortest = f64::INFINITY;
        for _ in 0..4 {
            let began = shared.card.seconds();
            shared.step([&self.textures, &spare], 1)?;
            shortest = shortest.min(shared.card.seconds() - began);
        }
        *lock(&shared.spare) = Some(spare);
        Ok(shortest)
    }

    /// `planes` are those that it was made from.
    pub fn take_over(self, planes: BitPlanes) -> Gpu {
        let Self { shared, textures } = self;
        let lineage = Lineage {
            rule: shared.rule.into(),
            earlier: Arc::new(planes),
            steps: 0,
        };
        Gpu {
            now: Arc::new(Generation::new(shared.card, shared.plan, textures, lineage)),
            shared: Arc::new(shared),
        }
    }
}

#[derive(Clone)]
pub struct Gpu {
    shared: Arc<Shared>,
    now: Arc<Generation>,
}

impl Gpu {
    pub fn now(&self) -> &Generation {
        &self.now
    }

    pub fn limits(&self) -> Limits {
        self.now.lineage.earlier.limits
    }

    /// As much as the chunked engine would take if the world were full. Each copy of it may hold a texture.
    pub fn memory(&self) -> u64 {
        let plan = &self.shared.plan;
        plan.layout.footprint(plan.page_count().into()).bytes
    }

    /// The last cells that were read back, and the steps since then.
    pub fn last_read(&self) -> (Arc<BitPlanes>, u64) {
        let lineage = self.now.latest_lineage();
        (lineage.earlier, lineage.steps)
    }

    pub fn to_processor(&self) -> Backend {
        self.now.lineage.resume((**self.now.planes()).clone())
    }

    /// After an error the textures may be spoilt, and the world is only in what the error brings.
    pub fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, Box<Backend>> {
        let each = self.shared.work_of_generation();
        // The second step would write over a generation that another world is at.
        let is_shared = Arc::strong_count(&self.now) > 1;
        let most = if is_shared {
            1
        } else {
            budget.min(LONGEST_SUBMISSION).in_units_of(each)
        };
        let steps = most.clamp(1, target - *generation);
        let lineage = self.now.latest_lineage();
        if let Err(error) = self.step(steps, &lineage) {
            self.shared.card.report(&error);
            return Err(Box::new(lineage.resume(lineage.replay())));
        }
        *generation += steps;
        Ok(each.times(steps))
    }

    fn step(&mut self, steps: u64, lineage: &Lineage) -> Result<(), CardError> {
        let shared = &self.shared;
        let spare = shared.take_spare(&self.now.textures)?;
        shared.step([&self.now.textures, &spare], steps)?;
        let lineage = Lineage {
            steps: lineage.steps + steps,
            ..lineage.clone()
        };
        let mut next = Generation::new(shared.card, shared.plan, spare, lineage);
        if let Some(left) = Arc::get_mut(&mut self.now).filter(|_| steps.is_multiple_of(2)) {
            std::mem::swap(&mut left.textures, &mut next.textures);
        }
        if let Some(left) = Arc::into_inner(std::mem::replace(&mut self.now, Arc::new(next))) {
            *lock(&shared.spare) = Some(left.textures);
        }
        Ok(())
    }
}
