//! Keeps the rare large parts of range rules for the life of the program, so that a rule can be `Copy`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

#[cfg(test)]
thread_local! {
    /// How many values this thread has interned, and so leaked.
    pub(crate) static INTERNED_COUNT: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A set of values that are never freed. Equal values share one copy.
pub(super) struct Interner<T: ?Sized + 'static>(Mutex<BTreeSet<&'static T>>);

impl<T: ?Sized + Ord> Interner<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    pub fn intern(&self, value: Box<T>) -> &'static T {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        values.get(&*value).copied().unwrap_or_else(|| {
            #[cfg(test)]
            INTERNED_COUNT.set(INTERNED_COUNT.get() + 1);
            let kept: &T = Box::leak(value);
            values.insert(kept);
            kept
        })
    }
}
