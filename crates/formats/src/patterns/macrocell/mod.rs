//! Golly's macrocell format, a quadtree whose equal branches are written once, and Lifecube's octree version of it.

mod node_reader;
mod node_writer;
mod truncation_signs;

use std::io::Write;
use std::sync::Arc;

use life::{Dimensions, Edges, Topology};
pub use node_reader::read_nodes;
use node_reader::{MAX_NODES, read_with_summary};
pub use node_writer::write_nodes;
use scene::{Draft, Options, Placement, Start, format_rule, table_file_name};
use truncation_signs::truncation_sign;

use super::rle::parse_generation;
use crate::patterns::common::truncation::{END, END_PROMISE};
use crate::patterns::common::{
    Metadata, NOT_INVERTED, StatedRule, metadata, rule_on, truncation, write_golly_notes,
};
use crate::text::{Line, lines};
use crate::{Export, FormatError};

pub const MARK_2D: &str = "[M2]";
pub const MARK_3D: &str = "[M3]";

pub fn read_2d(text: &str, options: &Options) -> Result<Draft, FormatError> {
    read(text, Dimensions::Two, options)
}

pub fn read_3d(text: &str, options: &Options) -> Result<Draft, FormatError> {
    read(text, Dimensions::Three, options)
}

fn read(text: &str, dimensions: Dimensions, options: &Options) -> Result<Draft, FormatError> {
    let is_2d = dimensions == Dimensions::Two;
    let body = lines(text).filter(|line| !line.text.is_empty()).skip(1);
    truncation::check_end(text)?;
    if body.clone().next().is_none() {
        let problem = "it is cut off, since nothing follows its first line";
        return Err(FormatError::new(problem));
    }
    let mut has_end = false;
    let mut rule = is_2d.then_some(Line {
        number: 1,
        text: "Life",
    });
    let mut generation = 0;
    let mut is_not_inverted = !is_2d;
    let mut metadata = Metadata::default();
    for line in body.clone().filter(|line| line.text.starts_with('#')) {
        if let Some(stated) = rule_on(line) {
            rule = Some(stated);
        } else if let Some(number) = line.tagged("#G") {
            generation = parse_generation(line, number.trim())?;
        } else if line.text.eq_ignore_ascii_case(END) {
            has_end = true;
        } else if line.text == NOT_INVERTED {
            is_not_inverted = true;
        } else {
            metadata.add_tagged(line);
        }
    }
    let mut stated = StatedRule::parse(rule, dimensions, options)?;
    if !is_not_inverted {
        stated.check_golly_birth_on_zero(generation, options)?;
    }
    let nodes = body.filter(|line| !line.text.starts_with('#'));
    let has_boundary_cell = |node: Line| node.text.starts_with("1 ") && node.text.contains('6');
    if stated.is_history && nodes.clone().any(has_boundary_cell) {
        stated = stated.with_whole_history(rule);
    }
    let (tree, summary) = read_with_summary(nodes, dimensions, &stated)?;
    let mut notices = Vec::from_iter(stated.dropped_marks_notice());
    if !has_end || summary.roots > 1 {
        notices.extend(truncation_sign(text, &summary, tree.shape()).map(truncation::notice));
    }
    Ok(metadata.apply_to(Draft {
        dimensions: Some(dimensions),
        rule: stated.rule,
        topology: stated.topology.or(Some(Topology::infinite(dimensions))),
        has_fixed_size: true,
        start: Some(Start::Tree(Arc::new(tree))),
        placement: Placement::Preferred,
        generation,
        notices,
        ..Draft::default()
    }))
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let rule = universe.rule();
    let topology = universe.topology();
    let tree = universe.cells().tree(universe.limits())?;
    let (mark, spelling) = match rule.dimensions() {
        Dimensions::Two => (MARK_2D, format_rule(rule, topology)),
        Dimensions::Three => (MARK_3D, rule.to_string()),
    };
    writeln!(out, "{mark} (Lifecube, {END_PROMISE})")?;
    writeln!(out, "#R {spelling}")?;
    if universe.generation() > 0 {
        writeln!(out, "#G {}", universe.generation())?;
    }
    metadata::write(export, ["#N ", "#O ", "#C "], out)?;
    let mut notices = Vec::new();
    if mark == MARK_2D {
        notices = write_golly_notes(universe, out)?;
    }
    if let Some(table) = rule.custom_table() {
        let file = table_file_name(table.name());
        notices.push(format!(
            "A macrocell file does not hold its rule table: keep {file:?} beside it."
        ));
    }
    if mark == MARK_3D && topology.edges() != Edges::Infinite {
        notices.push(format!(
            "A 3D macrocell file leaves out the size and edges ({topology})."
        ));
    }
    notices.extend(size_notice(write_nodes(&tree, out)?));
    write!(out, "{END}")?;
    Ok(notices)
}

/// Returns a notice if a file has too many nodes to be read again.
pub fn size_notice(nodes: usize) -> Option<String> {
    (nodes > MAX_NODES).then(|| {
        format!("Lifecube cannot open this file again: its tree has {nodes} nodes, and the limit is {MAX_NODES}.")
    })
}
