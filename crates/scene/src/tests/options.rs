//! Options and defaults, and the worlds that they describe.

use life::testing::live_cells;
use life::{Dimensions, Edges, Rule, Soup, SoupExtent, Topology};

use super::scene;
use crate::testing::options;
use crate::{Draft, Placement, WorldOption};

#[test]
fn options_and_defaults_make_the_world_that_they_describe() {
    for (flags, rule, topology) in [
        ("", "4/4/5/M", "60x60x60, wrapping"),
        (
            "size=64x32x16 edges=dead",
            "4/4/5/M",
            "64x32x16, dead edges",
        ),
        ("dimensions=2", "B3/S23", "infinite"),
        ("size=200x100", "B3/S23", "200x100, wrapping"),
        ("rule=/2/3", "/2/3/M", "60x60x60, wrapping"),
        ("rule=/2/3 size=9x8", "/2/3", "9x8, wrapping"),
        (
            "rule=23/3 dimensions=3 edges=infinite",
            "23/3/2/M",
            "infinite",
        ),
        ("rule=B3/S23 edges=dead", "B3/S23", "256x256, dead edges"),
        ("rule=B3/S23:p0,68", "B3/S23", "∞x68, dead edges"),
        ("rule=B3/S23:T10", "B3/S23", "10x10, wrapping"),
        ("rule=B3/S23:k10*,8", "B3/S23", "10x8, Klein bottle"),
        ("rule=B3/S23:S10 edges=wrap", "B3/S23", "10x10, wrapping"),
        ("rule=R1/T3/C3/NM", "R1/T3/C3/NM", "256x256, wrapping"),
        ("rule=B3/S23:T0,0", "B3/S23", "infinite"),
        (
            "rule=B3/S23:T10 size=30 edges=dead",
            "B3/S23",
            "30x30, dead edges",
        ),
        ("rule=4/4/5 soup=100", "4/4/5/M", "120x120x120, wrapping"),
    ] {
        let scene = scene(flags).unwrap();
        assert_eq!(scene.rule.to_string().as_str(), rule, "{flags}");
        assert_eq!(scene.topology.to_string().as_str(), topology, "{flags}");
    }
    let usual = Soup {
        extent: SoupExtent::Side(20),
        density: 0.25,
        seed: 1,
    };
    assert_eq!(scene("rule=4/4/5").unwrap().soup(), Some(usual.into()));
}

#[test]
fn contradictions_are_refused() {
    for (flags, says) in [
        ("size=10 edges=infinite", "has no size"),
        ("size=10x10 dimensions=3", "the size is 2D"),
        ("size=10 soup=11", "does not fit"),
        ("rule=B3/S23:K10*,10*", "a * too many"),
        ("rule=B3/S23:K10*,10+1", "only its twisted edges"),
        ("rule=B3/S23:T30+7,20+1", "both pairs"),
        ("rule=B3/S23:C0,20", "an infinite side"),
        ("rule=B3/S23:S10,12", "must be square"),
        ("rule=B3/S23:Tx", "width and a height"),
    ] {
        assert!(
            scene(flags).unwrap_err().to_string().contains(says),
            "{flags}"
        );
    }
}

#[test]
fn a_rule_valid_both_ways_shows_both_spellings() {
    let options = options("rule=/2/3");
    let notices = Draft::for_options(&options)
        .complete(&options)
        .unwrap()
        .notices;
    assert!(notices[0].contains("/2/3/M"), "{notices:?}");
    assert!(notices[0].contains("B2/S/C3"), "{notices:?}");
    assert_eq!("B2/S/C3".parse(), Rule::parse("/2/3", Dimensions::Two));
}

#[test]
fn a_pattern_too_big_for_a_default_size_gets_a_world_that_fits() {
    let complete = |far: i64, flags: &str| {
        let draft = Draft::of_pattern(
            live_cells([[0, 0, 1], [far, 0, 0]]),
            Some(Dimensions::Three),
            Placement::Fixed,
        );
        draft
            .complete(&options(flags))
            .map(|story| story.record.scene.topology)
    };
    assert_eq!(
        complete(100, "").unwrap(),
        Topology::new(Dimensions::Three, [222, 60, 60], Edges::Wrap)
    );
    assert_eq!(
        complete(8_000_000_000_000, "").unwrap(),
        Topology::infinite(Dimensions::Three)
    );
    assert!(
        complete(100, "size=60")
            .unwrap_err()
            .to_string()
            .contains("x from 0 to 100")
    );
}

#[test]
fn a_bad_option_is_refused_with_its_text() {
    for (name, text, says) in [
        ("dimensions", "4", "2 or 3"),
        ("size", "0x4", "sides from 1 to"),
        ("edges", "round", "wrap, dead or infinite"),
        ("soup", "wide", "a side of 1 or more"),
        ("density", "25", "from 0 to 1"),
        ("seed", "-1", "a whole number"),
        ("symmetry", "D4", "mirror"),
        ("table", "grid", "a list or a matrix"),
    ] {
        let message = WorldOption::parse(name, text).unwrap_err().to_string();
        assert!(message.contains(says), "{message}");
        assert!(message.contains(text), "{message}");
    }
    assert!(WorldOption::parse("colour", "red").is_err());
}

#[test]
fn a_flat_patterns_rule_that_could_be_meant_another_way_gets_a_notice() {
    let notices = |flags| {
        let flat = Draft::of_pattern(
            live_cells([[0; 3]]),
            Some(Dimensions::Two),
            Placement::Fixed,
        );
        flat.complete(&options(flags)).unwrap().notices.join(" ")
    };
    assert!(notices("rule=3/4/6").ends_with("read as 2D, B4/S3/C6; for 3D write 3/4/6/M."));
    assert!(notices("rule=23/3 dimensions=3").ends_with("in each digit, write 2-3/3/2/M."));
    for sure in [
        "rule=/2/3",
        "rule=3/4/6 dimensions=2",
        "rule=B3/S23 dimensions=3",
    ] {
        assert_eq!(notices(sure), "");
    }
}
