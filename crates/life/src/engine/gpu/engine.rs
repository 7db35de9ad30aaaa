//! Steps a world back and forth between two sets of textures.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::device::{GpuDevice, GpuError, Submission};
use super::generation::{Checkpoint, GpuGeneration};
use super::plan::TexturePlan;
use super::textures::{Textures, dispatch};
use super::{shader, transfer};
use crate::engine::backend::Backend;
use crate::{BitPlanes, Limits, Totalistic, Work};

/// The work that a generation counts for, and the work that each layer of each page adds.
const DISPATCH: Work = Work::microseconds(10);
const SHEET: Work = Work::nanoseconds(20);

/// The time that a submission should take. A driver resets a GPU that spends seconds on one, and each submission
/// costs about 0.3 ms besides its steps.
const SUBMISSION_SECONDS: f64 = 0.02;

/// The pipeline and the spare textures, which a world shares with its copies.
struct Shared {
    gpu: GpuDevice,
    plan: TexturePlan,
    rule: Totalistic,
    pipeline: AssertUnwindSafe<wgpu::ComputePipeline>,
    spare: Mutex<Option<Textures>>,
}

impl Shared {
    fn spare(&self) -> MutexGuard<'_, Option<Textures>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns textures that a step from `now` may overwrite.
    fn take_spare(&self, now: &Textures) -> Result<Textures, GpuError> {
        let spare = self.spare().take();
        spare.map_or_else(|| transfer::copy(self.gpu, &self.plan, now), Ok)
    }

    /// Takes `steps` steps, from the first set of textures to the second, then back, and so on.
    fn step(&self, [first, second]: [&Textures; 2], steps: u64) -> Result<(), GpuError> {
        self.gpu.run_guarded(|device| {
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
            self.gpu.finish(device, submission)
        })
    }

    fn work_of_generation(&self) -> Work {
        DISPATCH + SHEET.times(u64::from(self.plan.page_count()) * self.plan.layout.layers() as u64)
    }
}

/// A copy of a world on the GPU, made for a trial while the CPU still runs the world.
pub struct UploadedWorld {
    shared: Shared,
    textures: Textures,
}

impl UploadedWorld {
    pub fn new(gpu: GpuDevice, rule: Totalistic, planes: &BitPlanes) -> Result<Self, GpuError> {
        let (plan, pipeline) = gpu.run_guarded(|device| {
            let plan = TexturePlan::new(planes.layout, planes.limits, &device.device.limits())?;
            Ok((
                plan,
                gpu.host.pipeline(device, shader::step_source(&plan, &rule)),
            ))
        })?;
        Ok(Self {
            textures: transfer::upload(gpu, &plan, planes)?,
            shared: Shared {
                gpu,
                plan,
                rule,
                pipeline: AssertUnwindSafe(pipeline),
                spare: Mutex::default(),
            },
        })
    }

    /// Returns the seconds of the quickest of a few steps, leaving the cells unchanged.
    pub fn time_step(&self) -> Result<f64, GpuError> {
        let shared = &self.shared;
        let spare = shared.take_spare(&self.textures)?;
        let mut shortest = f64::INFINITY;
        for _ in 0..4 {
            let began = shared.gpu.host.seconds();
            shared.step([&self.textures, &spare], 1)?;
            shortest = shortest.min(shared.gpu.host.seconds() - began);
        }
        *shared.spare() = Some(spare);
        Ok(shortest)
    }

    /// Makes the engine. `planes` must be the cells that were uploaded.
    pub fn into_engine(self, planes: BitPlanes) -> Gpu {
        let Self { shared, textures } = self;
        let checkpoint = Checkpoint {
            rule: shared.rule.into(),
            earlier: Arc::new(planes),
            steps: 0,
        };
        Gpu {
            now: Arc::new(GpuGeneration::new(
                shared.gpu,
                shared.plan,
                textures,
                checkpoint,
            )),
            shared: Arc::new(shared),
            steps_per_submission: 1,
        }
    }
}

#[derive(Clone)]
pub struct Gpu {
    shared: Arc<Shared>,
    now: Arc<GpuGeneration>,
    /// The steps that fit in `SUBMISSION_SECONDS`, at the speed of the last submission.
    steps_per_submission: u64,
}

impl Gpu {
    pub fn now(&self) -> &GpuGeneration {
        &self.now
    }

    pub fn limits(&self) -> Limits {
        self.now.checkpoint.earlier.limits
    }

    /// The bytes that the chunked engine would take if the world were full. The count is that high because each copy
    /// of a world may hold textures of its own.
    pub fn memory(&self) -> u64 {
        let plan = &self.shared.plan;
        plan.layout.footprint(plan.page_count().into()).bytes
    }

    /// The last cells that were read back, and the steps since then.
    pub fn last_read(&self) -> (Arc<BitPlanes>, u64) {
        let checkpoint = self.now.latest_checkpoint();
        (checkpoint.earlier, checkpoint.steps)
    }

    pub fn to_cpu(&self) -> Backend {
        self.now.checkpoint.resume((**self.now.planes()).clone())
    }

    /// Takes as many steps as fit in one submission. If the GPU fails, the error holds the world, recomputed on the
    /// CPU, and this engine must be dropped.
    pub fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, Box<Backend>> {
        let each = self.shared.work_of_generation();
        // A second step would overwrite the generation that a copy of the world still holds.
        let is_shared = Arc::strong_count(&self.now) > 1;
        let most = if is_shared {
            1
        } else {
            budget.in_units_of(each).min(self.steps_per_submission)
        };
        let steps = most.clamp(1, target - *generation);
        let checkpoint = self.now.latest_checkpoint();
        let host = self.shared.gpu.host;
        let began = host.seconds();
        if let Err(error) = self.step(steps, &checkpoint) {
            host.report(error);
            return Err(Box::new(checkpoint.resume(checkpoint.replay())));
        }
        let step_seconds = (host.seconds() - began) / steps as f64;
        self.steps_per_submission = (SUBMISSION_SECONDS / step_seconds) as u64;
        *generation += steps;
        Ok(each.times(steps))
    }

    fn step(&mut self, steps: u64, checkpoint: &Checkpoint) -> Result<(), GpuError> {
        let shared = &self.shared;
        let spare = shared.take_spare(&self.now.textures)?;
        shared.step([&self.now.textures, &spare], steps)?;
        let checkpoint = Checkpoint {
            steps: checkpoint.steps + steps,
            ..checkpoint.clone()
        };
        let mut next = GpuGeneration::new(shared.gpu, shared.plan, spare, checkpoint);
        if let Some(left) = Arc::get_mut(&mut self.now).filter(|_| steps.is_multiple_of(2)) {
            std::mem::swap(&mut left.textures, &mut next.textures);
        }
        if let Some(left) = Arc::into_inner(std::mem::replace(&mut self.now, Arc::new(next))) {
            *shared.spare() = Some(left.textures);
        }
        Ok(())
    }
}
