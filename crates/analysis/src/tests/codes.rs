//! Spelling and parsing the codes of objects.

use life::{Cell, Rule};
use proptest::prelude::*;

use crate::catalogue;
use crate::object::code::{CodeError, MAX_LENGTH, spell};
use crate::object::{CellList, Code, CycleCache, Symmetries, sorted};

proptest! {
    #![proptest_config(life::testing::seeded(64))]

    #[test]
    fn any_cells_come_back_from_their_spelling(
        states in prop::collection::btree_map([0..100i64, 0..12i64, 0..4i64], 1..=255u8, 1..30),
    ) {
        for rule in ["4/4/256", "B2/S/C256"] {
            let rule: Rule = rule.parse().unwrap();
            let cells = sorted(states.iter().map(|(&position, &state)| Cell { position, state }));
            let code = Code::parse(&format!("xp2{}", spell(&rule, &cells))).unwrap();
            prop_assert_eq!(code.cells(&rule).unwrap(), cells);
        }
    }
}

#[test]
fn layers_and_states_are_spelled_as_documented() {
    let rule: Rule = "4/4/5".parse().unwrap();
    let cells = Code::parse("xp2_1--w2_z1--w2").unwrap().cells(&rule);
    let expected = [([0, 0, 0], 1), ([0, 5, 0], 2), ([2, 1, 2], 3)];
    let expected = expected.map(|(position, state)| Cell { position, state });
    assert_eq!(cells.unwrap(), expected);
}

#[test]
fn every_phase_turn_and_reflection_has_one_code() {
    for entry in catalogue::entries().iter().step_by(150) {
        let symmetries = Symmetries::of(&entry.rule);
        let mut cycles = CycleCache::new(entry.rule);
        let cells: CellList = entry.pattern().cells().collect();
        let cycle = cycles.object(&cells, 1000).unwrap().cycle;
        let images = symmetries.images(cycle.phases.last().unwrap(), [0; 3]);
        let images: Vec<_> = images.collect();
        assert_eq!(images.len(), 48);
        for (image, _) in images {
            let object = cycles.object(&image, 1000).unwrap();
            assert_eq!(symmetries.code(&object.cycle), entry.code);
        }
    }
}

#[test]
fn bad_codes_say_what_is_wrong() {
    let too_long = format!("xs1_{}", "1".repeat(MAX_LENGTH));
    for (text, error) in [
        ("153", CodeError::NoPrefix),
        ("xq_153", CodeError::NoPrefix),
        ("é4_153", CodeError::NoPrefix),
        ("xq4_15!", CodeError::Stray('!')),
        ("xq4_15y", CodeError::UnfinishedGap),
        ("xs0_0", CodeError::Empty),
        ("xs1_1_1_1_1_1_1_1_1_1_1_1", CodeError::TooLong),
        (&too_long, CodeError::TooLong),
    ] {
        assert_eq!(Code::parse(text).err(), Some(error));
    }
    let fading = Code::parse("xq1_3_03").unwrap().cells(&Rule::LIFE);
    assert_eq!(fading, Err(CodeError::NoSuchState(Rule::LIFE)));
}
