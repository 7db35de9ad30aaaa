//! Canonical forms, which are equal for copies of an object at any place, phase, rotation or reflection.

use std::collections::BTreeMap;
use std::sync::Arc;

use life::Rule;
use rustc_hash::FxHashMap;

use crate::Identity;
use crate::object::{CellList, Cycle, Symmetries};

/// The canonical form of one kind of object.
#[derive(Debug, PartialEq, Eq)]
pub struct CanonicalForm {
    pub cells: CellList,
    /// The shift is given in the orientation of `cells`.
    pub identity: Identity,
    pub code: String,
}

/// Caches canonical forms, since finding one takes longer than running a soup.
pub struct FormCache {
    symmetries: Symmetries,
    /// Forms by the address of their cycle. Holding the cycle keeps the address from being reused.
    of_cycle: FxHashMap<usize, (Arc<Cycle>, Arc<CanonicalForm>)>,
    of_cells: BTreeMap<CellList, Arc<CanonicalForm>>,
}

impl FormCache {
    const MAX_CYCLES: usize = 50_000;

    pub fn new(rule: &Rule) -> Self {
        Self {
            symmetries: Symmetries::of(rule),
            of_cycle: FxHashMap::default(),
            of_cells: BTreeMap::new(),
        }
    }

    pub fn of(&mut self, cycle: &Arc<Cycle>) -> Arc<CanonicalForm> {
        let address = Arc::as_ptr(cycle).addr();
        if let Some((_, form)) = self.of_cycle.get(&address) {
            return form.clone();
        }
        if self.of_cycle.len() == Self::MAX_CYCLES {
            self.of_cycle.clear();
            self.of_cells.clear();
        }
        let (cells, shift) = self.symmetries.canonical(cycle);
        let form = self.of_cells.entry(cells).or_insert_with_key(|cells| {
            Arc::new(CanonicalForm {
                cells: cells.clone(),
                identity: Identity::repeating(cycle.phases.len() as u64, shift),
                code: self.symmetries.code(cycle),
            })
        });
        self.of_cycle.insert(address, (cycle.clone(), form.clone()));
        form.clone()
    }
}
