//! Times awkward worlds beside their nearest easy neighbours, on one thread. Each ratio is of the time for one cell.
#![allow(clippy::print_stdout, reason = "the report is the benchmark's purpose")]

use std::time::Instant;

use anyhow::Result;
use life::{
    Axis, Dimensions, Edges, InstructionSet, Limits, Rule, SoupExtent, SoupRecipe, Symmetry,
    Topology, Twist, Universe,
};

const FADING: &str = "4-7/6-8/10";
const CYCLIC: &str = "R1/T3/C10/Ncube";

/// Each world is timed over this many generations, after as many that are not timed.
const GENERATIONS: u64 = 48;
const REPEATS: usize = 5;

#[derive(Clone, Copy)]
struct World {
    rule: &'static str,
    sides: [u32; 3],
    twist: Option<Twist>,
    symmetry: Symmetry,
}

fn world(rule: &'static str, sides: [u32; 3]) -> World {
    World {
        rule,
        sides,
        twist: None,
        symmetry: Symmetry::None,
    }
}

fn main() -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let sets = InstructionSet::available().into_iter().take(2);
    pool.install(|| sets.into_iter().try_for_each(report))
}

fn report(set: InstructionSet) -> Result<()> {
    println!("With {}:", set.name());
    let torus = world("B3/S23", [1024, 1024, 1]);
    let twisted = |twist| World {
        twist: Some(twist),
        ..torus
    };
    let cube = |side| world(FADING, [side; 3]);
    let slab = |sides| world(FADING, sides);
    let stepped = [
        (
            "Klein bottle, torus",
            twisted(Twist::Klein {
                axis: Axis::X,
                is_shifted: false,
            }),
            torus,
        ),
        ("Sphere, torus", twisted(Twist::Sphere), torus),
        (
            "Shifted torus, torus",
            twisted(Twist::Shift {
                axis: Axis::Y,
                by: 5,
            }),
            torus,
        ),
        ("Cyclic, totalistic", world(CYCLIC, [128; 3]), cube(128)),
        (
            "4x724x724, lying down",
            slab([4, 724, 724]),
            slab([724, 724, 4]),
        ),
        (
            "724x4x724, lying down",
            slab([724, 4, 724]),
            slab([724, 724, 4]),
        ),
        (
            "1x1448x1448, lying down",
            slab([1, 1448, 1448]),
            slab([1448, 1448, 1]),
        ),
        ("65^3, 64^3", cube(65), cube(64)),
        ("512^3, 128^3", cube(512), cube(128)),
        ("1024^3, 128^3", cube(1024), cube(128)),
    ];
    for (name, awkward, easy) in stepped {
        print_row(name, [awkward.stepping(set)?, easy.stepping(set)?]);
    }
    let symmetric = World {
        symmetry: "full".parse().map_err(anyhow::Error::msg)?,
        ..cube(256)
    };
    for (name, awkward) in [
        ("Symmetric sowing, plain", symmetric),
        ("Cyclic sowing, plain", world(CYCLIC, [256; 3])),
    ] {
        print_row(name, [awkward.sowing(set)?, cube(256).sowing(set)?]);
    }
    Ok(())
}

fn print_row(name: &str, [awkward, easy]: [f64; 2]) {
    let [first, second] = [awkward, easy].map(|seconds| 1e-9 / seconds);
    println!(
        "  {name:<26} {first:>7.2} and {second:>7.2} billion cells a second: {:.2} times as long",
        awkward / easy
    );
}

impl World {
    fn cells(self) -> f64 {
        self.sides.map(f64::from).iter().product()
    }

    fn sown(self, set: InstructionSet) -> Result<Universe> {
        let dimensions = if self.rule == "B3/S23" {
            Dimensions::Two
        } else {
            Dimensions::Three
        };
        let topology = Topology::new(dimensions, self.sides, Edges::Wrap).with_twist(self.twist);
        let mut universe = Universe::new(
            Rule::parse(self.rule, dimensions)?,
            topology,
            Limits::default(),
        )?;
        universe.use_instruction_set(set);
        universe.sow_recipe(SoupRecipe {
            extent: SoupExtent::Full,
            symmetry: self.symmetry,
            ..SoupRecipe::default()
        })?;
        Ok(universe)
    }

    /// The seconds that sowing takes for each cell.
    fn sowing(self, set: InstructionSet) -> Result<f64> {
        let mut shortest = f64::INFINITY;
        for _ in 0..REPEATS {
            let began = Instant::now();
            self.sown(set)?;
            shortest = shortest.min(began.elapsed().as_secs_f64());
        }
        Ok(shortest / self.cells())
    }

    /// The seconds that one generation takes for each cell.
    fn stepping(self, set: InstructionSet) -> Result<f64> {
        let mut start = self.sown(set)?;
        start.advance(GENERATIONS)?;
        let mut shortest = f64::INFINITY;
        let first = Instant::now();
        for _ in 0..REPEATS {
            let mut universe = start.clone();
            let began = Instant::now();
            universe.advance(GENERATIONS)?;
            shortest = shortest.min(began.elapsed().as_secs_f64());
            if first.elapsed().as_secs() >= 1 {
                break;
            }
        }
        Ok(shortest / GENERATIONS as f64 / self.cells())
    }
}
