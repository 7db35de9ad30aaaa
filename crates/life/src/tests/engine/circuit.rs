use fearless_simd::{Simd, dispatch};
use proptest::prelude::*;

use crate::engine::circuit::bits::{splat, store};
use crate::engine::circuit::formula::{Formula, Literal, SET_IN, TruthTable};
use crate::engine::circuit::{ANY_COUNT, LOW_COUNT, MIDDLE_COUNT, TotalisticCircuit};
use crate::testing::seeded;
use crate::{Dimensions, InstructionSet, Neighbourhood, Totalistic};

/// Returns what the circuit makes of a cell whose 3x3x3 cube has `count` live cells.
fn next_in_cube<S: Simd, const HIGHEST: usize>(
    simd: S,
    circuit: &TotalisticCircuit,
    is_alive: bool,
    count: u8,
) -> bool {
    let bits = |is_set: bool| splat(simd, u64::from(is_set).wrapping_neg());
    let squares = [0, 9, 18].map(|before| {
        let sum = count.saturating_sub(before).min(9);
        [sum % 2 == 1, matches!(sum, 2 | 3 | 6..), sum >= 8, sum >= 4].map(bits)
    });
    let mut rows = [0; 8];
    let next = circuit.next_in_cube::<S, HIGHEST>(simd, squares, bits(is_alive));
    store::<S>(next, &mut rows, 0);
    rows[0] != 0
}

fn check_multiplexer<const HIGHEST: usize>(outcomes: [u32; 2]) {
    let lives = |is_alive: bool, neighbours: u8| {
        let count = usize::from(neighbours) + usize::from(is_alive);
        count == HIGHEST || count < HIGHEST && outcomes[usize::from(is_alive)] >> count & 1 == 1
    };
    let rule = Totalistic::from_fn(Dimensions::Three, Neighbourhood::Moore, lives);
    let circuit = TotalisticCircuit::new(&rule);
    assert_eq!(circuit.highest_live_count(), HIGHEST);
    for set in InstructionSet::available() {
        for is_alive in [false, true] {
            for neighbours in 0..=26 {
                let count = neighbours + u8::from(is_alive);
                let found = dispatch!(set.level(), simd => next_in_cube::<_, HIGHEST>(simd, &circuit, is_alive, count));
                assert_eq!(
                    found,
                    lives(is_alive, neighbours),
                    "{count} with {}",
                    set.name()
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_multiplexer_of_each_length_decides_every_count(outcomes: [u32; 2]) {
        check_multiplexer::<LOW_COUNT>(outcomes);
        check_multiplexer::<MIDDLE_COUNT>(outcomes);
        check_multiplexer::<ANY_COUNT>(outcomes);
    }
}

fn values(formula: &Formula) -> u64 {
    let of = |&(input, is_plain): &Literal| {
        if is_plain {
            SET_IN[input]
        } else {
            !SET_IN[input]
        }
    };
    match formula {
        Formula::Constant(is_one) => u64::from(*is_one).wrapping_neg(),
        Formula::Input(literal) => of(literal),
        Formula::And(literal, rest) => of(literal) & values(rest),
        Formula::Or(literal, rest) => of(literal) | values(rest),
        Formula::Xor(input, rest) => SET_IN[*input] ^ values(rest),
        Formula::Pick(input, set, clear) => {
            SET_IN[*input] & values(set) | !SET_IN[*input] & values(clear)
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_formula_gives_every_value_that_matters(wanted: u64, some: u64, others: u64) {
        let matters = some | others;
        let formula = Formula::shortest(TruthTable { ones: wanted & matters, zeros: !wanted & matters });
        prop_assert_eq!(values(&formula) & matters, wanted & matters);
    }
}

#[test]
fn functions_with_a_known_shortest_formula_get_it() {
    let [a, b, c, d, e, f] = SET_IN;
    for (ones, operations) in [
        (!c, 0),
        (a ^ b ^ c ^ d ^ e ^ f, 5),
        (b & !c & !d & (a | f), 4),
    ] {
        let formula = Formula::shortest(TruthTable { ones, zeros: !ones });
        assert_eq!(formula.operations(), operations);
    }
}
