//! Writes the shaders for one world and one rule.

use super::plan::TexturePlan;
use crate::engine::circuit::formula::{Formula, INPUTS, Literal};
use crate::engine::circuit::{Neighbours, TotalisticCircuit};
use crate::{Axis, Dimensions, Edges, Totalistic, countdown_bits};

const CELLS: &str = include_str!("../../../shaders/cells.wgsl");
const STEP: &str = include_str!("../../../shaders/step.wgsl");
pub const POPULATION: &str = include_str!("../../../shaders/population.wgsl");
pub const BLOCKS: &str = include_str!("../../../shaders/blocks.wgsl");

/// Returns `body`, after the constants and functions that it needs to read this world's cells.
pub fn with_prelude(plan: &TexturePlan, body: &str) -> String {
    let layout = plan.layout;
    let [width, height, depth] = layout.topology.sides();
    let [across, down, deep] = plan.pages;
    let [x, y, z] = Axis::ALL.map(|axis| u32::from(layout.topology.edges_on(axis) == Edges::Wrap));
    let constants = [
        format!("SIDES = vec3u({width}, {height}, {depth})"),
        format!("PAGES = vec3u({across}, {down}, {deep})"),
        format!("WRAPS = vec3u({x}, {y}, {z})"),
        format!("LAYERS = {}u", layout.layers()),
        format!("PAGES_ACROSS = {}u", plan.atlas.pages_across),
        format!("SLABS = {}u", plan.slabs),
        format!("PLANES = {}u", (1 << countdown_bits(layout.states)) - 1),
        format!("ALIVE = {}u", layout.states - 1),
        format!("IS_SPLIT = {}", plan.is_split()),
        format!(
            "IS_FLAT = {}",
            layout.topology.dimensions() == Dimensions::Two
        ),
    ];
    let constants = constants
        .map(|constant| format!("const {constant};\n"))
        .concat();
    format!("{constants}{CELLS}{body}")
}

pub fn step_source(plan: &TexturePlan, rule: &Totalistic) -> String {
    let (_, format) = plan.format();
    let target = format!("alias Target = texture_storage_2d<{format}, write>;\n");
    with_prelude(plan, &format!("{target}{STEP}{}", rule_functions(rule)))
}

/// Writes the rule as two WGSL functions. `digest_of` sums up a 3x3 square of one layer, and `alive_next` applies the
/// rule to three digests. Under the Moore neighbourhood a digest is the square's count, and under any other it is the
/// nine cells themselves.
fn rule_functions(rule: &Totalistic) -> String {
    let circuit = TotalisticCircuit::new(rule);
    let is_moore = !matches!(circuit.neighbours, Neighbours::Listed);
    let mut digesting = Adders::default();
    let mut digest: Vec<_> = (0..9)
        .map(|place| format!("rows[{}][{}]", place / 3, place % 3))
        .collect();
    if is_moore {
        digest = digesting.sum(vec![digest]);
    }
    let length = digest.len();
    let columns = if is_moore {
        let layers = if matches!(circuit.neighbours, Neighbours::Square) {
            1..2
        } else {
            0..3
        };
        let bits_of = |bit| {
            layers
                .clone()
                .map(|layer| format!("layers[{layer}][{bit}]"))
                .collect()
        };
        (0..length).map(bits_of).collect()
    } else {
        let places = circuit.offsets().iter().map(|offset| offset.index());
        vec![
            places
                .map(|place| format!("layers[{}][{}]", place / 9, place % 9))
                .collect(),
        ]
    };
    let mut counting = Adders::default();
    let count = counting.sum(columns);
    let names = std::array::from_fn(|input| match count.get(input) {
        _ if input == INPUTS - 1 => "alive".to_owned(),
        Some(bit) => bit.clone(),
        None => "0u".to_owned(),
    });
    let outcome = in_wgsl(&Formula::shortest(circuit.truth_table), &names);
    format!(
        "alias Digest = array<u32, {length}>;\n\
         fn digest_of(rows: array<vec3u, 3>) -> Digest {{\n{}return Digest({});\n}}\n\
         fn alive_next(layers: array<Digest, 3>, alive: u32) -> u32 {{\n{}return {outcome};\n}}\n",
        digesting.code,
        digest.join(", "),
        counting.code,
    )
}

fn in_wgsl(formula: &Formula, names: &[String; INPUTS]) -> String {
    let named = |&(input, is_plain): &Literal| {
        format!("{}{}", if is_plain { "" } else { "~" }, names[input])
    };
    let spelled = |formula| in_wgsl(formula, names);
    match formula {
        Formula::Constant(is_one) => if *is_one { "~0u" } else { "0u" }.to_owned(),
        Formula::Input(literal) => named(literal),
        Formula::And(literal, rest) => format!("({} & {})", named(literal), spelled(rest)),
        Formula::Or(literal, rest) => format!("({} | {})", named(literal), spelled(rest)),
        Formula::Xor(input, rest) => format!("({} ^ {})", names[*input], spelled(rest)),
        Formula::Pick(input, set, clear) => format!(
            "pick({}, {}, {})",
            names[*input],
            spelled(set),
            spelled(clear)
        ),
    }
}

#[derive(Default)]
struct Adders {
    code: String,
    count: usize,
}

impl Adders {
    /// Adds up columns of bits that are worth 1, 2, 4 and so on, and names the bits of the sum.
    fn sum(&mut self, columns: Vec<Vec<String>>) -> Vec<String> {
        let mut columns = columns.into_iter();
        let mut sum = Vec::new();
        let mut carries = Vec::new();
        loop {
            let mut bits = columns.next().unwrap_or_default();
            bits.append(&mut carries);
            while bits.len() > 1 {
                let terms: Vec<_> = bits.drain(..bits.len().min(3)).collect();
                let name = format!("sum_{}", self.count);
                self.count += 1;
                self.code += &format!("let {name} = add{}({});\n", terms.len(), terms.join(", "));
                bits.push(format!("{name}.x"));
                carries.push(format!("{name}.y"));
            }
            match bits.pop() {
                Some(bit) => sum.push(bit),
                None => return sum,
            }
        }
    }
}
