//! How range rules are stored.

use proptest::prelude::*;

use crate::Dimensions::Two;
use crate::rule::INTERNED_COUNT;
use crate::testing::seeded;
use crate::{CountRanges, Family, Rule, Stencil, Topology};

/// The edits are those of a rule search: reshaping, changing the states, and moving the ends of every range.
#[test]
fn a_search_among_range_rules_leaks_none_of_them() {
    let plane = Topology::infinite(Two);
    for parent in [
        "R5,C0,M1,S34..58,B34..45,NM",
        "R2,C2,S1,3,5,7,9,11,13,15,17,19,21,23,B0,2,4,6,8,10,12,14,16,18,20,22,24",
        "R20,C3,S9000-20000,30000-40000,B12000-18000,Ncube",
        "R1,C0,S5-9,B7,11,NW12a305321",
    ] {
        let Family::Range(parent) = parent.parse::<Rule>().unwrap().family() else {
            panic!("{parent} is not a range rule");
        };
        let leaked_by_parsing = INTERNED_COUNT.get();
        for step in 0..20 {
            let moved = |counts: &CountRanges| {
                let ranges = counts.iter().map(|it| it.start() + step..=it.end() + step);
                ranges.collect()
            };
            let child = parent
                .with_survival(moved(parent.survive()))
                .with_birth(moved(parent.birth()));
            let reshaped = child.with_neighbourhood(2 + step as u16 % 7, Stencil::Circle);
            for rule in [child, reshaped, child.with_states(2 + step as u16)] {
                Rule::from(rule).emulated_rules(plane);
            }
        }
        assert_eq!(INTERNED_COUNT.get(), leaked_by_parsing, "{parent}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn count_ranges_hold_their_counts_whether_inline_or_interned(
        counts in prop::collection::btree_set(prop_oneof![-40..40, -9_000_000..9_000_000], 0..40),
    ) {
        let ranges: CountRanges = counts.iter().map(|&count| count..=count).collect();
        prop_assert_eq!(Vec::from_iter(ranges.iter().flatten()), Vec::from_iter(counts));
    }
}
