//! Caches a volume's pages between pictures, so that only the changed pages are packed and uploaded again.

use std::sync::Arc;

use life::{ChunkKey, InstructionSet, Revision};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::page::{Page, Plane, Texels};
use crate::picture::source::{ChunkPair, PictureSource};

/// With fewer layers than this, waking other threads costs more than it saves.
const MIN_PARALLEL_LAYERS: usize = 2048;

#[derive(Default)]
struct CachedPage {
    page: Option<Page>,
    /// The chunk's revisions that are known to give this page. A still chunk alternates between two revisions.
    revisions: [Option<Revision>; 2],
    /// The previous texels, kept for reuse, since fresh memory would cost as much as the packing does.
    spare: Option<Arc<Texels>>,
}

impl CachedPage {
    fn refresh(&mut self, chunk: &ChunkPair, planes: &[Plane], instruction_set: InstructionSet) {
        // A revision identifies only a plain page, since tones and motion do not follow from the chunk alone.
        let is_plain = planes
            .iter()
            .all(|plane| matches!(plane, Plane::Countdown(_)));
        let revision = is_plain.then_some(chunk.now.revision);
        if is_plain && self.revisions.contains(&revision) {
            return;
        }
        let spare = self.spare.take().and_then(Arc::into_inner);
        let new = Page::of(chunk, planes, spare.unwrap_or_default(), instruction_set);
        let old = self.page.take();
        let is_same = match (&old, &new) {
            (Some(old), Some(new)) => old.texels == new.texels && old.bounds == new.bounds,
            (old, new) => old.is_none() && new.is_none(),
        };
        self.revisions = [revision, self.revisions[0].filter(|_| is_same)];
        if is_same {
            self.page = old;
            return;
        }
        let slot = old.as_ref().and_then(|old| old.slot);
        self.page = new.map(|page| Page { slot, ..page });
        self.spare = old.map(|old| old.texels).filter(|_| self.page.is_some());
    }
}

#[derive(Default)]
pub(crate) struct PageCache(Vec<(ChunkKey, CachedPage)>);

impl PageCache {
    /// Updates the cache to hold exactly `chunks`. Returns the pages in slot order, with `None` for an unused slot.
    pub fn refresh(
        &mut self,
        source: PictureSource,
        chunks: &[ChunkPair],
    ) -> Vec<Option<Arc<Texels>>> {
        let mut earlier: FxHashMap<_, _> = self.0.drain(..).collect();
        let keys = chunks.iter().map(|chunk| chunk.now.key);
        self.0
            .extend(keys.map(|key| (key, earlier.remove(&key).unwrap_or_default())));
        drop(earlier);

        let planes = Plane::all_for(source);
        let world = source.now.planes;
        let refresh = |((_, cached), chunk): (&mut (_, CachedPage), _)| {
            cached.refresh(chunk, &planes, world.instruction_set)
        };
        if chunks.len() * world.layout.layers() >= MIN_PARALLEL_LAYERS
            && rayon::current_num_threads() > 1
        {
            self.0.par_iter_mut().zip(chunks).for_each(refresh);
        } else {
            self.0.iter_mut().zip(chunks).for_each(refresh);
        }
        self.fill_slots()
    }

    fn fill_slots(&mut self) -> Vec<Option<Arc<Texels>>> {
        // The atlas is never larger than it would be with a page for every chunk.
        let mut slots = vec![None; self.0.len()];
        let mut unplaced = Vec::new();
        for page in self
            .0
            .iter_mut()
            .filter_map(|(_, cached)| cached.page.as_mut())
        {
            match page.slot.and_then(|slot| slots.get_mut(slot)) {
                Some(slot) => *slot = Some(page.texels.clone()),
                None => unplaced.push(page),
            }
        }
        let free = slots
            .iter_mut()
            .enumerate()
            .filter(|(_, slot)| slot.is_none());
        for (page, (index, slot)) in unplaced.into_iter().zip(free) {
            page.slot = Some(index);
            *slot = Some(page.texels.clone());
        }
        while slots.pop_if(|slot| slot.is_none()).is_some() {}
        slots
    }

    pub fn filled(&self) -> impl Iterator<Item = (ChunkKey, &Page)> {
        self.0
            .iter()
            .filter_map(|(key, cached)| Some((*key, cached.page.as_ref()?)))
    }
}
