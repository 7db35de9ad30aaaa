//! Gates for any truth table: the nodes of its binary decision diagram.

use rustc_hash::FxHashMap;

use super::gates::{FIRST_INPUT, Gate, Gates, ONES, ZEROS};
use crate::{ALIVE, Table};

/// The most input bits that a table may have. A larger truth table would take too long to make.
const MAX_INPUTS: usize = 18;

impl Gates {
    /// Compiles a rule table to gates, or returns `None` if the table is too large.
    ///
    /// The inputs are the bits of the middle cell's state, and then the bits of each neighbour's. If the table only
    /// asks whether a neighbour is in state 1, as WireWorld does, each neighbour has a single bit.
    pub fn of_table(table: &Table, planes: usize) -> Option<Self> {
        let neighbours: Vec<_> = table.neighbours().collect();
        let around = |bits: usize, each: usize| {
            let state = |first: usize, count: usize| {
                (bits >> first & ((1 << count) - 1)).min(usize::from(table.states()) - 1) as u8
            };
            let mut around = [0; 9];
            around[4] = state(0, planes);
            for (index, &place) in neighbours.iter().enumerate() {
                around[place] = state(planes + index * each, each);
            }
            around
        };
        let inputs = |each: usize| planes + neighbours.len() * each;
        if inputs(planes) > MAX_INPUTS {
            return None;
        }
        let sees_only_alive = (0..1 << inputs(planes)).all(|bits| {
            let around = around(bits, planes);
            let mut plain = around.map(|state| u8::from(state == ALIVE));
            plain[4] = around[4];
            table.next(&around) == table.next(&plain)
        });
        let each = if sees_only_alive { 1 } else { planes };
        let order: Vec<_> = (0..inputs(each)).rev().collect();
        Self::of_function(order.len(), &order, planes, |bits| {
            table.next(&around(bits, each))
        })
    }

    /// Compiles `function` to a binary decision diagram over the inputs in `order`. The first of
    /// them is nearest the leaves.
    pub fn of_function(
        inputs: usize,
        order: &[usize],
        outputs: usize,
        function: impl Fn(usize) -> u8,
    ) -> Option<Self> {
        let mut points = vec![0];
        for &input in order {
            let with_input: Vec<_> = points.iter().map(|point| point | 1 << input).collect();
            points.extend(with_input);
        }
        let values: Vec<u8> = points.into_iter().map(function).collect();
        let mut gates = Self::new(inputs);
        let mut known = FxHashMap::<Gate, Option<u16>>::default();
        let mut register_of = |gates: &mut Self, gate: Gate| match gate {
            [_, set, clear] if set == clear => Some(set),
            [condition, ONES, ZEROS] => Some(condition),
            _ => *known.entry(gate).or_insert_with(|| gates.add(gate)),
        };
        for output in 0..outputs {
            let mut results: Vec<u16> = values
                .iter()
                .map(|value| (value >> output & 1).into())
                .collect();
            for &input in order {
                let condition = (FIRST_INPUT + input) as u16;
                let pairs = results.as_chunks().0.iter();
                let picked =
                    pairs.map(|&[clear, set]| register_of(&mut gates, [condition, set, clear]));
                results = picked.collect::<Option<_>>()?;
            }
            gates.add_output(results[0]);
        }
        Some(gates)
    }
}
