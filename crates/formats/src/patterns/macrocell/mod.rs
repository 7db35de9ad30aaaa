//! Golly's macrocell format, a quadtree whose equal branches are written once, and Lifecube's octree version of it.

mod node_reader;
mod node_writer;
mod truncation_signs;

use std::io::Write;
use std::sync::Arc;

use life::{Dimensions, Edges, Topology};
pub use node_reader::read_nodes;
use node_reader::{MAX_NODES, read_with_outline};
pub use node_writer::write_nodes;
use scene::{Draft, Options, Placement, Start, format_rule, table_file_name};
use truncation_signs::sign_of_cut;

use super::common::golly_notices::AS_WRITTEN;
use super::common::metadata::Metadata;
use super::common::stated_rule::{StatedRule, rule_on};
use super::common::truncation::{END, END_PROMISE};
use super::common::{golly_notices, metadata, truncation};
use super::rle::parse_generation;
use crate::text::{Line, lines};
use crate::{Export, FormatError};

pub const FLAT_MARK: &str = "[M2]";
pub const SOLID_MARK: &str = "[M3]";

pub fn read_flat(text: &str, options: &Options) -> Result<Draft, FormatError> {
    read(text, Dimensions::Two, options)
}

pub fn read_solid(text: &str, options: &Options) -> Result<Draft, FormatError> {
    read(text, Dimensions::Three, options)
}

fn read(text: &str, dimensions: Dimensions, options: &Options) -> Result<Draft, FormatError> {
    let is_flat = dimensions == Dimensions::Two;
    let body = lines(text).filter(|line| !line.text.is_empty()).skip(1);
    truncation::check_end(text).map_err(FormatError::Whole)?;
    if body.clone().next().is_none() {
        let problem = "it is cut off, since nothing follows its first line";
        return Err(FormatError::Whole(problem.to_owned()));
    }
    let mut has_end = false;
    let mut rule = is_flat.then_some(Line {
        number: 1,
        text: "Life",
    });
    let mut generation = 0;
    let mut is_as_written = !is_flat;
    let mut heading = Metadata::default();
    for line in body.clone().filter(|line| line.text.starts_with('#')) {
        if let Some(stated) = rule_on(line) {
            rule = Some(stated);
        } else if let Some(number) = line.tagged("#G") {
            generation = parse_generation(line, number.trim())?;
        } else if line.text.eq_ignore_ascii_case(END) {
            has_end = true;
        } else if line.text == AS_WRITTEN {
            is_as_written = true;
        } else {
            heading.add_tagged(line);
        }
    }
    let mut stated = StatedRule::parse(rule, dimensions, options)?;
    if !is_as_written {
        stated.check_golly_birth_on_zero(generation, options)?;
    }
    let nodes = body.filter(|line| !line.text.starts_with('#'));
    let has_boundary_cell = |node: Line| node.text.starts_with("1 ") && node.text.contains('6');
    if stated.is_history && nodes.clone().any(has_boundary_cell) {
        stated = stated.with_whole_history(rule);
    }
    let (tree, outline) = read_with_outline(nodes, dimensions, &stated)?;
    let mut notices = Vec::from_iter(stated.dropped_marks_notice());
    if !has_end || outline.roots > 1 {
        notices.extend(sign_of_cut(text, &outline, tree.shape()).map(truncation::notice));
    }
    Ok(heading.onto(Draft {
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
        Dimensions::Two => (FLAT_MARK, format_rule(rule, topology)),
        Dimensions::Three => (SOLID_MARK, rule.to_string()),
    };
    writeln!(out, "{mark} (Lifecube, {END_PROMISE})")?;
    writeln!(out, "#R {spelling}")?;
    if universe.generation() > 0 {
        writeln!(out, "#G {}", universe.generation())?;
    }
    metadata::write(export, ["#N ", "#O ", "#C "], out)?;
    let mut notices = Vec::new();
    if mark == FLAT_MARK {
        notices = golly_notices::write(universe, out)?;
    }
    if let Some(table) = rule.custom_table() {
        let file = table_file_name(table.name());
        notices.push(format!(
            "A macrocell file does not hold its rule table: keep {file:?} beside it."
        ));
    }
    if mark == SOLID_MARK && topology.edges() != Edges::Infinite {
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
