//! Steps 2D blocks with a list of gates, under a non-totalistic rule or a small table.

use fearless_simd::Simd;

use super::block::{Block, Step};
use crate::engine::circuit::bits::{Bits, load, rows_per_vector, splat, store};
use crate::engine::circuit::gates::{Gates, Registers};
use crate::engine::circuit::{features, gates};
use crate::{Position, Table, offset_of_bit};

pub(super) struct NonTotalisticStep<'a>(pub &'a Gates, pub &'a mut Registers);

impl Step for NonTotalisticStep<'_> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        _: usize,
    ) {
        let Self(gates, registers) = self;
        let simd = block.simd;
        let mut cells = [splat(simd, 0); WORDS];
        for (word, cells) in cells.iter_mut().enumerate() {
            *cells = block.alive(word);
        }
        for first in (0..WORDS).step_by(words_at_once::<S>()) {
            for word in 0..words_at_once::<S>() {
                let mut square = [cells[0]; 9];
                for (bit, neighbours) in (0..).zip(&mut square) {
                    let [x, y, _] = offset_of_bit(bit);
                    *neighbours = Block::<S, WORDS, 1>::neighbours(&cells, first + word, x, y);
                }
                features::feed::<S>(square, registers, word * rows_per_vector::<S>());
            }
            gates.run::<S, { gates::WORDS }>(simd, registers);
            for word in 0..words_at_once::<S>() {
                let wanted = load(
                    simd,
                    gates.output(registers, 0),
                    word * rows_per_vector::<S>(),
                );
                block.commit(first + word, wanted);
            }
        }
    }
}

pub(super) struct TableStep<'a>(pub &'a Table, pub &'a Gates, pub &'a mut Registers);

impl Step for TableStep<'_> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        _: usize,
    ) {
        let Self(table, gates, registers) = self;
        let simd = block.simd;
        let count = block.planes().len();
        let each = (gates.inputs() - count) / (table.inputs().len() - 1);
        let mut seen = [[splat(simd, 0); WORDS]; PLANES];
        if each == 1 {
            for (word, cells) in seen[0].iter_mut().enumerate() {
                *cells = block.alive(word);
            }
        } else {
            seen[..count].copy_from_slice(block.planes());
        }
        let planes = block.planes();
        for first in (0..WORDS).step_by(words_at_once::<S>()) {
            for (plane, cells) in planes.iter().enumerate() {
                feed::<S, WORDS>(cells, first, [0; 3], registers.input(plane));
            }
            for (index, place) in table.neighbours().enumerate() {
                for (plane, cells) in seen[..each].iter().enumerate() {
                    feed::<S, WORDS>(
                        cells,
                        first,
                        Table::offset_of(place),
                        registers.input(count + index * each + plane),
                    );
                }
            }
            gates.run::<S, { gates::WORDS }>(simd, registers);
            for (output, plane) in planes.iter_mut().enumerate() {
                for word in 0..words_at_once::<S>() {
                    plane[first + word] = load(
                        simd,
                        gates.output(registers, output),
                        word * rows_per_vector::<S>(),
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn words_at_once<S: Simd>() -> usize {
    gates::WORDS / rows_per_vector::<S>()
}

#[inline(always)]
fn feed<S: Simd, const WORDS: usize>(
    cells: &[Bits<S>; WORDS],
    first: usize,
    [x, y, _]: Position,
    input: &mut [u64; gates::WORDS],
) {
    for word in 0..words_at_once::<S>() {
        let neighbours = Block::<S, WORDS, 1>::neighbours(cells, first + word, x, y);
        store::<S>(neighbours, input, word * rows_per_vector::<S>());
    }
}
