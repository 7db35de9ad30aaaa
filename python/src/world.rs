//! The native `World` class, which Python's threads can share.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use analysis::Identifier;
use anyhow::{Context, bail};
use life::{Bounds, Cell, Crop, Dimensions, ExactPopulation, Order, Pattern, Position};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::MutexExt;
use scene::{Draft, Options, Placement, Preset, Story, format_grid};
use session::storage::disk;

use crate::errors::exception;
use crate::model::ModelArguments;
use crate::options::OptionTexts;
use crate::state::{WorldState, unambiguous_rulestring};
use crate::threads::{interruptibly, stepping_pool};

type Notices = Vec<String>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The least memory of a world that steps on the thread pool. A smaller world's step is over before another thread has
/// woken.
const MIN_PARALLEL_BYTES: u64 = 250_000;

/// How long populations are counted between chances to stop.
const COUNTING_TIME: Duration = Duration::from_millis(40);

/// A world behind a lock. A reader keeps the world as it was when the read began, so no reader holds up a step.
#[pyclass(frozen, module = "lifecube._native")]
pub struct World(Mutex<Arc<WorldState>>);

impl From<WorldState> for World {
    fn from(world: WorldState) -> Self {
        Self(Mutex::new(Arc::new(world)))
    }
}

impl World {
    /// Makes a world from the story that `read` gives under the options. `source` is the file that is read, if any.
    fn build(
        texts: &OptionTexts,
        source: Option<&Path>,
        read: impl FnOnce(&Options) -> anyhow::Result<Story>,
    ) -> anyhow::Result<Self> {
        let limits = texts.limits()?;
        let story = read(&texts.parse(source)?)?;
        Ok(WorldState::open(story, limits)?.into())
    }

    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Arc<WorldState>> {
        let locked = self.0.lock_py_attached(py);
        locked.unwrap_or_else(PoisonError::into_inner)
    }

    pub fn snapshot(&self, py: Python<'_>) -> Arc<WorldState> {
        self.lock(py).clone()
    }

    /// Runs long work on a snapshot of the world, on a thread that Ctrl+C can interrupt.
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&WorldState, &AtomicBool) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let world = self.snapshot(py);
        interruptibly(py, move |stop| work(&world, stop))
    }

    /// Runs short work that changes the world. The lock is released before the GIL is taken again.
    fn change<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut WorldState) -> anyhow::Result<T> + Send,
    ) -> PyResult<T> {
        let pool = stepping_pool(py)?;
        let outcome = py.detach(|| {
            let mut locked = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let world = Arc::make_mut(&mut locked);
            if world.universe().memory() < MIN_PARALLEL_BYTES {
                return work(world);
            }
            pool.install(|| work(world))
        });
        outcome.map_err(exception)
    }
}

#[pymethods]
impl World {
    #[staticmethod]
    fn empty(py: Python<'_>, options: OptionTexts) -> PyResult<Self> {
        let world = py.detach(|| Self::build(&options, None, |options| place_cells([], options)));
        world.map_err(exception)
    }

    /// Makes a world of these cells. `places` has three coordinates for each of the `states`.
    #[staticmethod]
    fn of_cells(
        py: Python<'_>,
        options: OptionTexts,
        places: PyReadonlyArray1<i64>,
        states: PyReadonlyArray1<u8>,
    ) -> PyResult<Self> {
        let places: Vec<Position> = places.as_slice()?.as_chunks().0.to_vec();
        let cells = places.into_iter().zip(states.as_slice()?.to_vec());
        let cells = cells.map(|(position, state)| Cell { position, state });
        interruptibly(py, move |_| {
            Self::build(&options, None, |options| place_cells(cells, options))
        })
    }

    #[staticmethod]
    fn of_preset(py: Python<'_>, options: OptionTexts, name: String) -> PyResult<Self> {
        interruptibly(py, move |_| {
            let draft = Preset::find(&name)?.draft();
            Self::build(&options, None, |options| Ok(draft.complete(options)?))
        })
    }

    #[staticmethod]
    fn of_text(py: Python<'_>, options: OptionTexts, text: String) -> PyResult<Self> {
        interruptibly(py, move |_| {
            Self::build(&options, None, |options| {
                Ok(Draft::of_text(&text, options)?.complete(options)?)
            })
        })
    }

    #[staticmethod]
    fn open(py: Python<'_>, options: OptionTexts, source: PathBuf) -> PyResult<Self> {
        interruptibly(py, move |_| {
            Self::build(&options, Some(&source), |options| {
                disk::read_source(&source, options)
            })
        })
    }

    #[staticmethod]
    fn decode(py: Python<'_>, options: OptionTexts, data: PyBackedBytes) -> PyResult<Self> {
        interruptibly(py, move |_| {
            Self::build(&options, None, |options| {
                formats::read(&data, "", options).context("cannot read the data")
            })
        })
    }

    fn copy(&self, py: Python<'_>) -> Self {
        let world = self.snapshot(py);
        py.detach(|| world.independent_copy()).into()
    }

    /// The generations left to step before the world is the one that was opened, and the notices from reading it.
    fn opening(&self, py: Python<'_>) -> (u64, Notices) {
        let world = self.snapshot(py);
        (world.generations_owed, world.notices.clone())
    }

    /// The rule's text, and its number of states. The text ends with the grid if a size and edges cannot describe it.
    fn rule(&self, py: Python<'_>) -> (String, u16) {
        let world = self.snapshot(py);
        let rule = world.universe().rule();
        let topology = world.universe().topology();
        let is_tube = rule.dimensions() == Dimensions::Two && !topology.is_bounded();
        let mut text = unambiguous_rulestring(rule);
        if let Some(grid) = format_grid(topology).filter(|_| is_tube || topology.twist().is_some())
        {
            text = format!("{text}:{grid}");
        }
        (text, rule.states())
    }

    /// The world's dimensions, sides and edges, and a description of all three.
    fn topology(&self, py: Python<'_>) -> (u8, [u32; 3], String, String) {
        let world = self.snapshot(py);
        let topology = world.universe().topology();
        let edges = match topology.twist().is_some() {
            true => "twisted".to_owned(),
            false => topology.edges().to_string(),
        };
        (
            topology.dimensions().into(),
            topology.sides(),
            edges,
            topology.to_string(),
        )
    }

    fn generation(&self, py: Python<'_>) -> u64 {
        self.snapshot(py).universe().generation()
    }

    fn max_memory(&self, py: Python<'_>) -> u64 {
        self.snapshot(py).universe().limits().bytes()
    }

    /// The live and fading counts as decimal text, since a count may not fit in a machine word.
    fn population(&self, py: Python<'_>) -> [String; 2] {
        let world = self.snapshot(py);
        py.detach(|| {
            let ExactPopulation { alive, fading } = world.universe().exact_population();
            [alive.to_string(), fading.to_string()]
        })
    }

    fn bounds(&self, py: Python<'_>) -> Option<[Position; 2]> {
        let world = self.snapshot(py);
        let bounds = py.detach(|| world.universe().bounds())?;
        Some([bounds.min, bounds.max])
    }

    /// The corners of an array of the whole world.
    fn array_bounds(&self, py: Python<'_>) -> [Position; 2] {
        let world = self.snapshot(py);
        let bounds = py.detach(|| world.universe().array_bounds());
        [bounds.min, bounds.max]
    }

    /// Adds a soup. If Ctrl+C interrupts that, the world stays as it was.
    fn sow(&self, py: Python<'_>, options: OptionTexts) -> PyResult<()> {
        let sown = self.read(py, move |world, _| {
            let mut sown = world.clone();
            sown.sow(options.parse(None)?)?;
            Ok(sown)
        })?;
        *self.lock(py) = Arc::new(sown);
        Ok(())
    }

    fn load(
        &self,
        py: Python<'_>,
        corners: [Position; 2],
        fastest_axis: u8,
        states: PyReadonlyArray1<u8>,
    ) -> PyResult<()> {
        let order = match fastest_axis {
            0 => Order::XFastest,
            1 => Order::YFastest,
            _ => Order::ZFastest,
        };
        let states = states.as_slice()?;
        self.change(py, |world| world.load(between(corners), order, states))
    }

    fn copy_states(
        &self,
        py: Python<'_>,
        corners: [Position; 2],
        mut states: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let world = self.snapshot(py);
        let states = states.as_slice_mut()?;
        let copy = || {
            world
                .universe()
                .copy_states(between(corners), Order::ZFastest, states)
        };
        py.detach(copy).map_err(exception)
    }

    fn ages<'py>(&self, py: Python<'py>, corners: [Position; 2]) -> PyResult<Array<'py, u8>> {
        let ages = self.read(py, move |world, stop| world.ages(between(corners), stop))?;
        Ok(ages.into_pyarray(py))
    }

    fn neighbours<'py>(
        &self,
        py: Python<'py>,
        corners: [Position; 2],
    ) -> PyResult<Array<'py, i32>> {
        let counts = self.read(py, move |world, _| world.neighbours(between(corners)))?;
        Ok(counts.into_pyarray(py))
    }

    /// The first `axes` coordinates of each cell that is not empty, and the states of those cells.
    fn cells<'py>(
        &self,
        py: Python<'py>,
        axes: usize,
    ) -> PyResult<(Array<'py, i64>, Array<'py, u8>)> {
        let (places, states) = self.read(py, move |world, _| {
            let count = usize::try_from(world.universe().population().total())?;
            let mut places = Vec::new();
            let mut states = Vec::new();
            places.try_reserve_exact(count.saturating_mul(axes))?;
            states.try_reserve_exact(count)?;
            let planes = world.universe().cells().planes(Crop::none())?;
            planes.visit_in_order(|cell| {
                places.extend_from_slice(&cell.position[..axes]);
                states.push(cell.state);
                anyhow::Ok(())
            })?;
            Ok((places, states))
        })?;
        Ok((places.into_pyarray(py), states.into_pyarray(py)))
    }

    /// Steps up to `generations` for a short time, and returns how many were completed.
    fn step_a_while(&self, py: Python<'_>, generations: u64) -> PyResult<u64> {
        self.change(py, |world| world.step_a_while(generations))
    }

    /// Steps for a short time, writing the live and fading counts of each generation. Returns how many generations were
    /// completed.
    fn count_a_while(&self, py: Python<'_>, mut counts: PyReadwriteArray1<u64>) -> PyResult<usize> {
        let (rows, _) = counts.as_slice_mut()?.as_chunks_mut();
        self.change(py, |world| {
            let began = Instant::now();
            world.expect_steps(rows.len() as u64);
            let mut done = 0;
            while done < rows.len() && began.elapsed() < COUNTING_TIME {
                if world.step_a_while(1)? == 1 {
                    let population = world.universe().population();
                    rows[done] = [population.alive, population.fading];
                    done += 1;
                }
            }
            Ok(done)
        })
    }

    /// Says what the pattern is, as the command line's JSON and in words.
    fn identify(&self, py: Python<'_>, max_generations: Option<u64>) -> PyResult<(String, String)> {
        self.read(py, move |world, stop| {
            let dimensions = world.universe().rule().dimensions();
            let generations =
                max_generations.unwrap_or(Identifier::default_generations(dimensions));
            let mut identifier =
                Identifier::new(world.independent_copy().into_universe(), generations)?;
            while !stop.load(Ordering::Relaxed) {
                if let Some(report) = identifier.work() {
                    return Ok((serde_json::to_string(&report)?, report.in_words(dimensions)));
                }
            }
            bail!("identifying was interrupted")
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, model: ModelArguments) -> PyResult<Notices> {
        self.read(py, move |world, stop| world.save(&path, &model, stop))
    }

    fn encode(
        &self,
        py: Python<'_>,
        name: String,
        model: ModelArguments,
    ) -> PyResult<(Vec<u8>, Notices)> {
        self.read(py, move |world, stop| world.encode(&name, &model, stop))
    }

    fn pickled(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.read(py, |world, stop| world.pickled(stop))
    }

    fn link(&self, py: Python<'_>, site: Option<String>) -> PyResult<(String, Notices)> {
        self.read(py, |world, _| world.link(site))
    }

    fn picture(
        &self,
        py: Python<'_>,
        pixels: u32,
        corners: Option<[Position; 2]>,
        angles: [f32; 2],
    ) -> PyResult<Vec<u8>> {
        self.read(py, move |world, _| {
            world.picture(pixels, corners.map(between), angles)
        })
    }
}

fn between([min, max]: [Position; 2]) -> Bounds {
    Bounds { min, max }
}

/// A story with these cells at their own coordinates. A size that was not given grows to fit them.
fn place_cells(cells: impl IntoIterator<Item = Cell>, options: &Options) -> anyhow::Result<Story> {
    let draft = Draft::of_pattern(Pattern::from_cells(cells)?, None, Placement::Listed);
    Ok(draft.complete(options)?)
}
