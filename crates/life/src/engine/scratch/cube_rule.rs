//! The logic of a 3D rule, with a shortcut for the rules whose soups usually settle.

use fearless_simd::Simd;

use crate::engine::circuit::adders::{Square, count_cube};
use crate::engine::circuit::bits::{Bits, select, splat};
use crate::engine::circuit::{ANY_COUNT, LOW_COUNT, MIDDLE_COUNT, TotalisticCircuit};

/// Stands in for a highest count, for a rule that gives a live cell only if its cube has from 4 to 11.
pub const NARROW: usize = 0;

/// The `KIND` of [`CubeRule`] that is quickest for `circuit`: [`NARROW`], or a bound on its highest live count.
pub fn kind_of(circuit: &TotalisticCircuit) -> usize {
    match circuit.highest_live_count() {
        _ if circuit.truth_table.ones & !0x0000_0ff0_0000_0ff0 == 0 => NARROW,
        highest if highest <= LOW_COUNT => LOW_COUNT,
        highest if highest <= MIDDLE_COUNT => MIDDLE_COUNT,
        _ => ANY_COUNT,
    }
}

pub struct CubeRule<S: Simd, const KIND: usize> {
    circuit: TotalisticCircuit,
    /// The index of a narrow rule's function of "alive" for each count, by the count's three lowest bits.
    function_of_count: [usize; 8],
    simd: S,
}

impl<S: Simd, const KIND: usize> CubeRule<S, KIND> {
    #[inline(always)]
    pub fn new(simd: S, circuit: TotalisticCircuit) -> Self {
        let mut function_of_count = [0; 8];
        for count in 4..12 {
            let outcomes = circuit.truth_table.ones >> count;
            function_of_count[count % 8] = (outcomes & 1 | outcomes >> 31 & 2) as usize;
        }
        Self {
            circuit,
            function_of_count,
            simd,
        }
    }

    /// The cells that would be alive next if none were fading.
    #[inline(always)]
    pub fn next(&self, squares @ [a, b, c]: [Square<S>; 3], alive: Bits<S>) -> Bits<S> {
        if KIND != NARROW {
            return (self.circuit).next_in_cube::<S, KIND>(self.simd, squares, alive);
        }
        let count = count_cube::<S>(a, b, c);
        let none = splat(self.simd, 0);
        let functions = [none, !alive, alive, !none];
        let mut choices = [alive; 8];
        for (choice, function) in choices.iter_mut().zip(self.function_of_count) {
            *choice = functions[function % 4];
        }
        for (bit, pairs) in [4, 2, 1].into_iter().enumerate() {
            for pair in 0..pairs {
                choices[pair] = select::<S>(count[bit], choices[2 * pair + 1], choices[2 * pair]);
            }
        }
        choices[0] & (count[2] ^ count[3]) & !count[4]
    }
}
