//! Tests of whether moving bounding boxes ever come near each other.

use std::cell::OnceCell;

use life::DisjointSets;

/// A bounding box, as its lowest and highest coordinate on each axis.
pub type Envelope = [[f64; 2]; 3];

/// A bounding volume hierarchy, built lazily, so that one test can rule out many boxes.
pub struct BoxTree {
    hull: Envelope,
    envelopes: Vec<Envelope>,
    halves: OnceCell<Box<[BoxTree; 2]>>,
}

impl BoxTree {
    pub fn new(envelopes: Vec<Envelope>) -> Self {
        let hull = std::array::from_fn(|axis| {
            let spans = envelopes.iter().map(|envelope| envelope[axis]);
            let nothing = [f64::INFINITY, f64::NEG_INFINITY];
            spans.fold(nothing, |[low, high], [from, to]| {
                [low.min(from), high.max(to)]
            })
        });
        Self {
            hull,
            envelopes,
            halves: OnceCell::new(),
        }
    }

    fn halves(&self) -> Option<&[Self; 2]> {
        let halve = || {
            let axis = self.longest_axis();
            let mut low = self.envelopes.clone();
            let middle = low.len() / 2;
            low.select_nth_unstable_by(middle, |a, b| a[axis][0].total_cmp(&b[axis][0]));
            let high = low.split_off(middle);
            Box::new([low, high].map(Self::new))
        };
        (self.envelopes.len() > 1).then(|| &**self.halves.get_or_init(halve))
    }

    fn side(&self, axis: usize) -> f64 {
        self.hull[axis][1] - self.hull[axis][0]
    }

    fn longest_axis(&self) -> usize {
        (0..3)
            .max_by(|&a, &b| self.side(a).total_cmp(&self.side(b)))
            .unwrap_or(0)
    }

    /// Whether any of these boxes, moving at `velocity`, ever comes within `reach` of any box of `other`.
    pub fn will_meet(&self, other: &Self, velocity: [f64; 3], reach: i64) -> bool {
        if !boxes_meet(&self.hull, &other.hull, velocity, reach) {
            return false;
        }
        let is_larger = self.side(self.longest_axis()) > other.side(other.longest_axis());
        match (self.halves(), other.halves()) {
            (Some(ours), theirs) if is_larger || theirs.is_none() => ours
                .iter()
                .any(|half| half.will_meet(other, velocity, reach)),
            (_, Some(theirs)) => theirs
                .iter()
                .any(|half| self.will_meet(half, velocity, reach)),
            (_, None) => true,
        }
    }
}

/// Groups stationary boxes with those within `reach`, and returns the indices in each group of two or more.
pub fn clusters(envelopes: &[Envelope], reach: i64) -> Vec<Vec<usize>> {
    // Sweeping along the longest axis, each box is compared with few others.
    let axis = BoxTree::new(envelopes.to_vec()).longest_axis();
    let mut order: Vec<usize> = (0..envelopes.len()).collect();
    order.sort_unstable_by(|&a, &b| envelopes[a][axis][0].total_cmp(&envelopes[b][axis][0]));
    let mut sets = DisjointSets::new(envelopes.len());
    for (place, &index) in order.iter().enumerate() {
        let end = envelopes[index][axis][1] + reach as f64 + 1.0;
        let later = order[place + 1..].iter();
        for &other in later.take_while(|&&other| envelopes[other][axis][0] < end) {
            if boxes_meet(&envelopes[index], &envelopes[other], [0.0; 3], reach) {
                sets.join(index, other);
            }
        }
    }
    let mut by_root: Vec<_> = (0..envelopes.len()).map(|it| (sets.root(it), it)).collect();
    by_root.sort_unstable();
    let groups = by_root.chunk_by(|a, b| a.0 == b.0);
    groups
        .filter(|group| group.len() > 1)
        .map(|group| group.iter().map(|&(_, index)| index).collect())
        .collect()
}

pub fn boxes_meet(a: &Envelope, b: &Envelope, velocity: [f64; 3], reach: i64) -> bool {
    let mut from = 0f64;
    let mut until = f64::INFINITY;
    for axis in 0..3 {
        let reach = reach as f64 + 0.01;
        let least = b[axis][0] - a[axis][1] - reach;
        let most = b[axis][1] - a[axis][0] + reach;
        if velocity[axis] != 0.0 {
            let times = [least, most].map(|travel| travel / velocity[axis]);
            from = from.max(times[0].min(times[1]));
            until = until.min(times[0].max(times[1]));
        } else if least > 0.0 || most < 0.0 {
            return false;
        }
    }
    from <= until
}

/// A box that moves in a straight line for ever.
#[derive(Clone, Copy)]
pub struct Track {
    pub start: Envelope,
    pub velocity: [f64; 3],
}

impl Track {
    pub fn meets(&self, box_tree: &BoxTree, reach: i64) -> bool {
        BoxTree::new(vec![self.start]).will_meet(box_tree, self.velocity, reach)
    }

    /// Whether this box ever comes within `reach` of a place that `other` has passed.
    /// `other` set out `head_start` generations earlier, which may be infinitely many.
    pub fn crosses(&self, other: &Self, head_start: f64, reach: i64) -> bool {
        let reach = reach as f64 + 0.01;
        // Each `[a, b, c]` is the constraint `a x + b y <= c`, where `x` is this track's time and `y` is the other's.
        let mut limits = vec![[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]];
        if head_start.is_finite() {
            limits.push([-1.0, 1.0, head_start]);
        }
        for axis in 0..3 {
            let ours = self.velocity[axis];
            let theirs = other.velocity[axis];
            let least = other.start[axis][0] - self.start[axis][1] - reach;
            let most = other.start[axis][1] - self.start[axis][0] + reach;
            limits.push([ours, -theirs, most]);
            limits.push([-ours, theirs, -least]);
        }
        can_all_hold(&limits)
    }
}

/// Whether linear constraints have a solution.
/// Fourier-Motzkin elimination pairs each upper limit on `y` with each lower one.
fn can_all_hold(limits: &[[f64; 3]]) -> bool {
    /// The tolerance that makes parallel tracks cancel despite rounding.
    const NEARLY_ZERO: f64 = 1e-12;
    let uppers = limits.iter().filter(|[_, b, _]| *b > 0.0);
    let combined = uppers.flat_map(|upper| {
        let lowers = limits.iter().filter(|[_, b, _]| *b < 0.0);
        lowers.map(move |lower| [0, 2].map(|term| upper[term] / upper[1] - lower[term] / lower[1]))
    });
    let plain = limits.iter().filter(|[_, b, _]| *b == 0.0);
    let mut from = f64::NEG_INFINITY;
    let mut until = f64::INFINITY;
    for [a, c] in plain.map(|&[a, _, c]| [a, c]).chain(combined) {
        if a > NEARLY_ZERO {
            until = until.min(c / a);
        } else if a < -NEARLY_ZERO {
            from = from.max(c / a);
        } else if c < 0.0 {
            return false;
        }
    }
    from <= until
}
