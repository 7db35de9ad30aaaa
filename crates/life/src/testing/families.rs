//! Random rules of every family but the totalistic one.

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use strum::VariantArray;

use crate::{
    Arrangement, CENTRE, Cyclic, Dimensions, Family, NonTotalistic, RangeRule, Rule, Stencil,
    Table, Totalistic,
};

type Random = Xoshiro256PlusPlus;

pub fn any_rule_of_other_family() -> impl Strategy<Value = Rule> {
    (0..8, any::<u64>()).prop_map(|(family, seed)| {
        let random = &mut Random::seed_from_u64(seed);
        let states = *[2, 2, 2, 3, 5, 256].choose(random).unwrap();
        let rule = match family {
            0 => with_letters(random),
            1 => map(random),
            2 | 3 => named_range(random, Dimensions::Two),
            4 => named_range(random, Dimensions::Three),
            5 => weighted_range(random),
            6 => cyclic(random),
            _ => table(random),
        };
        rule.with_states(states)
    })
}

fn with_letters(random: &mut Random) -> Rule {
    let mut rule = NonTotalistic::from(Totalistic::LIFE);
    for arrangement in (0..=8).flat_map(Arrangement::all_with) {
        for centre in [0, CENTRE] {
            rule = rule.with_outcome(centre, arrangement, random.random_bool(0.35));
        }
    }
    rule.into()
}

fn text_of(random: &mut Random, alphabet: &[u8], length: usize) -> String {
    (0..length)
        .map(|_| char::from(*alphabet.choose(random).unwrap()))
        .collect()
}

fn map(random: &mut Random) -> Rule {
    let length = *[86, 22, 6].choose(random).unwrap();
    format!("MAP{}", text_of(random, b"AAEKQZagry059+/", length))
        .parse()
        .unwrap()
}

fn with_random_counts(random: &mut Random, rule: RangeRule) -> Rule {
    let most = rule.max_count();
    let mut spans = || {
        let spans = (0..random.random_range(1..4)).map(|_| {
            let first = random.random_range(0..=most * 2 / 3);
            first..=first + random.random_range(0..=most / 4)
        });
        spans.collect()
    };
    rule.with_survival(spans()).with_birth(spans()).into()
}

fn named_range(random: &mut Random, dimensions: Dimensions) -> Rule {
    let (stencils, range) = match dimensions {
        Dimensions::Two => (Stencil::VARIANTS, *[1, 2, 3, 5, 16].choose(random).unwrap()),
        Dimensions::Three => (&Stencil::IN_3D[..], random.random_range(1..=4)),
    };
    let rule = RangeRule::lifeless(dimensions, range, *stencils.choose(random).unwrap());
    with_random_counts(random, rule)
}

fn weighted_range(random: &mut Random) -> Rule {
    let range = random.random_range(1..=2_usize);
    let cells = (2 * range + 1).pow(2);
    let (letter, length, suffix) = *[
        ("@", cells / 4, ""),
        ("@", cells / 4, "L"),
        ("W", cells, ""),
        ("W", 2 * cells, "H"),
        ("W", cells, ",031"),
    ]
    .choose(random)
    .unwrap();
    let states = if suffix.starts_with(',') { 3 } else { 2 };
    let text = format!(
        "R{range},C{states},S,B,N{letter}{}{suffix}",
        text_of(random, b"0112357a", length)
    );
    match text.parse::<Rule>().unwrap().family() {
        Family::Range(rule) => with_random_counts(random, rule),
        other => panic!("{other:?}"),
    }
}

fn cyclic(random: &mut Random) -> Rule {
    Rule::from(Cyclic {
        dimensions: *[Dimensions::Two, Dimensions::Three].choose(random).unwrap(),
        range: random.random_range(1..=3),
        threshold: random.random_range(1..=4),
        states: 2,
        stencil: *Stencil::IN_3D.choose(random).unwrap(),
    })
}

/// A random table.
fn table(random: &mut Random) -> Rule {
    let (neighbourhood, inputs) = *[
        ("Moore", 9),
        ("vonNeumann", 5),
        ("hexagonal", 7),
        ("oneDimensional", 3),
    ]
    .choose(random)
    .unwrap();
    let states = *[2, 3, 4, 7, 40].choose(random).unwrap();
    let all: Vec<_> = (0..states).map(|state| state.to_string()).collect();
    let mut text =
        format!("@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\n");
    let names: Vec<_> = (0..inputs).map(|input| format!("v{input}")).collect();
    for name in &names {
        text += &format!("var {name}={{{}}}\n", all.join(","));
    }
    for _ in 0..12 {
        let mut words = names.clone();
        words[random.random_range(0..inputs)] = all[random.random_range(0..2)].clone();
        words[random.random_range(0..inputs)] = all[random.random_range(1..states.min(4))].clone();
        text += &format!("{},{}\n", words.join(","), all.choose(random).unwrap());
    }
    Table::read(&text).unwrap().into()
}
