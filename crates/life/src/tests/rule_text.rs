//! Parsing and printing rules of every family.

use proptest::prelude::*;

use crate::Dimensions::{Three, Two};
use crate::rule::names;
use crate::testing::{any_rule, any_rule_of_other_family, seeded};
use crate::{Family, PRESET_FILES, Rule, Table};

#[test]
fn every_spelling_is_read_and_written_back() {
    for (text, dimensions, written) in [
        ("4/4/5", Three, "4/4/5/M"),
        (" 4 , 6 .. 8 / 4 / 5 / m ", Three, "4,6-8/4/5/M"),
        ("4 6–8/4/5", Three, "4,6-8/4/5/M"),
        ("/2/3", Three, "/2/3/M"),
        ("//2", Three, "//2/M"),
        ("4/4/5/", Three, "4/4/5/M"),
        ("0-6/1,3/2/N", Three, "0-6/1,3/2/N"),
        ("1/1/256/vn", Three, "1/1/256/N"),
        ("1/1/2/V", Three, "1/1/2/N"),
        ("1/1/2/F", Three, "1/1/2/N"),
        ("12/12/2/E", Three, "12/12/2/E"),
        ("8/8/2/c", Three, "8/8/2/C"),
        ("3/3/2/H", Three, "3/3/2/H"),
        ("4,5/5", Three, "4-5/5/2/M"),
        ("3D5..7/6", Three, "5-7/6/2/M"),
        ("3d3/3h", Three, "3/3/2/H"),
        ("3D/1F", Three, "/1/2/N"),
        ("3D4/C", Three, "4//2/C"),
        ("3D2/3E", Three, "2/3/2/E"),
        ("B5/S4,5", Three, "4-5/5/2/M"),
        ("B6-8/S4-7/C10", Three, "4-7/6-8/10/M"),
        ("Life 4555", Three, "4-5/5/2/M"),
        ("life5766", Three, "5-7/6/2/M"),
        ("4,5,5,5", Three, "4-5/5/2/M"),
        ("5 7 6 6", Three, "5-7/6/2/M"),
        ("(5, 7, 6, 6)", Three, "5-7/6/2/M"),
        ("Life [10 21 10 21]", Three, "10-21/10-21/2/M"),
        ("R = (4555)", Three, "4-5/5/2/M"),
        ("B6/S567/M", Three, "5-7/6/2/M"),
        ("5,34,45,34,58", Two, "R5,C0,M1,S34..58,B34..45,NM"),
        ("r5b34t45s34t58", Two, "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r2b7t8s7t10", Two, "R2,C4,M1,S7..10,B7..8,NM"),
        ("r2b0000c0s8001e0z", Two, "R2,C0,S0,6-9,24,B7-8"),
        ("B3/S23", Two, "B3/S23"),
        ("23/3", Two, "B3/S23"),
        ("s23/b3", Two, "B3/S23"),
        ("B3S23", Two, "B3/S23"),
        ("B3/23", Two, "B3/S23"),
        ("3/S23", Two, "B3/S23"),
        ("B33/S322", Two, "B3/S23"),
        ("Life", Two, "B3/S23"),
        ("/2", Two, "B2/S"),
        ("B234", Two, "B234/S"),
        ("345/2/4", Two, "345/2/4"),
        ("03/2/4", Two, "03/2/4"),
        ("B2/S345/4", Two, "345/2/4"),
        ("S345/B2/4", Two, "345/2/4"),
        ("B2/S345/C4", Two, "345/2/4"),
        ("B2/S345/G4", Two, "345/2/4"),
        ("g4b2s345", Two, "345/2/4"),
        ("/2/3V", Two, "/2/3V"),
        ("b2/s34h", Two, "B2/S34H"),
        ("4555", Three, "4-5/5/2/M"),
        ("445", Three, "4/4/5/M"),
        ("4/4/5/Moore", Three, "4/4/5/M"),
        ("0-6/1,3/2/von Neumann", Three, "0-6/1,3/2/N"),
        ("4_4_5_von_Neumann", Three, "4/4/5/N"),
        ("2/2/2/corners", Three, "2/2/2/C"),
        ("coral", Three, "5-8/6-7,9,12/4/M"),
        ("B3/S23/Moore", Two, "B3/S23"),
        ("B2/S3/von Neumann", Two, "B2/S3V"),
        ("B3_S23", Two, "B3/S23"),
        ("HighLife", Two, "B36/S23"),
        ("Day & Night", Two, "B3678/S34678"),
        ("DayAndNight", Two, "B3678/S34678"),
        ("seeds", Two, "B2/S"),
        ("Brian’s Brain", Two, "/2/3"),
        ("Life without Death", Two, "B3/S012345678"),
        ("LifeHistory", Two, "B3/S23"),
        ("B36/S23History", Two, "B36/S23"),
        ("highlifehistory", Two, "B36/S23"),
    ] {
        let rule: Rule = text.parse().unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(rule.dimensions(), dimensions, "{text}");
        assert_eq!(rule.to_string().as_str(), written, "{text}");
    }
}

#[test]
fn known_dimensions_overrule_the_spelling() {
    assert_eq!(Rule::parse("23/3", Three).unwrap().to_string(), "23/3/2/M");
    assert_eq!(Rule::parse("23/3/2", Two).unwrap(), Rule::LIFE);
    let error = Rule::parse("45/5/2", Three).unwrap_err();
    assert_eq!(
        error.problem(),
        "\"45\" is not a neighbour count: use 0 to 26 (it would be a valid 2D rule)"
    );
}

#[test]
fn in_3d_digits_that_run_together_are_single_counts_unless_they_could_be_one() {
    for (text, written) in [
        ("B6/S567", "5-7/6/2/M"),
        ("S45/B5", "4-5/5/2/M"),
        ("b5s059", "0,5,9/5/2/M"),
        ("B36/S12", "1-2/3,6/2/M"),
        ("B45/S5,12", "5,12/4-5/2/M"),
        ("B13/S0-6/N", "0-6/1,3/2/N"),
        ("B2/S345/C4", "3-5/2/4/M"),
        ("567/6", "5-7/6/2/M"),
        ("B3/S23", "2-3/3/2/M"),
        ("Life", "2-3/3/2/M"),
        ("Seeds", "/2/2/M"),
        ("B4/S11", "11/4/2/M"),
        ("B14/S13-26", "13-26/14/2/M"),
        ("3D23/3", "23/3/2/M"),
    ] {
        assert_eq!(
            Rule::parse(text, Three).unwrap().to_string(),
            written,
            "{text}"
        );
    }
    for (text, two, one) in [
        ("B4/S14", "B4/S1,4", "14/4/2"),
        ("B3,6/S23", "B3,6/S2,3", "23/3,6/2"),
        ("B12/S4/C5/E", "4/1-2/5/E", "4/12/5/E"),
    ] {
        let error = Rule::parse(text, Three).unwrap_err();
        let advice = format!("for two, write {two}, and for one, write {one}");
        assert!(error.problem().contains(&advice), "{error}");
        assert_eq!(Rule::parse_stored(text, Three), Rule::parse(one, Three));
        assert_ne!(
            Rule::parse(two, Three).unwrap(),
            Rule::parse(one, Three).unwrap()
        );
    }
    for text in ["B4/S5678910", "B4/S1314", "44/5", "3D45/5"] {
        assert!(Rule::parse(text, Three).is_err(), "{text}");
    }
}

#[test]
fn an_error_points_at_the_bad_part_and_says_what_is_allowed() {
    for (text, part, says) in [
        ("", "", "try 4/4/5"),
        ("4", "", "birth counts are missing"),
        ("4/29/5", "29", "0 to 26"),
        (
            "4, 99999999999999999999/4/5",
            "99999999999999999999",
            "0 to 26",
        ),
        ("7/1/2/N", "7", "0 to 6"),
        ("8-6/4/5", "8-6", "write 6-8"),
        ("4-/4/5", "4-", "lacks a number"),
        ("4,,5/4/5", "4,,5", "lacks a number"),
        ("4/4/1", "1", "2 to 256"),
        ("4/4/257", "257", "2 to 256"),
        ("4/4/5/Q", "Q", "M (26 cells)"),
        ("4/4/5/6", "6", "part too many"),
        ("4/é/5", "é", "numbers, commas and ranges"),
        ("B3/S29x", "x", "may end in V or H"),
        ("B9/S99", "9", "0 to 8"),
        ("B9/S23", "9", "0 to 8"),
        ("B35/S23V", "5", "0 to 4"),
        ("B3/B4", "B4", "repeats"),
        ("Life 45", "Life 45", "four numbers"),
        ("5455", "5455", "four numbers"),
        ("4,5,5,27", "4,5,5,27", "up to 26"),
        ("r2b9t7s4t6", "9t7", "runs backwards"),
        ("r2b00s00", "00", "6 hexadecimal digits"),
        ("/2/3History", "History", "two states"),
        ("B39/S23History", "9", "0 to 8"),
        ("HighLfe", "HighLfe", "The nearest name is \"HighLife\""),
        ("B2q/S12", "2q", "the letters of 2 are aceikn"),
        ("W111", "111", "is odd"),
        ("R501,C2,S1,B1", "501", "1 to 500"),
        ("R2,C2,S9-6,B7", "9-6", "runs backwards"),
        ("R2,C2,S25,B7", "25", "0 to 24"),
        ("R2,C2,S5,B7,NZ", "Z", "one of M N C"),
        ("R2,C2,S5,B7,NW123", "W123", "25 or 50"),
        ("R21,C2,S5,B7,Ncube", "21", "1 to 20"),
        ("R1/T9/C4/NM", "9", "1 to 8"),
        ("banana", "banana", "such as 4/4/5 or B3/S23"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(&text[error.span()], part, "{error}");
        assert!(error.problem().contains(says), "{error}");
    }
}

#[test]
fn other_families_are_refused_by_name() {
    for (text, family) in [
        ("JvN29", "von Neumann"),
        ("Nobili32", "von Neumann"),
        ("B3/S23Investigator", "Investigator"),
        ("LifeSuper", "Super"),
        ("BusyBoxes", "Busy Boxes"),
        ("B2o/S2mH", "hexagonal rule with the letters"),
        ("b2-ps34h", "hexagonal rule with the letters"),
    ] {
        for error in [
            text.parse::<Rule>().unwrap_err(),
            Rule::parse(text, Two).unwrap_err(),
        ] {
            assert!(error.problem().contains(family), "{error}");
        }
    }
}

#[test]
fn every_name_gives_its_rule_in_its_own_dimensions() {
    let presets = PRESET_FILES.len();
    assert_eq!(names::all()[presets].name, "2x2", "a preset was not read");
    for named in names::all() {
        let spelled = Rule::parse(&named.rule, named.dimensions).unwrap();
        assert_eq!(Rule::parse(&named.name, named.dimensions), Ok(spelled));
        if let (Family::Totalistic(flat), Two) = (spelled.family(), named.dimensions) {
            let solid = Rule::parse(&flat.labelled_rulestring(), Three);
            assert_eq!(solid, Ok(flat.in_3d().into()), "{}", named.name);
        }
    }
    let error = Rule::parse("Bosco", Three).unwrap_err();
    assert!(error.problem().contains("name of a 2D rule"), "{error}");
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn what_is_written_reads_back(rule in prop_oneof![any_rule(Two), any_rule(Three)]) {
        prop_assert_eq!(Rule::parse(&rule.to_string(), rule.dimensions()), Ok(rule));
        prop_assert_eq!(Rule::parse_stored(&rule.to_string(), rule.dimensions()), Ok(rule));
        if let Family::Totalistic(totalistic) = rule.family() && let Some(golly) = totalistic.golly_3d_rulestring().filter(|_| rule.dimensions() == Three) {
            prop_assert_eq!(golly.parse(), Ok(rule));
        }
    }

    #[test]
    fn any_text_of_another_family_gives_a_rule_that_reads_back_or_a_usable_span(
        text in "(R[0-3](,C[0-3](,M[01])?,S[0-9,.-]{0,5},B[0-9,.-]{0,5}(,N[M@WGL3é][0-9a-f,]{0,9})?|/T[0-9]/C[0-4](/N[MN])?(/GH)?)|[bs]?[0-9acqé-]{0,4}/[bs]?[0-9acq-]{0,4}(/[0-4])?|MAP[A-Z/é=]{5,9}|(g[0-4])?r[0-3]b[0-9aft]{0,7}s[0-9aft]{0,7}z?)"
    ) {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(Rule::parse(&rule.to_string(), rule.dimensions()), Ok(rule)),
            Err(error) => prop_assert!(text.get(error.span()).is_some()),
        }
    }

    #[test]
    fn any_text_gives_a_rule_or_a_usable_span(text in "[0-9bBsScCgvhmd3life/_,. é–-]{0,12}") {
        if let Err(error) = text.parse::<Rule>() {
            prop_assert!(text.get(error.span()).is_some());
            prop_assert!(error.pointer().is_some());
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_family_reads_back_by_its_spelling_alone(rule in any_rule_of_other_family()) {
        match rule.custom_table() {
            Some(table) => prop_assert_eq!(Table::read(table.text()), Ok(table)),
            None => prop_assert_eq!(rule.to_string().parse(), Ok(rule)),
        }
    }
}
