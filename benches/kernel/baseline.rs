//! The baseline that speeds are quoted against: the fastest published CPU method for fading rules.
//!
//! Each cell has a byte of state and a byte of neighbour count, and counts change only around
//! births and deaths. The rule (`4-7/6-8/10`) and the wrapping cube of side 256 are constants.

pub const SIDE: usize = 256;
pub const CELLS: usize = SIDE * SIDE * SIDE;
const STATES: u8 = 10;

pub struct Baseline {
    states: Box<[u8; CELLS]>,
    counts: Box<[u8; CELLS]>,
    born: Vec<u32>,
    died: Vec<u32>,
}

/// Whether a cell starts alive: SplitMix64's output `index + 1`, modulo 100, is below 25.
pub fn starts_alive(index: usize) -> bool {
    let mixed = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    (mixed ^ mixed >> 31) % 100 < 25
}

impl Baseline {
    pub fn new() -> Self {
        let zeros = || vec![0; CELLS].try_into().expect("the length is CELLS");
        let mut world = Self {
            states: zeros(),
            counts: zeros(),
            born: Vec::with_capacity(CELLS),
            died: Vec::with_capacity(CELLS),
        };
        for index in (0..CELLS).filter(|&index| starts_alive(index)) {
            world.states[index] = 1;
            spread(&mut world.counts, index, 1);
        }
        world
    }

    pub fn step(&mut self) {
        for (index, (state, &count)) in (0..).zip(self.states.iter_mut().zip(self.counts.iter())) {
            match *state {
                0 if (6..=8).contains(&count) => {
                    *state = 1;
                    self.born.push(index);
                }
                1 if !(4..=7).contains(&count) => {
                    *state = 2;
                    self.died.push(index);
                }
                0 | 1 => {}
                fading => *state = if fading + 1 == STATES { 0 } else { fading + 1 },
            }
        }
        for index in self.born.drain(..) {
            spread(&mut self.counts, index as usize, 1);
        }
        for index in self.died.drain(..) {
            spread(&mut self.counts, index as usize, -1);
        }
    }

    pub fn alive(&self) -> u64 {
        self.states.iter().filter(|&&state| state == 1).count() as u64
    }
}

/// Adds `change` to the counts around a cell. Every index is reduced modulo the side, so the
/// compiler drops the bounds checks.
#[inline]
fn spread(counts: &mut [u8; CELLS], index: usize, change: i8) {
    let around = |place: usize| [(place + SIDE - 1) % SIDE, place % SIDE, (place + 1) % SIDE];
    for z in around(index / SIDE / SIDE) {
        for y in around(index / SIDE) {
            for x in around(index) {
                let count = &mut counts[(z * SIDE + y) * SIDE + x];
                *count = count.wrapping_add_signed(change);
            }
        }
    }
    counts[index % CELLS] = counts[index % CELLS].wrapping_add_signed(-change);
}
