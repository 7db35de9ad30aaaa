//! A union-find, for grouping cells that touch.

pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// The lowest item of this item's set.
    #[inline]
    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// Merges the sets of `a` and `b`, and returns whether they were separate.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
