//! Whether any of some moving boxes ever comes near any of some others.

/// The span on each axis.
pub type Envelope = [[f64; 2]; 3];

/// Boxes within boxes, so that whole crowds are cleared at once.
pub struct Crowd {
    hull: Envelope,
    halves: Option<Box<[Crowd; 2]>>,
}

impl Crowd {
    pub fn new(envelopes: &mut [Envelope]) -> Self {
        let hull = std::array::from_fn(|axis| {
            let spans = envelopes.iter().map(|envelope| envelope[axis]);
            let nothing = [f64::INFINITY, f64::NEG_INFINITY];
            spans.fold(nothing, |[low, high], [from, to]| {
                [low.min(from), high.max(to)]
            })
        });
        let mut crowd = Self { hull, halves: None };
        if envelopes.len() > 1 {
            let axis = crowd.longest_axis();
            let middle = envelopes.len() / 2;
            envelopes.select_nth_unstable_by(middle, |a, b| a[axis][0].total_cmp(&b[axis][0]));
            let (low, high) = envelopes.split_at_mut(middle);
            crowd.halves = Some(Box::new([Self::new(low), Self::new(high)]));
        }
        crowd
    }

    fn side(&self, axis: usize) -> f64 {
        self.hull[axis][1] - self.hull[axis][0]
    }

    fn longest_axis(&self) -> usize {
        (0..3)
            .max_by(|&a, &b| self.side(a).total_cmp(&self.side(b)))
            .unwrap_or(0)
    }

    /// Whether any of it, moving at `velocity`, ever comes within `reach` of any of `other`.
    pub fn will_meet(&self, other: &Self, velocity: [f64; 3], reach: i64) -> bool {
        if !boxes_meet(&self.hull, &other.hull, velocity, reach) {
            return false;
        }
        let is_larger = self.side(self.longest_axis()) > other.side(other.longest_axis());
        match (&self.halves, &other.halves) {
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

fn boxes_meet(a: &Envelope, b: &Envelope, velocity: [f64; 3], reach: i64) -> bool {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_crowd() -> impl Strategy<Value = Vec<Envelope>> {
        let span = || (-90.0..90.0, 0.0..4.0).prop_map(|(low, side): (f64, f64)| [low, low + side]);
        prop::collection::vec([span(), span(), span()], 1..30)
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn crowds_meet_exactly_when_some_pair_does(
            mut ours in any_crowd(),
            mut theirs in any_crowd(),
            steps in [-2i8..3, -2i8..3, -2i8..3],
        ) {
            let velocity = steps.map(|cells| f64::from(cells) / 4.0);
            let by_pairs = ours.iter().any(|a| theirs.iter().any(|b| boxes_meet(a, b, velocity, 2)));
            let by_crowds = Crowd::new(&mut ours).will_meet(&Crowd::new(&mut theirs), velocity, 2);
            prop_assert_eq!(by_crowds, by_pairs);
        }
    }
}
