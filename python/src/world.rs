//! A world that Python's threads can share.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lifecube::{Bounds, Cell, Order, Position};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::sync::MutexExt;

use crate::errors::exception;
use crate::scripting::{self, Flags, Refusal};
use crate::threads::{interruptibly, stepping_pool};

type Words = Vec<(String, String)>;
type Notices = Vec<String>;
type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The least memory of a world that steps on the thread pool. A smaller world's step is over before another thread has
/// woken.
const BYTES_WORTH_THREADS: u64 = 250_000;

/// How long populations are counted between chances to stop.
const COUNTING_TIME: Duration = Duration::from_millis(40);

/// A world behind a lock. A reader keeps the world as it was when the read began, so no reader holds up a step.
#[pyclass(frozen, module = "lifecube._native")]
pub struct World(Mutex<Arc<scripting::World>>);

impl From<scripting::World> for World {
    fn from(world: scripting::World) -> Self {
        Self(Mutex::new(Arc::new(world)))
    }
}

impl World {
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, Arc<scripting::World>> {
        let locked = self.0.lock_py_attached(py);
        locked.unwrap_or_else(PoisonError::into_inner)
    }

    fn now(&self, py: Python<'_>) -> Arc<scripting::World> {
        self.lock(py).clone()
    }

    /// Runs long work on a snapshot of the world, on a thread that Ctrl+C can interrupt.
    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&scripting::World, &AtomicBool) -> Result<T, Refusal> + Send + 'static,
    ) -> PyResult<T> {
        let world = self.now(py);
        interruptibly(py, move |stop| work(&world, stop))
    }

    /// Runs short work that changes the world. The lock is released before the GIL is taken again.
    fn change<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut scripting::World) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let pool = stepping_pool(py)?;
        let outcome = py.detach(|| {
            let mut locked = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            let world = Arc::make_mut(&mut locked);
            if world.universe().memory() < BYTES_WORTH_THREADS {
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
    fn empty(py: Python<'_>, flags: Words) -> PyResult<Self> {
        let world = py.detach(|| scripting::World::of_cells(&Flags(flags), std::iter::empty()));
        world.map(Self::from).map_err(exception)
    }

    /// Makes a world of these cells. `places` has three coordinates for each of the `states`.
    #[staticmethod]
    fn of_cells(
        py: Python<'_>,
        flags: Words,
        places: PyReadonlyArray1<i64>,
        states: PyReadonlyArray1<u8>,
    ) -> PyResult<Self> {
        let places: Vec<Position> = places.as_slice()?.as_chunks().0.to_vec();
        let cells = places.into_iter().zip(states.as_slice()?.to_vec());
        let cells = cells.map(|(position, state)| Cell { position, state });
        interruptibly(py, |_| scripting::World::of_cells(&Flags(flags), cells)).map(Self::from)
    }

    #[staticmethod]
    fn of_preset(py: Python<'_>, flags: Words, name: String) -> PyResult<Self> {
        interruptibly(py, move |_| {
            scripting::World::of_preset(&Flags(flags), &name)
        })
        .map(Self::from)
    }

    #[staticmethod]
    fn open(py: Python<'_>, flags: Words, source: PathBuf) -> PyResult<Self> {
        interruptibly(py, move |_| scripting::World::open(&Flags(flags), &source)).map(Self::from)
    }

    #[staticmethod]
    fn decode(py: Python<'_>, flags: Words, data: PyBackedBytes) -> PyResult<Self> {
        interruptibly(py, move |_| scripting::World::decode(&Flags(flags), &data)).map(Self::from)
    }

    fn copy(&self, py: Python<'_>) -> Self {
        let world = self.now(py);
        py.detach(|| world.independent_copy()).into()
    }

    /// The generations left to step before the world is the one that was opened, and the notices from reading it.
    fn opening(&self, py: Python<'_>) -> (u64, Notices) {
        let world = self.now(py);
        (world.generations_owed, world.notices.clone())
    }

    /// The rule's text, and its number of states.
    fn rule(&self, py: Python<'_>) -> (String, u16) {
        let world = self.now(py);
        (world.rule_text(), world.universe().rule().states())
    }

    /// The world's dimensions, sides and edges, and a description of all three.
    fn topology(&self, py: Python<'_>) -> (u8, [u32; 3], String, String) {
        let world = self.now(py);
        let topology = world.universe().topology();
        let edges = match world.is_twisted() {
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
        self.now(py).universe().generation()
    }

    fn max_memory(&self, py: Python<'_>) -> u64 {
        self.now(py).max_memory()
    }

    /// The live and fading counts as decimal text, since a count may not fit in a machine word.
    fn population(&self, py: Python<'_>) -> [String; 2] {
        let world = self.now(py);
        py.detach(|| world.population().map(|count| count.to_string()))
    }

    fn bounds(&self, py: Python<'_>) -> Option<[Position; 2]> {
        let world = self.now(py);
        let bounds = py.detach(|| world.universe().bounds())?;
        Some([bounds.min, bounds.max])
    }

    /// Adds a soup. If Ctrl+C interrupts that, the world stays as it was.
    fn sow(&self, py: Python<'_>, flags: Words) -> PyResult<()> {
        let sown = self.read(py, |world, _| {
            let mut sown = world.clone();
            sown.sow(&Flags(flags))?;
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
        let world = self.now(py);
        let states = states.as_slice_mut()?;
        let copy = || {
            world
                .universe()
                .copy_states(between(corners), Order::ZFastest, states)
        };
        py.detach(copy).map_err(exception)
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
            world.visit_cells(|position, state| {
                places.extend_from_slice(&position[..axes]);
                states.push(state);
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

    fn identify(&self, py: Python<'_>, max_generations: Option<u64>) -> PyResult<(String, String)> {
        self.read(py, move |world, stop| world.identify(max_generations, stop))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<Notices> {
        self.read(py, move |world, stop| world.save(&path, stop))
    }

    fn encode(&self, py: Python<'_>, name: String) -> PyResult<(Vec<u8>, Notices)> {
        self.read(py, move |world, stop| world.encode(&name, stop))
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
