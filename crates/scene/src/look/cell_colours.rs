//! The colour that a look gives to each cell, for models. The render crate's `colour.wgsl` does the same on a GPU.

use life::{ALIVE, Bounds, Position, Rule};

use super::{Colouring, Look, Palette, fade_fraction, linear, mixed, state_colour};

/// The box that positions are coloured within: between the `walls` on bounded axes, and around the cells on the others.
pub fn stage(walls: [u32; 3], cells: Option<Bounds>) -> Bounds {
    let cells = cells.unwrap_or(Bounds::centred([1; 3]));
    let world = Bounds::centred(walls.map(i64::from));
    let side = |axis: usize| if walls[axis] == 0 { cells } else { world };
    Bounds {
        min: std::array::from_fn(|axis| side(axis).min[axis]),
        max: std::array::from_fn(|axis| side(axis).max[axis]),
    }
}

pub struct CellColours {
    colouring: Colouring,
    palette: Palette,
    /// The square roots of the ramp's linear colours, which mix more evenly than the colours do.
    ramp: [[f32; 3]; 4],
    /// Each state's colour when cells are coloured by their state.
    by_state: Vec<[f32; 3]>,
    states: u16,
    states_fade: bool,
    is_tower: bool,
    last_tone: f32,
    stage: Bounds,
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl CellColours {
    /// The age at the far end of the ramp.
    pub const OLDEST: u8 = 63;

    /// The count of neighbours at the far end of the ramp. A visible cell is never surrounded, so the ramp ends at two
    /// thirds of them.
    pub fn most_neighbours(rule: &Rule) -> u8 {
        (rule.neighbourhood().offsets(rule.dimensions()).count() as u8 * 2).div_ceil(3)
    }

    /// `rule` is `None` for a tower, whose `states` are the ages of its layers.
    pub fn new(look: &Look, rule: Option<&Rule>, states: u16, stage: Bounds) -> Self {
        let [_, young, old] = look.palette.colours().map(linear);
        let of_state = |state: u8| match rule {
            None if state != ALIVE => mixed(young, old, fade_fraction(state, states)),
            Some(rule) if let Some(own) = state_colour(rule, state, look) => linear(own),
            _ => look.palette.linear_colour(state.max(ALIVE), states),
        };
        Self {
            colouring: look.colouring,
            palette: look.palette,
            ramp: look.palette.ramp().map(|stop| linear(stop).map(f32::sqrt)),
            by_state: (0..states).map(|state| of_state(state as u8)).collect(),
            states,
            states_fade: rule.is_none_or(Rule::states_fade),
            is_tower: rule.is_none(),
            last_tone: match (look.colouring, rule) {
                (Colouring::Age, Some(_)) => Self::OLDEST.into(),
                (Colouring::Neighbours, Some(rule)) => Self::most_neighbours(rule).into(),
                _ => 0.0,
            },
            stage,
        }
    }

    /// Whether a cell's colour depends on where it is.
    pub fn is_by_place(&self) -> bool {
        matches!(self.colouring, Colouring::Position | Colouring::Distance)
    }

    /// Whether a cell's colour depends on its tone: its age or its count of neighbours.
    pub fn is_by_tone(&self) -> bool {
        self.last_tone > 0.0 && self.states_fade
    }

    /// A cell's colour in linear light.
    pub fn of(&self, state: u8, tone: u8, position: Position) -> [f32; 3] {
        let own = self.by_state[usize::from(state)];
        if !self.states_fade && !self.is_by_place() {
            return own;
        }
        let living = self.live_colour(tone, position);
        if state == ALIVE || !self.states_fade {
            return living;
        }
        let age = fade_fraction(state, self.states).clamp(0.0, 1.0);
        let dimmed = |share: f32| living.map(|channel| channel * share);
        match self.colouring {
            Colouring::Age if self.is_tower => self.along_ramp(age),
            _ if self.is_tower => mixed(dimmed(0.62), own, smoothstep(0.0, 0.55, age)),
            _ if self.is_by_place() => mixed(own, dimmed(0.5 - 0.36 * age), 0.8),
            _ => own,
        }
    }

    fn live_colour(&self, tone: u8, position: Position) -> [f32; 3] {
        let sides = self.stage.sides();
        let place @ [x, y, z]: [f32; 3] = std::array::from_fn(|axis| {
            ((position[axis] - self.stage.min[axis]) as f32 + 0.5) / sides[axis] as f32
        });
        match self.colouring {
            Colouring::Position if self.palette == Palette::Gold => {
                place.map(|share| 0.02 + 0.98 * smoothstep(-0.05, 1.0, share).powi(2))
            }
            Colouring::Position if sides[2] == 1 => self.along_ramp(1.25 - 1.5 * (1.0 - y)),
            Colouring::Position => self.along_ramp(1.25 - 1.5 * (0.15 * x + 0.7 * y + 0.15 * z)),
            Colouring::Distance => {
                let squares = place.map(|share| (share - 0.5).powi(2));
                self.along_ramp((squares.iter().sum::<f32>().sqrt() * 2.0 - 0.1) / 1.3)
            }
            _ if self.last_tone == 0.0 => self.by_state[usize::from(ALIVE)],
            Colouring::Age => self.along_ramp(f32::from(tone.max(1)).log(self.last_tone)),
            _ => self.along_ramp(f32::from(tone) / self.last_tone),
        }
    }

    fn along_ramp(&self, share: f32) -> [f32; 3] {
        let along = 3.0 * share.clamp(0.0, 1.0);
        let stop = (along as usize).min(2);
        mixed(self.ramp[stop], self.ramp[stop + 1], along - stop as f32).map(|root| root * root)
    }
}
