//! The range of rules under which an object works.

use life::Rule;

use crate::Code;
use crate::object::{CycleCache, RuleRange};

fn range_in_life(code: &str) -> RuleRange {
    let cells = Code::parse(code).unwrap().cells(&Rule::LIFE).unwrap();
    let object = CycleCache::new(Rule::LIFE).object(&cells, 4).unwrap();
    RuleRange::of(&Rule::LIFE, &object.cycle).unwrap()
}

/// The expected range is the one quoted from David Eppstein's database of gliders.
#[test]
fn the_glider_has_its_published_range() {
    let glider = range_in_life("xq4_153");
    assert_eq!(glider.least(), Rule::LIFE);
    assert_eq!(glider.most(), "B3678/S0235678".parse().unwrap());
    assert!(glider.contains(&"B36/S23".parse().unwrap()));
    assert!(!glider.contains(&"B34/S23".parse().unwrap()));
    assert!(!glider.contains(&"B3/S23/C3".parse().unwrap()));
    assert!(glider.overlaps(&range_in_life("xs4_33")));
}
