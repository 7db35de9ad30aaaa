//! `lifecube circuit`: builds a world of guns, spaceships and eaters that computes Boolean formulas.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use analysis::construct::Circuit;
use anyhow::{Context, ensure};
use clap::Args;
use formats::PrintOptions;
use life::{Bounds, Dimensions, Limits, Pattern, Topology, with_separators};
use scene::{Annotation, Input, Ports, Scene, Start, Story};
use serde_json::{Map, Value, json};
use session::Exporter;
use session::editor::Timeline;

use super::output::{self, UsageError, cannot_write};
use super::run::output_file;

pub const EXAMPLES: &str = "\
Examples:
  lifecube circuit 'sum = a ^ b; carry = a & b' --set a=1,b=1 -o half-adder.rle3
  lifecube half-adder.rle3                     watch it, and click its inputs";

#[derive(Args)]
pub struct CircuitArguments {
    /// Formulas of names, ! (not), & (and), ^ (xor), | (or) and brackets, with ; between them. A formula may use an earlier one's name
    formulas: String,

    /// The inputs' values, as in a=1,b=0; a=5 sets a0, a1 and so on to the bits of 5 [default: all 0]
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',', value_parser = parse_setting)]
    set: Vec<(String, u64)>,

    /// Save the world; the extension picks the format, and rle3, mc3 and ron keep the names of the inputs and outputs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the rule, the timing and the boxes of the inputs and outputs as JSON
    #[arg(long)]
    json: bool,
}

fn parse_setting(text: &str) -> Result<(String, u64), &'static str> {
    let setting = text.split_once('=');
    let setting = setting
        .and_then(|(name, value)| Some((name.trim().to_owned(), value.trim().parse().ok()?)));
    setting.ok_or("write each input as NAME=0 or NAME=1")
}

pub fn build(arguments: &CircuitArguments) -> anyhow::Result<()> {
    let path = arguments.output.as_deref();
    let format = path.map(|path| output_file::writable_format(path, Dimensions::Three));
    let format = format.transpose()?;
    let circuit = Circuit::new(&arguments.formulas)?;
    let values = input_values(&arguments.set, &circuit.ports)?;
    let is_on = |name: &str| values.get(name) == Some(&true);
    let pattern = Arc::new(Pattern::from_cells(circuit.cells(is_on))?);
    let report = if arguments.json {
        as_json(&circuit.ports).to_string()
    } else {
        in_words(&circuit, &pattern, is_on)
    };
    if let Some((path, format)) = path.zip(format) {
        let story = story(&arguments.formulas, &circuit.ports, pattern);
        let exporter = Exporter::new(format, None, story.look(), PrintOptions::default());
        let timeline = Timeline::open(story, Limits::default(), 0)?;
        let notices = output_file::save(exporter, timeline, path);
        output::notices(&notices.with_context(|| cannot_write(path))?);
    } else if !arguments.json {
        output::notices(&["Nothing was saved. To save the world, add -o circuit.rle3".to_owned()]);
    }
    output::result(&report)
}

/// The value of each input that `--set` names. A number under the name `a` sets the inputs `a0`, `a1` and so on.
fn input_values(
    settings: &[(String, u64)],
    ports: &Ports,
) -> anyhow::Result<BTreeMap<String, bool>> {
    let inputs: Vec<_> = ports.inputs.iter().map(|it| it.name.as_str()).collect();
    let mut values = BTreeMap::new();
    for &(ref name, number) in settings {
        let is_input = |name: &String| inputs.contains(&name.as_str());
        let bits: Vec<_> = match is_input(name) {
            true => vec![name.clone()],
            false => ((0..u64::BITS)
                .map(|place| format!("{name}{place}"))
                .take_while(is_input))
            .collect(),
        };
        ensure!(
            !bits.is_empty(),
            UsageError::new(format!(
                "--set names {name:?}, but the inputs are: {}",
                listed(inputs.iter())
            ))
        );
        let largest = u64::MAX >> (u64::BITS as usize - bits.len());
        ensure!(
            number <= largest,
            UsageError::new(format!(
                "--set gives {name:?} the value {number}, but its largest is {largest}"
            ))
        );
        for (place, bit) in bits.into_iter().enumerate() {
            let is_on = number >> place & 1 == 1;
            ensure!(
                values.insert(bit.clone(), is_on) != Some(!is_on),
                UsageError::new(format!("--set gives {bit:?} both 0 and 1"))
            );
        }
    }
    Ok(values)
}

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.map(|item| item.to_string()).collect();
    if items.is_empty() {
        "none".to_owned()
    } else {
        items.join(", ")
    }
}

fn story(formulas: &str, ports: &Ports, pattern: Arc<Pattern>) -> Story {
    let formulas = formulas
        .split([';', '\n'])
        .map(str::trim)
        .filter(|it| !it.is_empty());
    let scene = Scene {
        rule: Circuit::rule(),
        topology: Topology::infinite(Dimensions::Three),
        start: Start::Pattern(pattern),
        generation: 0,
        inside: None,
    };
    let one_line = |formula: &str| Vec::from_iter(formula.split_whitespace()).join(" ");
    Story {
        annotation: Annotation {
            author: String::new(),
            comments: formulas.map(one_line).chain(ports.comments()).collect(),
        },
        ..Story::new("Circuit", scene)
    }
}

fn as_json(ports: &Ports) -> Value {
    let entry = |name: &String, bounds: Bounds| (name.clone(), json!([bounds.min, bounds.max]));
    let inputs = ports.inputs.iter().map(|it| entry(&it.name, it.bounds()));
    let outputs = ports.outputs.iter().map(|it| entry(&it.name, it.bounds));
    json!({
        "rule": Circuit::rule().to_string(),
        "period": ports.period,
        "settles_by": ports.settling_time,
        "inputs": Map::from_iter(inputs),
        "outputs": Map::from_iter(outputs),
    })
}

fn in_words(circuit: &Circuit, pattern: &Pattern, is_on: impl Fn(&str) -> bool) -> String {
    let Ports {
        inputs, outputs, ..
    } = &circuit.ports;
    let with_value = |input: &Input| format!("{}={}", input.name, u8::from(is_on(&input.name)));
    let [x, y, z] = pattern.bounds().map_or([0; 3], Bounds::sides);
    format!(
        "Inputs:  {}\nOutputs: {}\nGuns:    {}, in a box of {x}x{y}x{z} cells\nThe outputs are right from generation {}.",
        listed(inputs.iter().map(with_value)),
        listed(outputs.iter().map(|it| &it.name)),
        with_separators(circuit.ports.lanes.len() as u64),
        with_separators(circuit.ports.settling_time),
    )
}
