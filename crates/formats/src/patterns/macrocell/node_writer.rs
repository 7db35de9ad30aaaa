//! Writes a tree as the node lines of a macrocell file.

use std::io::{self, Write};

use life::{Dimensions, NodeId, Tree, TreeShape, set_bits};
use rustc_hash::FxHashMap;

use crate::patterns::common::push_decimal;

/// Writes node lines, and numbers them from 1.
struct Writer<'a> {
    out: &'a mut dyn Write,
    shape: TreeShape,
    count: u32,
    /// The numbers of the nodes that are smaller than a leaf. A `Tree` does not deduplicate those, so the writer must.
    squares: FxHashMap<u64, u32>,
    small_branches: FxHashMap<(u32, [u32; 8]), u32>,
    /// The branches whose children are cells, keyed by a byte for each state.
    cell_branches: FxHashMap<u64, u32>,
    /// The bit of each child's first cell, in a branch of two cells a side at the corner of a leaf.
    child_bits: [usize; 8],
    line: Vec<u8>,
}

/// Writes children before their parents and the root last, and returns the number of lines. An empty tree has no lines.
pub fn write_nodes(tree: &Tree, out: &mut dyn Write) -> io::Result<usize> {
    let shape = tree.shape();
    let mut writer = Writer {
        out,
        shape,
        count: 0,
        squares: FxHashMap::default(),
        small_branches: FxHashMap::default(),
        cell_branches: FxHashMap::default(),
        child_bits: std::array::from_fn(|child| {
            shape.bit_of(TreeShape::child_offset(child % shape.children(), 0))
        }),
        line: Vec::new(),
    };
    let leaves = tree.leaves().map(|leaf| writer.leaf(leaf));
    let mut numbers = leaves.collect::<io::Result<Vec<_>>>()?;
    for height in 1..=tree.height() {
        let branch = |children: &[NodeId]| {
            let children: Vec<_> = children.iter().map(|&id| numbers[id as usize]).collect();
            writer.branch(shape.level(height), &children)
        };
        numbers = tree
            .branches(height)
            .map(branch)
            .collect::<io::Result<_>>()?;
    }
    Ok(writer.count as usize)
}

impl Writer<'_> {
    fn leaf(&mut self, leaf: &[u64]) -> io::Result<u32> {
        match (self.shape.states, self.shape.dimensions) {
            (2, Dimensions::Two) => {
                let mut quarters = [0; 4];
                for (place, number) in quarters.iter_mut().enumerate() {
                    *number = self.square(quarter_of(leaf, place))?;
                }
                self.branch(self.shape.level(0), &quarters)
            }
            (2, Dimensions::Three) => self.picture(leaf),
            _ => self.part_of_leaf(&states_of(self.shape, leaf), self.shape.level(0)),
        }
    }

    fn square(&mut self, rows: u64) -> io::Result<u32> {
        if let Some(&number) = self.squares.get(&rows) {
            return Ok(number);
        }
        let number = self.picture(&[rows])?;
        self.squares.insert(rows, number);
        Ok(number)
    }

    /// Writes a leaf in `.`, `*` and `$`. Each layer is 8x8 cells, with a byte for each row. Trailing empty cells, rows
    /// and layers are left out.
    fn picture(&mut self, layers: &[u64]) -> io::Result<u32> {
        let Some(last) = layers.iter().rposition(|&rows| rows != 0) else {
            return Ok(0);
        };
        let row_text = |row: u8| {
            let marks = (0..u8::BITS - row.leading_zeros()).map(move |x| row >> x & 1);
            marks.map(|bit| ['.', '*'][usize::from(bit)]).chain(['$'])
        };
        let layer_text = |rows: &u64| {
            let filled = (u64::BITS - rows.leading_zeros()).div_ceil(8) as usize;
            let rows = rows.to_le_bytes().into_iter().take(filled);
            rows.flat_map(row_text).collect::<String>()
        };
        let texts: Vec<_> = layers[..=last].iter().map(layer_text).collect();
        writeln!(self.out, "{}", texts.join("/"))?;
        self.count += 1;
        Ok(self.count)
    }

    /// Writes part of a leaf with more than two states, given the leaf's states from the part's first cell on.
    /// The tree then goes down to single cells, whose numbers are their states.
    fn part_of_leaf(&mut self, states: &[u8], level: u32) -> io::Result<u32> {
        let count = self.shape.children();
        if level == 1 {
            let cells = self.child_bits.map(|bit| states[bit]);
            if let Some(&number) = self.cell_branches.get(&u64::from_le_bytes(cells)) {
                return Ok(number);
            }
            let number = self.branch(level, &cells.map(u32::from)[..count])?;
            self.cell_branches.insert(u64::from_le_bytes(cells), number);
            return Ok(number);
        }
        let mut children = [0; 8];
        for (number, bit) in children[..count].iter_mut().zip(self.child_bits) {
            *number = self.part_of_leaf(&states[bit << (level - 1)..], level - 1)?;
        }
        if let Some(&number) = self.small_branches.get(&(level, children)) {
            return Ok(number);
        }
        let number = self.branch(level, &children[..count])?;
        self.small_branches.insert((level, children), number);
        Ok(number)
    }

    fn branch(&mut self, level: u32, children: &[u32]) -> io::Result<u32> {
        if children.iter().all(|&number| number == 0) {
            return Ok(0);
        }
        self.line.clear();
        push_decimal(&mut self.line, level.into());
        for &number in children {
            self.line.push(b' ');
            push_decimal(&mut self.line, number.into());
        }
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.count += 1;
        Ok(self.count)
    }
}

/// Returns the state of each cell of a leaf, in the order of their bits.
fn states_of(shape: TreeShape, leaf: &[u64]) -> Vec<u8> {
    let mut states = vec![0; shape.leaf_cells()];
    for (number, plane) in leaf.chunks(shape.leaf_cells() / 64).enumerate() {
        for (&word, states) in plane.iter().zip(states.chunks_exact_mut(64)) {
            for bit in set_bits(word) {
                states[bit as usize] |= 1 << number;
            }
        }
    }
    states
}

/// Returns one 8x8 quarter of a 2D two-state leaf, whose words each hold four rows of 16 cells.
fn quarter_of(leaf: &[u64], place: usize) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|row| {
        let y = place / 2 * 8 + row;
        leaf[y / 4].to_le_bytes()[y % 4 * 2 + place % 2]
    }))
}
