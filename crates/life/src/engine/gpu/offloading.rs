//! Moves a bounded world to the GPU and back.

use super::GpuDevice;
use super::benchmark::GpuBenchmark;
use super::engine::UploadedWorld;
use super::generation::take_planes;
use crate::engine::{Backend, Engine};
use crate::{EngineChoice, Family, UniverseError, Work};

/// The cells are read back this often, which bounds what the CPU must recompute if the GPU fails. The number is
/// even, so that blinkers look settled.
const STEPS_BETWEEN_READBACKS: u64 = 2048;

/// The work that the CPU does between two checks of whether to try the GPU.
const CPU_SLICE: Work = Work::milliseconds(50);

/// The GPU that a world may move to, and the timings that decide whether it does.
#[derive(Clone)]
pub(crate) struct Offloading {
    gpu: GpuDevice,
    benchmark: GpuBenchmark,
}

impl Offloading {
    pub fn new(gpu: GpuDevice) -> Self {
        Self {
            gpu,
            benchmark: GpuBenchmark::default(),
        }
    }

    /// Whether to try the GPU now. The device is asked for last, because that opens it.
    fn wants_gpu(&self, is_forced: bool, steps_left: u64) -> bool {
        (is_forced || self.benchmark.wants_trial(steps_left))
            && self
                .gpu
                .host
                .handles()
                .is_some_and(|device| is_forced || !device.is_software)
    }
}

impl Engine {
    pub(crate) fn advance_with_gpu(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let is_forced = self.limits().engine() == EngineChoice::Gpu;
        let mut work = Work::NONE;
        while *generation < target && work < budget {
            if let Some(offloading) = &self.offloading
                && self.on_gpu().is_none()
                && offloading.wants_gpu(is_forced, target - *generation)
            {
                self.finish_step(generation);
                if *generation == target {
                    break;
                }
                self.try_gpu(is_forced);
            }
            work += match (self.backend.plane_engine_mut(), &mut self.offloading) {
                (Some(engine), Some(Offloading { gpu, benchmark })) => {
                    let began = gpu.host.seconds();
                    let first = *generation;
                    let done = engine.advance(generation, target, CPU_SLICE.min(budget - work))?;
                    benchmark.record_cpu(gpu.host.seconds() - began, *generation - first);
                    done
                }
                (Some(engine), None) => engine.advance(generation, target, budget - work)?,
                (None, _) => self.step_on_gpu(generation, target, budget - work),
            };
        }
        Ok(work)
    }

    fn step_on_gpu(&mut self, generation: &mut u64, target: u64, budget: Work) -> Work {
        let (Backend::Gpu(engine), Some(offloading)) = (&mut self.backend, &self.offloading) else {
            unreachable!("a bounded world is in bit planes, or else is offloading");
        };
        let (earlier, steps) = engine.last_read();
        let readback = generation.saturating_add(STEPS_BETWEEN_READBACKS - steps);
        let work = match engine.advance(generation, target.min(readback), budget) {
            Ok(work) => work,
            Err(rescued) => {
                self.offloading = None;
                self.set_backend(*rescued);
                return Work::LEAST;
            }
        };
        if *generation == readback {
            let now = engine.now().planes();
            let is_auto = now.limits.engine() == EngineChoice::Auto;
            if is_auto && offloading.benchmark.has_settled(&earlier, now) {
                self.leave_gpu();
            }
        }
        work
    }

    /// Moves the world to the GPU if `is_forced`, or if a trial shows that the GPU is faster.
    fn try_gpu(&mut self, is_forced: bool) {
        let (Some(engine), Some(Offloading { gpu, benchmark }), Family::Totalistic(rule)) = (
            self.backend.plane_engine_mut(),
            &mut self.offloading,
            self.rules[0].family(),
        ) else {
            return;
        };
        let planes = engine.planes();
        let trial = UploadedWorld::new(*gpu, rule, planes).and_then(|uploaded| {
            let has_won =
                is_forced || benchmark.record_trial(uploaded.time_step()?, planes.chunk_count());
            Ok(has_won.then_some(uploaded))
        });
        match trial {
            Ok(Some(uploaded)) => {
                let engine = uploaded.into_engine(take_planes(engine));
                self.set_backend(Backend::Gpu(engine));
            }
            Ok(None) => {}
            Err(error) => {
                gpu.host.report(error);
                self.offloading = None;
            }
        }
    }
}
