//! The cells of one generation on the card, and what has been learnt of them.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use super::plan::Plan;
use super::survey::{self, PageSurvey};
use super::textures::Textures;
use super::transfer;
use crate::card::CardError;
use crate::engine::backend::Backend;
use crate::{Atlas, BitPlanes, BlockGrid, Bounds, Card, Layout, Population, Rule, Work};

/// How the processor could make a generation again.
#[derive(Clone)]
pub(super) struct Lineage {
    pub rule: Rule,
    pub earlier: Arc<BitPlanes>,
    pub steps: u64,
}

impl Lineage {
    /// Neither can fail: a bounded world was refused at first unless it had room to be full.
    pub fn resume(&self, planes: BitPlanes) -> Backend {
        Backend::from_planes([self.rule; 2], planes).expect("a bounded world has room")
    }

    pub fn replay(&self) -> BitPlanes {
        let mut backend = self.resume((*self.earlier).clone());
        let engine = backend.plane_engine_mut().expect("it was made from planes");
        let outcome = engine.advance(&mut 0, self.steps, Work::UNLIMITED);
        outcome.expect("a bounded world has room");
        engine.take_planes()
    }
}

#[derive(Clone)]
pub struct CardTexture {
    card: &'static Card,
    view: wgpu::TextureView,
}

impl CardTexture {
    /// `None` once another device has taken the place of its own. A device that has only skipped work can still draw it.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        (!self.card.is_replaced()).then_some(&self.view)
    }
}

pub struct Generation {
    pub(super) card: &'static Card,
    pub(super) plan: Plan,
    pub(super) textures: Textures,
    pub(super) lineage: Lineage,
    planes: OnceLock<Arc<BitPlanes>>,
    pages: OnceLock<Option<Vec<PageSurvey>>>,
}

// These keep what the public `Universe` promises. It never changes, but for being filled in.
impl UnwindSafe for Generation {}
impl RefUnwindSafe for Generation {}

impl Generation {
    pub(super) fn new(
        card: &'static Card,
        plan: Plan,
        textures: Textures,
        lineage: Lineage,
    ) -> Self {
        let planes = match lineage.steps {
            0 => OnceLock::from(lineage.earlier.clone()),
            _ => OnceLock::new(),
        };
        Self {
            card,
            plan,
            textures,
            lineage,
            planes,
            pages: OnceLock::new(),
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.plan.layout
    }

    /// The first call reads them back, which takes as long as many steps.
    pub fn planes(&self) -> &Arc<BitPlanes> {
        self.planes.get_or_init(|| {
            let limits = self.lineage.earlier.limits;
            let read = transfer::download(self.card, &self.plan, &self.textures, limits);
            Arc::new(self.reported(read).unwrap_or_else(|| self.lineage.replay()))
        })
    }

    /// The shortest one that is known.
    pub(super) fn latest_lineage(&self) -> Lineage {
        match self.planes.get() {
            Some(planes) => Lineage {
                earlier: planes.clone(),
                steps: 0,
                ..self.lineage
            },
            None => self.lineage.clone(),
        }
    }

    /// `None` if the card has failed.
    pub fn pages(&self) -> Option<&[PageSurvey]> {
        let survey = || self.reported(survey::pages(self.card, &self.plan, &self.textures));
        self.pages.get_or_init(survey).as_deref()
    }

    pub fn population(&self) -> Population {
        let Some(pages) = self.pages() else {
            return self.planes().population();
        };
        Population {
            alive: pages.iter().map(|page| page.population.alive).sum(),
            fading: pages.iter().map(|page| page.population.fading).sum(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self.pages() {
            Some(pages) => Bounds::around(pages.iter().map(|page| page.bounds)),
            None => self.planes().bounds(),
        }
    }

    /// Its one texture, unless it is split. Once no world is at this generation, a later one is written there.
    pub fn texture(&self) -> Option<(CardTexture, Atlas)> {
        let is_usable = !self.plan.is_split() && self.card.device().is_some();
        let texture = CardTexture {
            card: self.card,
            view: self.textures.parts[0].view.clone(),
        };
        is_usable.then_some((texture, self.plan.atlas))
    }

    /// The filled cells of each block, with x changing fastest. Only for a world in one texture.
    pub fn block_counts(&self, grid: &BlockGrid) -> Option<Vec<u32>> {
        self.reported(survey::blocks(self.card, &self.plan, &self.textures, grid))
    }

    fn reported<T>(&self, outcome: Result<T, CardError>) -> Option<T> {
        outcome.inspect_err(|error| self.card.report(error)).ok()
    }
}
