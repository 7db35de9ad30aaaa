//! Golly's macrocell format: a quadtree whose equal branches are written once.

use super::heading::Heading;
use super::rle::parse_generation;
use super::stated_rule::{StateError, StatedRule, rule_on};
use crate::formats::FormatError;
use crate::formats::text::{Line, lines, quoted};
use crate::life::{Dimensions, PatternBuilder, PatternError};
use crate::scene::{Draft, Options, Placement};

const MAX_NODES: usize = 1 << 24;

/// A node's side is `2^level`. Places in the tree then fit in `i128`.
const MAX_LEVEL: u32 = 120;

/// Nodes of this level, 32 cells a side, are drawn whole and then added row by row.
const TILE_LEVEL: u32 = 5;
type Tile = [[u8; 1 << TILE_LEVEL]; 1 << TILE_LEVEL];

#[derive(Clone, Copy)]
enum Content {
    /// 8x8 cells of a two-state rule, a byte a row.
    Leaf([u8; 8]),
    States([u8; 4]),
    Children([u32; 4]),
}

/// Each node knows its weight, so that a tree too large to expand is refused before it is.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    cells: u64,
    /// Up to the tile level, a bit for each row that holds a cell. Above it, how many such rows its tiles have.
    rows: u64,
}

impl Node {
    const EMPTY: Self = Self {
        level: 0,
        content: Content::States([0; 4]),
        cells: 0,
        rows: 0,
    };

    fn tile_rows(&self) -> u64 {
        if self.level <= TILE_LEVEL {
            self.rows.count_ones().into()
        } else {
            self.rows
        }
    }
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let body = lines(text).filter(|line| !line.text.is_empty()).skip(1);
    let mut rule = None;
    let mut generation = 0;
    let mut heading = Heading::default();
    for line in body.clone().filter(|line| line.text.starts_with('#')) {
        if let Some(stated) = rule_on(line) {
            rule = Some(stated);
        } else if let Some(number) = line.tagged("#G") {
            generation = parse_generation(line, number.trim())?;
        } else {
            heading.add_tagged(line);
        }
    }
    let stated = StatedRule::parse(
        rule.or(Some(Line {
            number: 1,
            text: "Life",
        })),
        Dimensions::Two,
        options,
    )?;
    stated.check_golly_birth_on_zero(generation, options)?;

    let mut nodes = vec![Node::EMPTY];
    for line in body.filter(|line| !line.text.starts_with('#')) {
        if nodes.len() > MAX_NODES {
            return Err(line.error(format_args!(
                "the tree has more than the limit of {MAX_NODES} nodes"
            )));
        }
        let node = if line.text.starts_with(['.', '*', '$']) {
            leaf(line.text)
        } else {
            branch(line.text, &nodes, &stated)
        };
        nodes.push(node.map_err(|problem| line.error(problem))?);
    }
    let root = nodes[nodes.len() - 1];
    let mut builder = PatternBuilder::default();
    builder.check_room(root.tile_rows()).map_err(|error| {
        FormatError::Whole(format!(
            "its tree holds {}{} cells, and {error}",
            if root.cells == u64::MAX { "over " } else { "" },
            root.cells
        ))
    })?;
    let half = (1i128 << root.level) / 2;
    // Golly puts the first cell of the south-east quarter at (0, 1).
    expand(&nodes, root, [-half, 1 - half], &mut builder)?;
    Ok(heading.onto(Draft {
        generation,
        ..stated.draft(builder.finish(), Placement::Preferred)
    }))
}

#[derive(Debug, thiserror::Error)]
enum NodeError {
    #[error("a leaf is larger than 8x8 cells")]
    LargeLeaf,
    #[error("{0:?} does not belong in a leaf, which has only ., * and $")]
    StrayInLeaf(char),
    #[error("{quoted} is not a node, which is a level and four children")]
    NotANode { quoted: String },
    #[error("the tree is deeper than the limit of {MAX_LEVEL} levels")]
    TooDeep,
    #[error("node {number} is used before it is defined")]
    Undefined { number: u32 },
    #[error("node {number} has level {found}, and cannot be a quarter of level {level}")]
    WrongLevel { number: u32, found: u32, level: u32 },
    #[error(transparent)]
    State(#[from] StateError),
}

fn leaf(text: &str) -> Result<Node, NodeError> {
    let mut rows = [0u8; 8];
    let mut x = 0;
    let mut y = 0;
    for character in text.chars() {
        match character {
            '$' => {
                x = 0;
                y += 1;
            }
            '.' => x += 1,
            '*' if x < 8 && y < 8 => {
                rows[y] |= 1 << x;
                x += 1;
            }
            '*' => return Err(NodeError::LargeLeaf),
            _ => return Err(NodeError::StrayInLeaf(character)),
        }
    }
    let filled_rows = (0..8).map(|y| u64::from(rows[y] != 0) << y).sum();
    Ok(Node {
        level: 3,
        content: Content::Leaf(rows),
        cells: u64::from_le_bytes(rows).count_ones().into(),
        rows: filled_rows,
    })
}

fn branch(text: &str, nodes: &[Node], rule: &StatedRule) -> Result<Node, NodeError> {
    let numbers: Option<Vec<u32>> = text
        .split_whitespace()
        .take(6)
        .map(|number| number.parse().ok())
        .collect();
    let Some(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(NodeError::NotANode {
            quoted: quoted(text),
        });
    };
    if level > MAX_LEVEL {
        return Err(NodeError::TooDeep);
    }
    let mut states = [0; 4];
    let mut children = [Node::EMPTY; 4];
    for (quarter, number) in [nw, ne, sw, se].into_iter().enumerate() {
        if level == 1 {
            states[quarter] = rule.translate(number.try_into().unwrap_or(u16::MAX))?;
            children[quarter].cells = u64::from(states[quarter] != 0);
            children[quarter].rows = children[quarter].cells;
        } else if number != 0 {
            children[quarter] = *nodes
                .get(number as usize)
                .ok_or(NodeError::Undefined { number })?;
            if children[quarter].level != level - 1 {
                let found = children[quarter].level;
                return Err(NodeError::WrongLevel {
                    number,
                    found,
                    level,
                });
            }
        }
    }
    let rows = match children.map(|child| child.rows) {
        [nw, ne, sw, se] if level <= TILE_LEVEL => nw | ne | (sw | se) << (1 << (level - 1)),
        _ => children
            .iter()
            .map(Node::tile_rows)
            .fold(0, u64::saturating_add),
    };
    let content = if level == 1 {
        Content::States(states)
    } else {
        Content::Children([nw, ne, sw, se])
    };
    Ok(Node {
        level,
        content,
        cells: children
            .iter()
            .map(|child| child.cells)
            .fold(0, u64::saturating_add),
        rows,
    })
}

fn expand(
    nodes: &[Node],
    node: Node,
    [left, top]: [i128; 2],
    builder: &mut PatternBuilder,
) -> Result<(), PatternError> {
    match node.content {
        _ if node.cells == 0 => {}
        Content::Children(children) if node.level > TILE_LEVEL => {
            let half = 1 << (node.level - 1);
            for (quarter, child) in (0..).zip(children) {
                expand(
                    nodes,
                    nodes[child as usize],
                    [left + quarter % 2 * half, top + quarter / 2 * half],
                    builder,
                )?;
            }
        }
        _ => {
            let mut tile = Tile::default();
            draw(nodes, node, [0, 0], &mut tile);
            for (y, row) in (top..).zip(&tile) {
                let [x, y] =
                    [left, y].map(|place| i64::try_from(place).map_err(|_| PatternError::TooFar));
                builder.push_row([x?, y?, 0], row)?;
            }
        }
    }
    Ok(())
}

fn draw(nodes: &[Node], node: Node, [left, top]: [usize; 2], tile: &mut Tile) {
    match node.content {
        _ if node.cells == 0 => {}
        Content::Leaf(rows) => {
            for cell in 0..64 {
                tile[top + cell / 8][left + cell % 8] = rows[cell / 8] >> (cell % 8) & 1;
            }
        }
        Content::States(states) => {
            for (cell, state) in states.into_iter().enumerate() {
                tile[top + cell / 2][left + cell % 2] = state;
            }
        }
        Content::Children(children) => {
            let half = 1 << (node.level - 1);
            for (quarter, child) in children.into_iter().enumerate() {
                draw(
                    nodes,
                    nodes[child as usize],
                    [left + quarter % 2 * half, top + quarter / 2 * half],
                    tile,
                );
            }
        }
    }
}
