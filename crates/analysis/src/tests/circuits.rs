//! Circuits are stepped, and their outputs compared with the truth tables of their formulas.

use life::{Cell, Dimensions, Limits, Pattern, Topology, Universe, reference};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use scene::{Ports, Preset};

use crate::construct::{Circuit, MAX_GATES};
use crate::object::{CellList, cells_of, infinite_world_of};

/// The truth tables of six inputs. Bit `n` of a table is its value in row `n`.
const INPUTS: [(&str, u64); 6] = [
    ("a", 0xaaaa_aaaa_aaaa_aaaa),
    ("b", 0xcccc_cccc_cccc_cccc),
    ("c", 0xf0f0_f0f0_f0f0_f0f0),
    ("d", 0xff00_ff00_ff00_ff00),
    ("e", 0xffff_0000_ffff_0000),
    ("f", 0xffff_ffff_0000_0000),
];

/// Formulas as text, with the truth table of each.
struct Formulas {
    text: String,
    tables: Vec<u64>,
}

impl Formulas {
    fn random(seed: u64, inputs: usize, formulas: usize, gates_each: usize) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut names: Vec<_> = (INPUTS[..inputs].iter())
            .map(|&(name, table)| (name.to_owned(), table))
            .collect();
        let mut text = String::new();
        for number in 0..formulas {
            let (formula, table) = Self::term(&mut random, &names, gates_each);
            text += &format!("g{number} = {formula};");
            names.push((format!("g{number}"), table));
        }
        let tables = names[inputs..].iter().map(|&(_, table)| table).collect();
        Self { text, tables }
    }

    fn term(
        random: &mut Xoshiro256PlusPlus,
        names: &[(String, u64)],
        gates: usize,
    ) -> (String, u64) {
        let (text, table) = if gates == 0 {
            names[random.random_range(0..names.len())].clone()
        } else {
            let left = random.random_range(0..gates);
            let (a, x) = Self::term(random, names, left);
            let (b, y) = Self::term(random, names, gates - 1 - left);
            let (operator, table) =
                [('&', x & y), ('|', x | y), ('^', x ^ y)][random.random_range(0..3)];
            (format!("({a} {operator} {b})"), table)
        };
        match random.random_range(0..4) {
            0 => (format!("!{text}"), !table),
            _ => (text, table),
        }
    }

    fn row(&self, row: u32) -> Vec<bool> {
        self.tables
            .iter()
            .map(|table| table >> row & 1 == 1)
            .collect()
    }
}

fn value_in_row(name: &str, row: u32) -> bool {
    let (_, table) = INPUTS.iter().find(|&&(input, _)| input == name).unwrap();
    table >> row & 1 == 1
}

fn start(circuit: &Circuit, row: u32) -> Universe {
    let cells: CellList = circuit.cells(|name| value_in_row(name, row)).collect();
    infinite_world_of(Circuit::rule(), &cells).unwrap()
}

/// Steps a world for its settling time and one period more, in which it must repeat and its outputs must hold still.
fn settled_outputs(ports: &Ports, world: &mut Universe) -> Vec<bool> {
    let read = |world: &Universe| Vec::from_iter(ports.outputs.iter().map(|it| it.is_on(world)));
    world.advance(ports.settling_time).unwrap();
    let (cells, outputs) = (cells_of(world), read(world));
    for _ in 0..ports.period {
        world.step().unwrap();
        assert_eq!(read(world), outputs);
    }
    assert!(cells_of(world) == cells, "the world does not repeat");
    outputs
}

fn set_inputs(ports: &Ports, world: &mut Universe, is_on: impl Fn(usize) -> bool) {
    for (number, input) in ports.inputs.iter().enumerate() {
        let eater = Pattern::from_cells(input.eater.iter().copied().map(Cell::alive)).unwrap();
        match is_on(number) {
            true => world.erase(&eater).unwrap(),
            false => world.insert(&eater).unwrap(),
        }
        assert_eq!(input.is_on(world), is_on(number));
    }
}

fn check(formulas: &Formulas, rows: impl IntoIterator<Item = u32>) {
    let circuit = Circuit::new(&formulas.text).unwrap();
    for row in rows {
        let outputs = settled_outputs(&circuit.ports, &mut start(&circuit, row));
        assert_eq!(outputs, formulas.row(row), "row {row} of {}", formulas.text);
    }
}

#[test]
fn random_formulas_give_their_whole_truth_tables() {
    for seed in 0..12 {
        let inputs = 2 + seed as usize % 3;
        let formulas = Formulas::random(seed, inputs, 1 + seed as usize % 4, 1 + seed as usize % 5);
        check(&formulas, 0..1 << inputs);
    }
}

#[test]
fn a_circuit_of_two_hundred_gates_gives_its_whole_truth_table() {
    check(&Formulas::random(1, 2, 20, 10), 0..4);
}

#[test]
fn circuits_at_the_limit_are_laid_out() {
    for (seed, formulas) in [(1, 1), (2, 50), (3, MAX_GATES)] {
        let formulas = Formulas::random(seed, 6, formulas, MAX_GATES / formulas);
        let circuit = Circuit::new(&formulas.text).unwrap();
        assert_eq!(circuit.ports.outputs.len(), formulas.tables.len());
    }
}

#[test]
fn the_naive_step_gives_the_truth_tables_of_random_formulas() {
    for seed in 0..3 {
        check_naively(&Formulas::random(seed, 2, 2, 1 + seed as usize % 2));
    }
}

fn check_naively(formulas: &Formulas) {
    let circuit = Circuit::new(&formulas.text).unwrap();
    let topology = Topology::infinite(Dimensions::Three);
    for row in 0..4 {
        let mut pattern = start(&circuit, row).pattern().unwrap();
        for _ in 0..circuit.ports.settling_time {
            pattern = reference::step(&Circuit::rule(), topology, &pattern);
        }
        let outputs = circuit.ports.outputs.iter();
        let outputs = outputs.map(|it| {
            pattern
                .cells()
                .any(|cell| it.bounds.contains(cell.position))
        });
        assert_eq!(Vec::from_iter(outputs), formulas.row(row));
    }
}

#[test]
fn constants_repeats_and_precedence_are_right() {
    let [a, b, c] = [0, 1, 2].map(|input| INPUTS[input].1);
    let formulas = Formulas {
        text:
            "no = a & !a; yes = b | !b; one = 1; zero = 0 ^ 0\n same = a; again = !!a; not = a ^ 1;
               mixed = a | b ^ c & !a; later = yes & mixed;"
                .to_owned(),
        tables: vec![
            0,
            !0,
            !0,
            0,
            a,
            a,
            !a,
            a | (b ^ (c & !a)),
            a | (b ^ (c & !a)),
        ],
    };
    check(&formulas, 0..8);
    for (text, table) in [("1", !0), ("a & 0", 0), ("a & True | false", a)] {
        let text = text.to_owned();
        check(
            &Formulas {
                text,
                tables: vec![table],
            },
            0..2,
        );
    }
}

#[test]
fn inputs_may_be_flipped_at_any_multiple_of_the_period() {
    for seed in 0..6 {
        let formulas = Formulas::random(seed, 4, 3, 4);
        let circuit = Circuit::new(&formulas.text).unwrap();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut world = start(&circuit, 0);
        let mut row = 0;
        for _ in 0..40 {
            world
                .advance(circuit.ports.period * random.random_range(0..5))
                .unwrap();
            row = random.random_range(0..16);
            let is_on = |number: usize| value_in_row(&circuit.ports.inputs[number].name, row);
            set_inputs(&circuit.ports, &mut world, is_on);
        }
        assert_eq!(
            settled_outputs(&circuit.ports, &mut world),
            formulas.row(row)
        );
    }
}

#[test]
fn a_ripple_adders_guns_grow_in_proportion_to_its_bits() {
    let guns = |bits: usize| {
        let stage = |bit| {
            format!(
                "s{bit} = a{bit} ^ b{bit} ^ c{bit}; c{} = a{bit} & b{bit} | (a{bit} ^ b{bit}) & c{bit};",
                bit + 1
            )
        };
        Circuit::new(&String::from_iter((0..bits).map(stage)))
            .unwrap()
            .ports
            .lanes
            .len()
    };
    for bits in [4, 16, 64] {
        assert!(
            guns(bits) <= 28 * bits,
            "{} guns for {bits} bits",
            guns(bits)
        );
    }
}

#[test]
fn ports_survive_as_comments() {
    let ports = Circuit::new("größe = a ^ b_1; y = !a").unwrap().ports;
    let mut comments = vec![
        "Circuit input devices: 1,2".to_owned(),
        "Circuit output x: 0,0,0 0,0,99".to_owned(),
    ];
    assert_eq!(Ports::from_comments(&comments), None);
    comments.extend(ports.comments());
    assert_eq!(Ports::from_comments(&comments), Some(ports));
}

#[test]
fn bad_formulas_are_refused_with_the_cause() {
    let cases = [
        (" ; ".to_owned(), "there is no formula"),
        (
            "x = a &".to_owned(),
            r#"expected a name, 0, 1, ! or ( after "x = a &", but found nothing"#,
        ),
        (
            "x = a && b".to_owned(),
            r#"after "x = a &", but found "& b""#,
        ),
        (
            "x = a and b".to_owned(),
            r#"expected &, ^, | or the end after "x = a", but found "and b""#,
        ),
        ("x = (a | b".to_owned(), "expected &, ^, | or ) after"),
        (
            "x = a; a & b".to_owned(),
            r#"expected = (each formula needs a name) after "a""#,
        ),
        (
            "= a".to_owned(),
            "expected a name for the result at the start",
        ),
        ("x = 2a".to_owned(), r#"but found "2a""#),
        ("x = a; x = b".to_owned(), r#"two formulas are named "x""#),
        (
            "x = y; y = a".to_owned(),
            r#""y" is used before its formula ends"#,
        ),
        (
            "x = !x".to_owned(),
            r#""x" is used before its formula ends"#,
        ),
        ("a".repeat(41), "at most 40 characters"),
        ("a|".repeat(MAX_GATES + 1) + "a", "at most 500 gates"),
        ("x = a;".repeat(MAX_GATES + 1), "at most 500 formulas"),
        ("(".repeat(100_000), "at most 1000 deep"),
    ];
    for (text, expected) in cases {
        let message = Circuit::new(&text).err().unwrap().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

/// A preset's ports, and its world when it has first settled.
fn preset(name: &str) -> (Ports, Universe) {
    let story = Preset::find(name).unwrap().story();
    let ports = Ports::from_comments(&story.annotation.comments).unwrap();
    (ports, story.present(Limits::default()).unwrap())
}

/// Sets a running circuit's inputs to the bits of `inputs`, and returns its settled outputs as a number.
fn compute(ports: &Ports, world: &mut Universe, inputs: u32) -> u32 {
    set_inputs(ports, world, |number| inputs >> number & 1 == 1);
    let outputs = settled_outputs(ports, world).into_iter().rev();
    outputs.fold(0, |number, bit| number << 1 | u32::from(bit))
}

#[test]
fn the_gate_presets_give_their_truth_tables() {
    for (name, table) in [
        ("3D NOT gate", &[1, 0][..]),
        ("3D AND gate", &[0, 0, 0, 1]),
        ("3D XOR gate", &[0, 1, 1, 0]),
    ] {
        let (ports, mut world) = preset(name);
        for (inputs, &expected) in (0..).zip(table) {
            assert_eq!(compute(&ports, &mut world, inputs), expected, "{name}");
        }
    }
}

#[test]
fn the_adder_preset_gives_all_256_sums() {
    let (ports, mut world) = preset("4-bit adder");
    for inputs in 0..256 {
        // The inputs are a0, b0, a1, b1 and so on.
        let number = |first: u32| {
            (0..4)
                .map(|bit| (inputs >> (2 * bit + first) & 1) << bit)
                .sum::<u32>()
        };
        assert_eq!(compute(&ports, &mut world, inputs), number(0) + number(1));
    }
}

#[test]
fn the_latch_preset_remembers_which_input_was_on_last() {
    let (ports, mut world) = preset("3D latch");
    let [neither, set, reset] = [0, 1, 2];
    for (inputs, expected) in [
        (neither, 0),
        (set, 1),
        (neither, 1),
        (neither, 1),
        (reset, 0),
        (neither, 0),
        (set, 1),
        (reset, 0),
        (set, 1),
    ] {
        assert_eq!(compute(&ports, &mut world, inputs), expected);
    }
}
