//! `lifecube circuit`: builds a world of guns, spaceships and eaters that computes Boolean formulas.

use std::path::PathBuf;
use std::sync::Arc;

use analysis::construct::Circuit;
use anyhow::{Context, ensure};
use clap::Args;
use formats::PrintOptions;
use life::{Bounds, Dimensions, Limits, Pattern, Topology, with_separators};
use scene::{Annotation, Ports, Scene, Start, Story};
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

    /// The inputs' values, as in a=1,b=0 [default: all 0]
    #[arg(long, value_name = "NAME=0|1", value_delimiter = ',', value_parser = parse_setting)]
    set: Vec<(String, bool)>,

    /// Save the world; the extension picks the format, and rle3, mc3 and ron keep the names of the inputs and outputs
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print the rule, the timing and the boxes of the inputs and outputs as JSON
    #[arg(long)]
    json: bool,
}

fn parse_setting(text: &str) -> Result<(String, bool), &'static str> {
    match text
        .split_once('=')
        .map(|(name, value)| (name.trim(), value.trim()))
    {
        Some((name, value @ ("0" | "1"))) => Ok((name.to_owned(), value == "1")),
        _ => Err("write each input as NAME=0 or NAME=1"),
    }
}

pub fn build(arguments: &CircuitArguments) -> anyhow::Result<()> {
    let path = arguments.output.as_deref();
    let format = path.map(|path| output_file::writable_format(path, Dimensions::Three));
    let format = format.transpose()?;
    let circuit = Circuit::new(&arguments.formulas)?;
    check_settings(&arguments.set, &circuit.ports)?;
    let is_on = |name: &str| {
        arguments
            .set
            .iter()
            .any(|(set, is_on)| set == name && *is_on)
    };
    let pattern = Arc::new(Pattern::from_cells(circuit.cells(is_on))?);
    let report = if arguments.json {
        as_json(&circuit.ports).to_string()
    } else {
        in_words(&circuit, &pattern)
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

fn check_settings(settings: &[(String, bool)], ports: &Ports) -> anyhow::Result<()> {
    let inputs: Vec<_> = ports.inputs.iter().map(|it| it.name.as_str()).collect();
    for (name, value) in settings {
        ensure!(
            inputs.contains(&name.as_str()),
            UsageError::new(match inputs.as_slice() {
                [] => format!("--set names {name:?}, but the formulas have no inputs"),
                _ => format!(
                    "--set names {name:?}, but the inputs are {}",
                    inputs.join(", ")
                ),
            })
        );
        ensure!(
            !settings.contains(&(name.clone(), !value)),
            UsageError::new(format!("--set gives {name:?} both 0 and 1"))
        );
    }
    Ok(())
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

fn in_words(circuit: &Circuit, pattern: &Pattern) -> String {
    let Ports {
        inputs, outputs, ..
    } = &circuit.ports;
    let list = |names: Vec<&str>| {
        if names.is_empty() {
            "none".to_owned()
        } else {
            names.join(", ")
        }
    };
    let [x, y, z] = pattern.bounds().map_or([0; 3], Bounds::sides);
    format!(
        "Inputs:  {}\nOutputs: {}\nGuns:    {}, in a box of {x}x{y}x{z} cells\nThe outputs are right from generation {}.",
        list(inputs.iter().map(|it| it.name.as_str()).collect()),
        list(outputs.iter().map(|it| it.name.as_str()).collect()),
        with_separators(circuit.ports.lanes.len() as u64),
        with_separators(circuit.ports.settling_time),
    )
}
