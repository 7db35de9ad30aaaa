//! The everyday names of objects.

use life::Rule;

use crate::object::names::NAMES;
use crate::object::{Code, CycleCache, Symmetries};

#[test]
fn every_code_is_the_one_that_its_object_gets() {
    let symmetries = Symmetries::of(&Rule::LIFE);
    for [code, ..] in NAMES {
        let cells = Code::parse(code).unwrap().cells(&Rule::LIFE).unwrap();
        let object = CycleCache::new(Rule::LIFE).object(&cells, 15).unwrap();
        assert_eq!(symmetries.code(&object.cycle), code);
    }
}
