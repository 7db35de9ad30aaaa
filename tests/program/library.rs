//! A program written against the released library, which must keep compiling and keep its results.

use std::error::Error;
use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use lifecube::{
    Bounds, Cell, Dimensions, Edges, FileError, Limits, Neighbourhood, Order, Pattern,
    PatternError, Population, Position, Rule, RuleError, Soup, SoupExtent, Topology, Universe,
    UniverseError,
};

#[test]
fn rules_are_read_and_explained() {
    let rule: Rule = Rule::parse("2,4/1/6/N", Dimensions::Three).unwrap();
    assert_eq!(rule.dimensions(), Dimensions::Three);
    assert_eq!(rule.neighbourhood(), Neighbourhood::Faces);
    assert_eq!(rule.states(), 6u16);
    assert!(rule.survives(4u8));
    assert!(!rule.survives(3));
    assert!(rule.is_born(1u8));
    assert!(!rule.is_born(200));
    let error: RuleError = "4/29/5".parse::<Rule>().unwrap_err();
    assert_eq!(error.span(), 2..4);
    assert!(error.problem().contains("0 to 26"));
}

#[test]
fn a_world_is_made_stepped_read_and_stored() {
    let torus = Topology::new(Dimensions::Two, [8u32, 6, 1], Edges::Wrap);
    assert_eq!(torus.dimensions(), Dimensions::Two);
    assert_eq!(torus.sides(), [8, 6, 1]);
    assert_eq!(torus.edges(), Edges::Wrap);
    assert!(torus.is_bounded());
    let mut universe = Universe::new(Rule::LIFE, torus, Limits::megabytes(1u32)).unwrap();
    let row: [Position; 3] = [[-1i64, 0, 0], [0, 0, 0], [1, 0, 0]];
    universe
        .insert(&Pattern::from_cells(row.map(Cell::alive)).unwrap())
        .unwrap();
    universe
        .step()
        .and_then(|()| universe.advance(2u64))
        .unwrap();

    let column = Bounds {
        min: [0, -1, 0],
        max: [0, 1, 0],
    };
    assert_eq!(universe.generation(), 3u64);
    assert_eq!(universe.bounds(), Some(column));
    assert_eq!(universe.state([0, 1, 0]), 1u8);
    assert!(column.contains([0; 3]));
    assert!(column.sides() == [1, 3, 1]);
    assert!(universe.memory() > 0u64);

    let mut fading = universe.with_rule("B3/S23/3".parse().unwrap()).unwrap();
    fading.step().unwrap();
    let reopened = lifecube::decode(
        &lifecube::encode(&fading, "rle").unwrap(),
        Limits::default(),
    )
    .unwrap();
    assert_eq!(reopened.rule(), fading.rule());
    assert_eq!(reopened.topology(), torus);
    assert_eq!(reopened.generation(), 4);
    let pattern = reopened.pattern().unwrap();
    let population = Population {
        alive: 3u64,
        fading: 2,
    };
    assert_eq!(pattern.population(), population);
    assert_eq!(reopened.population(), population);
    assert_eq!(population.total(), 5);
    assert_eq!(
        pattern.cells().next(),
        Some(Cell {
            position: [0, -1, 0],
            state: 2
        })
    );
    assert_eq!(pattern.bounds(), reopened.bounds());
}

#[test]
fn states_cross_in_bulk_in_any_order() {
    let block = Topology::new(Dimensions::Three, [2; 3], Edges::Dead);
    let mut universe = Universe::new("4/4/9".parse().unwrap(), block, Limits::default()).unwrap();
    let mut states = [1u8, 2, 3, 4, 5, 6, 7, 8];
    let region: Bounds = block.bounds();
    universe
        .replace_with_states(region, Order::XFastest, &states)
        .unwrap();
    assert_eq!(universe.state([0, -1, -1]), 2);
    for (order, expected) in [
        (Order::YFastest, [1, 3, 5, 7, 2, 4, 6, 8]),
        (Order::ZFastest, [1, 5, 3, 7, 2, 6, 4, 8]),
    ] {
        universe.copy_states(region, order, &mut states).unwrap();
        assert_eq!(states, expected);
    }
}

#[test]
fn refusals_are_typed() {
    let space = Topology::infinite(Dimensions::Three);
    let mut universe = Universe::new("4/4/5".parse().unwrap(), space, Limits::default()).unwrap();
    let soup = Soup {
        extent: SoupExtent::Full,
        density: 0.5f64,
        seed: 1u64,
    };
    assert_eq!(universe.sow(soup), Err(UniverseError::EndlessSoup));
    let vast = Soup {
        extent: SoupExtent::Side(100_000u32),
        ..Soup::default()
    };
    assert!(matches!(
        universe.sow(vast),
        Err(UniverseError::TooLarge { .. })
    ));
    assert_eq!(
        Pattern::from_cells([Cell::alive([i64::MAX, 0, 0])]),
        Err(PatternError::TooFar)
    );
    let error: FileError = lifecube::encode(&universe, "rle").unwrap_err();
    assert!(error.to_string().contains(".rle3"));
}

#[test]
fn a_refused_file_keeps_its_cause() {
    let vast = b"x = 1, y = 1, rule = B3/S23:T90000,90000\no!";
    let error = lifecube::decode(vast, Limits::megabytes(1)).err().unwrap();
    let cause = error.source().unwrap().downcast_ref::<UniverseError>();
    assert!(
        matches!(cause, Some(UniverseError::TooLarge { .. })),
        "{error:?}"
    );
    assert_eq!(error.to_string(), cause.unwrap().to_string());
}

/// The calls below fail to compile if a public type loses a trait that programs may rely on.
const _: () = {
    const fn is_shareable<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    const fn is_plain_value<T: Copy + PartialEq + Debug + Send + Sync>() {}
    const fn is_cloneable<T: Clone>() {}
    const fn is_error<T: Error>() {}

    is_plain_value::<Bounds>();
    is_plain_value::<Cell>();
    is_plain_value::<Dimensions>();
    is_plain_value::<Edges>();
    is_plain_value::<Limits>();
    is_plain_value::<Neighbourhood>();
    is_plain_value::<Order>();
    is_plain_value::<Population>();
    is_plain_value::<Rule>();
    is_plain_value::<Soup>();
    is_plain_value::<SoupExtent>();
    is_plain_value::<Topology>();

    is_cloneable::<Pattern>();
    is_cloneable::<Universe>();
    is_cloneable::<PatternError>();
    is_cloneable::<RuleError>();
    is_cloneable::<UniverseError>();

    is_shareable::<Rule>();
    is_shareable::<Pattern>();
    is_shareable::<Universe>();
    is_shareable::<FileError>();
    is_shareable::<PatternError>();
    is_shareable::<RuleError>();
    is_shareable::<UniverseError>();

    is_error::<FileError>();
    is_error::<PatternError>();
    is_error::<RuleError>();
    is_error::<UniverseError>();
};
