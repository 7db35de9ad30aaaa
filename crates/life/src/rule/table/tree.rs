//! A `@TREE` section: a decision tree whose nodes each read one cell, and lead to a node of the level below
//! or to a state.

use super::sections::Line;
use super::{TableError, state_in_rows};

/// The order in which a tree reads the 3x3 square, from the root down.
const MOORE: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub(super) struct DecisionTree {
    pub states: usize,
    pub inputs: &'static [usize],
    /// For each node and each state: the next node's index in this list, or at level 1 the resulting state.
    branches: Vec<u32>,
    /// The level of each node. Nodes of level 1 look at the cell itself.
    levels: Vec<u8>,
}

impl DecisionTree {
    pub fn read(lines: &[Line]) -> Result<Self, TableError> {
        let setting = |name: &str, allowed| {
            // As in Golly, the last of repeated settings applies.
            let line = lines.iter().rfind(|line| line.words().next() == Some(name));
            let line =
                line.ok_or_else(|| TableError::new(format!("the tree has no {name} line")))?;
            line.number(
                line.words().nth(1).unwrap_or_default(),
                &format!("a value for {name}"),
                allowed,
            )
        };
        let inputs = match setting("num_neighbors", 4..=8)? {
            4 => &MOORE[4..],
            8 => &MOORE[..],
            _ => return Err(TableError::new("num_neighbors must be 4 or 8")),
        };
        let mut tree = Self {
            states: setting("num_states", 2..=256)?,
            inputs,
            branches: Vec::new(),
            levels: Vec::new(),
        };
        for &line in lines.iter().filter(|line| !line.text.starts_with("num_")) {
            tree.read_node(line)?;
        }
        if tree.levels.len() != setting("num_nodes", 1..=u32::MAX as usize)?
            || tree.levels.last() != Some(&(inputs.len() as u8))
        {
            return Err(TableError::new(
                "the tree is incomplete: it must have num_nodes nodes, and end with its root",
            ));
        }
        Ok(tree)
    }

    fn read_node(&mut self, line: Line) -> Result<(), TableError> {
        let words: Vec<_> = line.words().take(self.states + 2).collect();
        if words.len() != self.states + 1 {
            return Err(line.error(format!(
                "a node needs its level and {} more numbers",
                self.states
            )));
        }
        let level = line.number(words[0], "a level", 1..=self.inputs.len())? as u8;
        for word in &words[1..] {
            let branch = if level == 1 {
                line.number(word, "a state", 0..=self.states - 1)?
            } else {
                let node = word
                    .parse()
                    .ok()
                    .filter(|&node: &usize| self.levels.get(node) == Some(&(level - 1)));
                let problem = "a node may lead only to earlier nodes of the level below";
                node.ok_or_else(|| line.error(problem))? * self.states
            };
            self.branches.push(branch as u32);
        }
        self.levels.push(level);
        Ok(())
    }

    /// Whether every node treats a neighbour in state `a` like one in state `b`.
    pub fn are_alike_as_neighbours(&self, a: usize, b: usize) -> bool {
        let mut nodes = self.branches.chunks(self.states).zip(&self.levels);
        nodes.all(|(branches, &level)| level == 1 || branches[a] == branches[b])
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.branches[..]) + self.levels.len()
    }

    #[inline(always)]
    pub fn next(&self, rows: [u32; 3]) -> u8 {
        let follow =
            |node: usize, &place: &usize| self.branches[node + state_in_rows(rows, place)] as usize;
        let (corners, others) = MOORE.split_at(4);
        let mut node = self.branches.len() - self.states;
        if self.inputs.len() == MOORE.len() {
            node = corners.iter().fold(node, follow);
        }
        others.iter().fold(node, follow) as u8
    }

    /// Writes the `@TREE` section for the function `next`. `class` maps each state to the lowest state with
    /// the same effect as a neighbour.
    pub fn text_of(states: u8, class: impl Fn(u8) -> u8, next: impl Fn(&[u8; 9]) -> u8) -> String {
        let mut writer = Writer {
            states,
            class,
            next,
            nodes: Vec::new(),
        };
        writer.node([0; 9], MOORE.len());
        let count = writer.nodes.len();
        let nodes = writer.nodes.join("\n");
        format!("@TREE\nnum_states={states}\nnum_neighbors=8\nnum_nodes={count}\n{nodes}\n")
    }
}

struct Writer<Class, Next> {
    states: u8,
    class: Class,
    next: Next,
    nodes: Vec<String>,
}

impl<Class: Fn(u8) -> u8, Next: Fn(&[u8; 9]) -> u8> Writer<Class, Next> {
    fn node(&mut self, mut around: [u8; 9], level: usize) -> usize {
        let mut branches = Vec::new();
        for state in 0..self.states {
            around[MOORE[MOORE.len() - level]] = state;
            branches.push(match (level, (self.class)(state)) {
                (1, _) => (self.next)(&around).into(),
                (_, class) if class < state => branches[usize::from(class)],
                _ => self.node(around, level - 1),
            });
        }
        let line = branches
            .iter()
            .fold(level.to_string(), |line, branch| format!("{line} {branch}"));
        self.nodes
            .iter()
            .position(|node| *node == line)
            .unwrap_or_else(|| {
                self.nodes.push(line);
                self.nodes.len() - 1
            })
    }
}
