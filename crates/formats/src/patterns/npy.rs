//! numpy's `.npy`: an array of states, indexed `[x, y]` or `[x, y, z]` as in the Python package.

use std::borrow::Cow;
use std::io::Write;

use life::{
    ALIVE, Bounds, Dimensions, Edges, Limits, Order, Pattern, Topology, Totalistic, Universe,
};
use scene::{Draft, Options, Placement, deepened};

use crate::patterns::common::{FULL_SHADE, has_state_255, lost_words, omission_notice};
use crate::text::quoted;
use crate::{Export, FormatError};

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// numpy pads a header so that the data starts at a multiple of this.
const ALIGNMENT: usize = 64;

/// The most memory for unpacking an array, which is a world's limit in the page, and the default limit elsewhere.
const LIMITS: Limits = Limits::megabytes(if cfg!(target_arch = "wasm32") {
    200
} else {
    2000
});

struct Array<'a> {
    /// The type of the elements, such as `<i8`.
    element: &'a str,
    order: Order,
    shape: Vec<u32>,
    data: &'a [u8],
}

impl<'a> Array<'a> {
    /// Parses the header, which is a Python dictionary.
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
            [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
            [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
            _ => return None,
        };
        let (header, data) = rest.split_at_checked(length as usize)?;
        let header = str::from_utf8(header).ok()?;
        let value = |key| {
            Some(
                header
                    .split_once(key)?
                    .1
                    .trim_start_matches(['\'', '"', ':', ' ', '(']),
            )
        };
        let sides = value("shape")?.split(')').next()?.split([',', ' ', 'L']);
        Some(Self {
            element: value("descr")?.split(['\'', '"']).next()?,
            order: match value("fortran_order")?.starts_with("True") {
                true => Order::XFastest,
                false => Order::ZFastest,
            },
            shape: sides
                .filter(|side| !side.is_empty())
                .map(|side| side.parse().ok())
                .collect::<Option<_>>()?,
            data,
        })
    }

    fn states(&self) -> Result<Cow<'a, [u8]>, FormatError> {
        let (order, kind) = self.element.split_at_checked(1).unwrap_or_default();
        let size: usize = match kind {
            "b1" | "u1" | "i1" => 1,
            "u2" | "i2" => 2,
            "u4" | "i4" | "f4" => 4,
            "u8" | "i8" | "f8" => 8,
            _ => {
                return Err(FormatError::new(format!(
                    "the array's type is {}, and states must be booleans, integers, float32 or float64",
                    quoted(self.element)
                )));
            }
        };
        let length = self
            .shape
            .iter()
            .try_fold(size, |all, &side| all.checked_mul(side as usize));
        let data = length.and_then(|length| self.data.get(..length));
        let data = data.ok_or_else(|| {
            FormatError::new("the array is cut off: it has fewer cells than its shape")
        })?;
        if matches!(kind, "b1" | "u1") {
            return Ok(data.into());
        }
        let number: fn(u64, usize) -> f64 = match kind {
            "f4" => |bits, _| f32::from_bits(bits as u32).into(),
            "f8" => |bits, _| f64::from_bits(bits),
            "u2" | "u4" | "u8" => |bits, _| bits as f64,
            _ => |bits, unused| ((bits << unused) as i64 >> unused) as f64,
        };
        let is_big_endian = order == ">";
        let state = |bytes: &[u8]| {
            let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
            let bits = if is_big_endian {
                bytes.iter().fold(0, push)
            } else {
                bytes.iter().rfold(0, push)
            };
            let number = number(bits, 64 - 8 * size);
            match f64::from(number as u8) == number {
                true => Ok(number as u8),
                false => Err(FormatError::new(format!(
                    "the array holds {number}, and a state is a whole number from 0 to 255"
                ))),
            }
        };
        data.chunks_exact(size).map(state).collect()
    }
}

/// Reads an array as a wrapping world of its own size, unless the options choose another.
pub fn read(bytes: &[u8], options: &Options) -> Result<Draft, FormatError> {
    let array = Array::parse(bytes)
        .ok_or_else(|| FormatError::new("the array's header is damaged or cut off"))?;
    let (own, sides) = match array.shape[..] {
        [x, y] => (Dimensions::Two, [x, y, 1]),
        [x, y, z] => (Dimensions::Three, [x, y, z]),
        ref shape => {
            return Err(FormatError::new(format!(
                "the array's number of axes is {}, and it needs 2 or 3",
                shape.len()
            )));
        }
    };
    let mut states = array.states()?;
    let is_picture = || {
        states
            .iter()
            .all(|&state| state <= ALIVE || state == FULL_SHADE)
    };
    if states.contains(&FULL_SHADE) && is_picture() && !has_state_255(options) {
        states
            .to_mut()
            .iter_mut()
            .for_each(|state| *state = ALIVE.min(*state));
    }
    let mut world = Topology::new(own, sides, Edges::Wrap);
    let pattern = if states.is_empty() {
        world = Topology::infinite(own);
        Pattern::default()
    } else {
        let highest = states.iter().copied().max().unwrap_or(0);
        let rule = Totalistic::lifeless(own).with_states(u16::from(highest) + 1);
        let mut universe = Universe::new(rule.into(), world, LIMITS)?;
        universe.replace_with_states(world.bounds(), array.order, &states)?;
        universe.pattern()?
    };
    // An index is a coordinate, so a flat array goes into a 3D world as it is, and is not flipped as a picture is.
    if own == Dimensions::Two && options.dimensions_of_flat(None) == Dimensions::Three {
        world = deepened(world);
    }
    let has_own_world = !options.prefers_infinite || options.edges.is_some();
    let is_default = has_own_world && options.edges.is_none() && !options.replaces_grid();
    let notice = format!("An array has no edges of its own, so the world is {world}.");
    Ok(Draft {
        topology: has_own_world.then_some(world),
        has_fixed_size: true,
        notices: Vec::from_iter(is_default.then_some(notice)),
        ..Draft::of_pattern(pattern, Some(world.dimensions()), Placement::Preferred)
    })
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let region = universe.array_bounds();
    let dimensions = universe.rule().dimensions();
    let sides = &region.sides()[..dimensions.axes()];
    let shape = Vec::from_iter(sides.iter().map(i64::to_string)).join(", ");
    let length = sides
        .iter()
        .fold(1, |all: u64, &side| all.saturating_mul(side as u64));
    let limit = universe.limits().bytes().min(isize::MAX as u64);
    if length > limit {
        return Err(FormatError::new(format!(
            "an array of ({shape}) would take more than the memory limit of {} MB: use .csv or .ron",
            limit / 1_000_000
        )));
    }
    let mut states = vec![0; length as usize];
    if length > 0 {
        universe.copy_states(region, Order::ZFastest, &mut states)?;
    }
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({shape}), }}");
    let before = MAGIC.len() + 4;
    let width = (before + header.len() + 1).next_multiple_of(ALIGNMENT) - before - 1;
    out.write_all(&[MAGIC, &[1, 0], &(width as u16 + 1).to_le_bytes()].concat())?;
    writeln!(out, "{header:width$}")?;
    out.write_all(&states)?;
    let is_moved = length > 0 && region != Bounds::centred(region.sides());
    let torus = Topology::new(
        dimensions,
        region.sides().map(|side| side as u32),
        Edges::Wrap,
    );
    Ok(omission_notice(
        "An array",
        universe,
        Some(torus),
        [(is_moved, "the position"), lost_words(export)],
    ))
}
