//! Parses the node lines of a macrocell file into a tree.

use life::{
    ALIVE, Dimensions, EMPTY, NodeId, Nodes, PatternError, Position, Tree, TreeBuilder, TreeShape,
    add, set_bits,
};

use crate::FormatError;
use crate::patterns::common::{StateError, StatedRule};
use crate::text::{Line, quoted};

pub(super) const MAX_NODES: usize = 1 << 24;

/// The highest level of a node, whose side is `2^level`. A root may be far larger than its cells' bounding box.
const MAX_LEVEL: u32 = 120;

/// The level of a node that is written in `.`, `*` and `$`, which has 8 cells a side.
const PICTURE_LEVEL: u32 = 3;

/// The content of a node. A file's smallest nodes are smaller than a `Tree`'s leaves, so they are held as parsed until
/// a whole leaf is known.
#[derive(Clone, Copy)]
enum Content {
    /// A square of 8x8 cells of a two-state rule, with a byte for each row.
    Square(u64),
    /// The states of the cells of a level 1 node.
    States([u8; 8]),
    /// The file's numbers for the children of a node that is no larger than a leaf.
    Parts([u32; 8]),
    /// A node that is already in the tree.
    Built(NodeId),
}

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    content: Content,
    /// Whether a later node has this node as a child.
    is_used: bool,
}

/// The facts about a file's nodes that can show that the file is cut off.
pub(super) struct NodeSummary {
    pub nodes: usize,
    /// The number of nodes that have no parent. In a whole tree, the last node is the only one.
    pub roots: usize,
    /// The level of the last node.
    pub level: u32,
}

#[derive(Debug, thiserror::Error)]
enum NodeError {
    #[error("a leaf is larger than {0} cells")]
    LargeLeaf(&'static str),
    #[error("{0:?} does not belong in a leaf, which has only {1}")]
    StrayInLeaf(char, &'static str),
    #[error("{quoted} is not a node, which is a level and {children} children")]
    NotANode {
        quoted: String,
        children: &'static str,
    },
    #[error("the tree is deeper than the limit of {MAX_LEVEL} levels")]
    TooDeep,
    #[error("the tree has more than the limit of {MAX_NODES} nodes")]
    TooMany,
    #[error("node {number} is used before it is defined")]
    Undefined { number: u32 },
    #[error("node {number} has level {found}, and cannot be a child of level {level}")]
    WrongLevel { number: u32, found: u32, level: u32 },
    #[error(transparent)]
    State(#[from] StateError),
}

impl NodeError {
    fn at(self, line: Line) -> FormatError {
        match self {
            Self::State(error) => FormatError::from(error).at_line(line.number),
            other => line.error(other),
        }
    }
}

struct Reader<'a> {
    rule: &'a StatedRule,
    shape: TreeShape,
    builder: TreeBuilder,
    /// The nodes, indexed by their numbers in the file. Node 0 is empty at any level.
    nodes: Vec<Node>,
}

/// Parses node lines into a tree. The last line is the root.
pub fn read_nodes<'t>(
    lines: impl Iterator<Item = Line<'t>>,
    dimensions: Dimensions,
    rule: &StatedRule,
) -> Result<Tree, FormatError> {
    Ok(read_with_summary(lines, dimensions, rule)?.0)
}

pub(super) fn read_with_summary<'t>(
    lines: impl Iterator<Item = Line<'t>>,
    dimensions: Dimensions,
    rule: &StatedRule,
) -> Result<(Tree, NodeSummary), FormatError> {
    let shape = TreeShape {
        dimensions,
        states: rule.states(),
    };
    let empty = Node {
        level: 1,
        content: Content::States([0; 8]),
        is_used: true,
    };
    let mut reader = Reader {
        rule,
        shape,
        builder: TreeBuilder::new(shape),
        nodes: vec![empty],
    };
    for line in lines {
        reader.add_line(line.text).map_err(|error| error.at(line))?;
    }
    let nodes = reader.nodes.len() - 1;
    let summary = NodeSummary {
        nodes,
        roots: reader.nodes.iter().filter(|node| !node.is_used).count(),
        level: reader.nodes[nodes].level,
    };
    Ok((reader.finish()?, summary))
}

impl Reader<'_> {
    fn add_line(&mut self, text: &str) -> Result<(), NodeError> {
        if self.nodes.len() > MAX_NODES {
            return Err(NodeError::TooMany);
        }
        let mut node = if text.starts_with(['.', '*', '$', '/']) {
            self.picture(text)?
        } else {
            self.branch(text)?
        };
        if node.level == self.shape.level(0) && matches!(node.content, Content::Parts(_)) {
            let mut leaf = vec![0; self.shape.leaf_words()];
            self.visit_cells(node, [0; 3], &mut |place, state| {
                self.shape
                    .set_state(&mut leaf, self.shape.bit_of(place), state);
            });
            node.content = Content::Built(self.builder.add_leaf(&leaf));
        }
        self.nodes.push(node);
        Ok(())
    }

    fn picture(&mut self, text: &str) -> Result<Node, NodeError> {
        let is_3d = self.shape.dimensions == Dimensions::Three;
        let (size, marks) = if is_3d {
            ("8x8x8", "., *, $ and /")
        } else {
            ("8x8", "., * and $")
        };
        let mut layers = [0; TreeShape::MAX_LEAF_WORDS];
        let [mut x, mut y, mut z] = [0usize; 3];
        for character in text.chars() {
            match character {
                '/' if is_3d => [x, y, z] = [0, 0, z + 1],
                '$' => [x, y] = [0, y + 1],
                '.' => x += 1,
                '*' if x < 8 && y < 8 && z < 8 => {
                    layers[z] |= 1 << (8 * y + x);
                    x += 1;
                }
                '*' => return Err(NodeError::LargeLeaf(size)),
                _ => return Err(NodeError::StrayInLeaf(character, marks)),
            }
        }
        let content = if is_3d {
            Content::Built(self.builder.add_leaf(&layers[..self.shape.leaf_words()]))
        } else {
            Content::Square(layers[0])
        };
        Ok(Node {
            level: PICTURE_LEVEL,
            content,
            is_used: false,
        })
    }

    fn branch(&mut self, text: &str) -> Result<Node, NodeError> {
        let count = self.shape.children();
        let words = text.split_whitespace().take(count + 2);
        let numbers: Option<Vec<u32>> = words.map(|number| number.parse().ok()).collect();
        let Some(&[level @ (1..), ref children @ ..]) =
            numbers.as_deref().filter(|all| all.len() == count + 1)
        else {
            return Err(NodeError::NotANode {
                quoted: quoted(text),
                children: if count == 4 { "four" } else { "eight" },
            });
        };
        if level > MAX_LEVEL {
            return Err(NodeError::TooDeep);
        }
        let mut states = [0; 8];
        let mut parts = [EMPTY; 8];
        for (place, &number) in children.iter().enumerate() {
            if level == 1 {
                states[place] = self.rule.translate(number.try_into().unwrap_or(u16::MAX))?;
            } else if number != 0 {
                parts[place] = match self.use_child(number, level)?.content {
                    Content::Built(id) => id,
                    _ => number,
                };
            }
        }
        let content = match level.checked_sub(self.shape.level(0)) {
            _ if level == 1 => Content::States(states),
            None | Some(0) => Content::Parts(parts),
            Some(height) => {
                Content::Built(self.builder.add_branch(height as usize, &parts[..count]))
            }
        };
        Ok(Node {
            level,
            content,
            is_used: false,
        })
    }

    fn use_child(&mut self, number: u32, level: u32) -> Result<Node, NodeError> {
        let known = self.nodes.get_mut(number as usize);
        let child = known.ok_or(NodeError::Undefined { number })?;
        child.is_used = true;
        if child.level != level - 1 {
            let found = child.level;
            return Err(NodeError::WrongLevel {
                number,
                found,
                level,
            });
        }
        Ok(*child)
    }

    /// Visits the cells of a node that is no larger than a leaf. Some of the visited cells may be empty.
    fn visit_cells(&self, node: Node, corner: Position, visit: &mut impl FnMut(Position, u8)) {
        let beside = |place: usize| add(corner, TreeShape::child_offset(place, node.level - 1));
        match node.content {
            Content::Square(rows) => {
                for bit in set_bits(rows).map(i64::from) {
                    visit(add(corner, [bit % 8, bit / 8, 0]), ALIVE);
                }
            }
            Content::States(states) => {
                for (place, &state) in states[..self.shape.children()].iter().enumerate() {
                    visit(beside(place), state);
                }
            }
            Content::Parts(numbers) => {
                for (place, &number) in numbers.iter().enumerate().filter(|(_, part)| **part != 0) {
                    self.visit_cells(self.nodes[number as usize], beside(place), visit);
                }
            }
            Content::Built(id) => {
                for bit in 0..self.shape.leaf_cells() {
                    let state = self.shape.state_at(self.builder.leaf(id), bit);
                    visit(add(corner, self.shape.place_of(bit)), state);
                }
            }
        }
    }

    fn finish(mut self) -> Result<Tree, FormatError> {
        let root = self.nodes[self.nodes.len() - 1];
        let (height, id) = match (root.content, root.level.checked_sub(self.shape.level(0))) {
            (Content::Built(id), Some(height @ 1..)) => (height as usize, id),
            _ => (1, self.centred(root)),
        };
        let tree = self.builder.finish_at(height, id);
        Ok(tree.map_err(|_| PatternError::TooFar)?)
    }

    /// Builds the smallest branch, with the cells of a root that is no larger than a leaf at its centre.
    fn centred(&mut self, root: Node) -> NodeId {
        let shape = self.shape;
        let side = shape.leaf_side() as i64;
        let mut leaves = vec![vec![0; shape.leaf_words()]; shape.children()];
        let corner = shape.diagonal(side - (1 << (root.level - 1)));
        self.visit_cells(root, corner, &mut |place, state| {
            let [x, y, z] = place.map(|cells| (cells / side) as usize);
            let bit = shape.bit_of(place.map(|cells| cells % side));
            shape.set_state(&mut leaves[x + 2 * y + 4 * z], bit, state);
        });
        let ids = leaves.iter().map(|leaf| self.builder.add_leaf(leaf));
        let ids: Vec<_> = ids.collect();
        self.builder.add_branch(1, &ids)
    }
}
