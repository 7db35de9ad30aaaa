//! Finds routes by A* search.
//!
//! The two routes of a gate are found as one path, which runs from one operand's net to the other's. One of its corners
//! is the gate, and after that the path runs against the flow of the ships. Each corner inverts the signal and may
//! shift its phase, so the number of corners decides whether the path can end at an anchor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use life::{Axis, Bounds};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::estimate::{
    GUN_COST, GUN_NOISE, HASTY_GATE_COST, LAYER_COST, SPRAWL_COSTS, STEP_COST, Target,
    corners_between, lengthening_cost,
};
use super::lattice::{Heading, Site};
use super::layout::{Anchor, Layout, Route};
use super::netlist::{Gate, Literal};
use super::parts::TAP_GUN_DISTANCE;
use super::space::Space;

/// The search gives up after this many paths. It usually needs a few thousand.
const MAX_PATHS: usize = 200_000;

/// After this many paths that overlap themselves, the search starts again without their gates. Such paths have taken
/// states that sound paths need.
const MAX_OVERLAPS: usize = 12;

/// The choices that differ from one search for a route to the next.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub seed: u64,
    /// How many times over the search expects the cost that is left. A search in more haste finds a longer route, but
    /// tries far fewer paths.
    pub haste: i64,
    /// Whether paths pay for leaving the middle layers, which only a small circuit can avoid.
    pub keeps_flat: bool,
}

/// What a path must reach.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// The second operand of a gate, by way of the gate.
    Gate(&'a Gate),
    /// A way out of the circuit, in this direction if one is given.
    Output(Option<Heading>),
}

/// A path's arrival at a node. Of two paths that arrive in the same state, only the cheaper is followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    node: Site,
    heading: Heading,
    /// The number of corners so far, counted only as far as any target's phase requires.
    corners: i64,
    is_negated: bool,
    is_past_gate: bool,
}

#[derive(Clone, Copy)]
struct Path {
    state: State,
    cost: i64,
    /// The index of the path that is one step shorter.
    before: Option<usize>,
    /// The index of the anchor that the path starts from.
    start: usize,
    /// The index of the path that ended at the gate, with the heading that this path took from there.
    gate: Option<(usize, Heading)>,
    /// Whether the last step ended at an anchor of the second operand.
    is_joined: bool,
}

pub struct Router<'a> {
    layout: &'a Layout,
    space: &'a Space<'a>,
    from: Literal,
    goal: Goal<'a>,
    attempt: Attempt,
    starts: Vec<Anchor>,
    /// The second operand's anchors, by their node and the heading of a path that arrives there.
    ends: FxHashMap<(Site, Heading), Anchor>,
    targets: Vec<Target>,
    paths: Vec<Path>,
    /// The paths to follow, by their expected cost. Among equals the newest is first, since it has come furthest.
    queue: BinaryHeap<(Reverse<i64>, usize)>,
    followed: FxHashSet<State>,
    /// The nodes at which a gate led to paths that overlap themselves.
    barred_gates: Vec<Site>,
}

impl<'a> Router<'a> {
    pub fn new(
        layout: &'a Layout,
        space: &'a Space,
        from: Literal,
        goal: Goal<'a>,
        attempt: Attempt,
    ) -> Self {
        let mut ends = FxHashMap::default();
        let mut targets = Vec::new();
        if let Goal::Gate(Gate {
            operands: [_, to], ..
        }) = goal
        {
            let anchors = space.anchors_of(to.signal);
            for alike in
                anchors.chunk_by(|a, b| (a.wire.stream, a.is_tap) == (b.wire.stream, b.is_tap))
            {
                let mut nodes = Bounds::of_cell(alike[0].node);
                for &end in alike {
                    // A path that flies back along an open stream's lane is sure to reach its anchor, so it ends at once.
                    let furthest = if end.is_tap {
                        end.node
                    } else {
                        space.exit(end.node, end.heading)
                    };
                    let lane = end.heading.sites(end.node, furthest).step_by(2);
                    ends.extend(lane.map(|node| ((node, end.heading.reversed()), end)));
                    nodes = nodes.union(Bounds::of_cell(end.node));
                }
                targets.push(Target {
                    nodes,
                    stream: layout.streams[alike[0].wire.stream],
                    phase: alike[0].phase,
                    is_negated: alike[0].negates(*to),
                    is_tap: alike[0].is_tap,
                });
            }
        }
        Self {
            layout,
            space,
            from,
            goal,
            attempt,
            starts: space.anchors_of(from.signal),
            ends,
            targets,
            paths: Vec::new(),
            queue: BinaryHeap::new(),
            followed: FxHashSet::default(),
            barred_gates: Vec::new(),
        }
    }

    /// Drops the paths in progress, and starts one from each anchor.
    fn restart(&mut self) {
        self.queue.clear();
        self.followed.clear();
        for (start, anchor) in self.starts.clone().into_iter().enumerate() {
            let state = State {
                node: anchor.heading.step(anchor.node, 2),
                heading: anchor.heading,
                corners: 0,
                is_negated: anchor.negates(self.from),
                is_past_gate: false,
            };
            if self.space.is_free_node(state.node) {
                self.push(Path {
                    state,
                    cost: self.anchor_cost(&anchor),
                    before: None,
                    gate: None,
                    start,
                    is_joined: false,
                });
            }
        }
    }

    /// The routes of a cheap path to the goal: two for a gate, and one for an output.
    pub fn search(mut self) -> Option<Vec<Route>> {
        self.restart();
        let mut overlaps = Vec::new();
        while let Some((_, index)) = self.queue.pop().filter(|_| self.paths.len() < MAX_PATHS) {
            let path = self.paths[index];
            if !path.is_joined && !self.followed.insert(path.state) {
                continue;
            }
            if path.is_joined || self.is_output(path.state) {
                let routes = self.routes_of(index);
                if self.has_no_overlap(&routes) {
                    return Some(routes);
                }
                overlaps.extend(routes.get(1).map(|route| route.end));
            }
            if overlaps.len() == MAX_OVERLAPS {
                self.barred_gates.append(&mut overlaps);
                self.restart();
            } else if !path.is_joined {
                self.follow(index);
            }
        }
        None
    }

    fn is_output(&self, state: State) -> bool {
        matches!(self.goal, Goal::Output(exit) if exit.is_none_or(|exit| exit == state.heading))
            && !state.is_negated
            && self.space.is_way_out(state.node, state.heading)
    }

    fn gun_cost(&self, node: Site, heading: Heading, is_gate: bool) -> i64 {
        let hash = FxBuildHasher.hash_one((self.attempt.seed, node, heading, is_gate));
        GUN_COST + (hash % GUN_NOISE as u64) as i64
    }

    fn anchor_cost(&self, anchor: &Anchor) -> i64 {
        let tap = i64::from(anchor.is_tap) * self.gun_cost(anchor.node, anchor.heading, false);
        tap + lengthening_cost(&self.layout.streams[anchor.wire.stream], anchor.node)
    }

    fn push(&mut self, mut path: Path) {
        let state = path.state;
        let mut expected = 0;
        if !path.is_joined {
            if self.followed.contains(&path.state) {
                return;
            }
            let Bounds { min, max } = self.space.built;
            let is_outside = |axis: usize| !(min[axis]..=max[axis]).contains(&state.node[axis]);
            let sprawl = (0..3)
                .filter(|&axis| is_outside(axis))
                .map(|axis| SPRAWL_COSTS[axis]);
            let layers =
                (state.node[Axis::Y].abs() / 2 - 1).max(0) * i64::from(self.attempt.keeps_flat);
            path.cost += STEP_COST + sprawl.max().unwrap_or(0) + layers * LAYER_COST;
            let phase = self.starts[path.start].phase;
            let costs = self.targets.iter().map(|target| {
                let for_phase = corners_between(phase, target.phase) - state.corners;
                let corners = for_phase.max(i64::from(!state.is_past_gate));
                target.cost_from(state.node, state.heading, state.is_negated, corners)
            });
            let gate = i64::from(!state.is_past_gate) * (self.attempt.haste - 1) * HASTY_GATE_COST;
            expected = costs.min().unwrap_or(0) * self.attempt.haste + gate;
        }
        self.queue
            .push((Reverse(path.cost + expected), self.paths.len()));
        self.paths.push(path);
    }

    /// Adds each path that is one step longer: straight on, round a corner, or through the gate.
    fn follow(&mut self, index: usize) {
        let state = self.paths[index].state;
        let State { node, heading, .. } = state;
        self.step(index, state, 0);
        if !self.space.is_free(heading.step(node, 1)) {
            return;
        }
        let phase = self.starts[self.paths[index].start].phase;
        let required = self
            .targets
            .iter()
            .map(|it| corners_between(phase, it.phase));
        let corners = required.max().unwrap_or(0).min(state.corners + 1);
        let may_be_gate = !state.is_past_gate && !self.barred_gates.contains(&node);
        for turn in heading.turns() {
            if !self.space.is_free(turn.step(node, -1)) {
                continue;
            }
            let turned = State {
                heading: turn,
                corners,
                is_negated: !state.is_negated,
                ..state
            };
            self.step(index, turned, self.gun_cost(node, turn, false));
            if may_be_gate && self.has_room_for_gate(state, turn) {
                let through_gate = State {
                    is_past_gate: true,
                    ..turned
                };
                self.step(index, through_gate, self.gun_cost(node, turn, true));
            }
        }
    }

    /// The headings of the gate's results that will be used, if a path arrives at the gate and turns to `turn`.
    fn result_headings(&self, arrival: State, turn: Heading) -> impl Iterator<Item = Heading> {
        let streams = [
            (arrival.is_negated, arrival.heading),
            (!arrival.is_negated, turn.reversed()),
        ];
        let used = (streams.into_iter()).filter(|&(is_negated, _)| self.is_result_used(is_negated));
        used.map(|(_, heading)| heading)
    }

    fn has_room_for_gate(&self, arrival: State, turn: Heading) -> bool {
        let mut headings = self.result_headings(arrival, turn);
        matches!(self.goal, Goal::Gate(_))
            && headings.all(|heading| self.space.is_way_out(arrival.node, heading))
    }

    /// Whether a stream that brings an operand to the gate, or its negation, carries on a result that will be used.
    fn is_result_used(&self, is_negated: bool) -> bool {
        matches!(self.goal, Goal::Gate(gate) if self.layout.nets[gate.result_along(is_negated)].uses_left > 0)
    }

    /// Adds the path that leaves the last node of path `index` in the state `leaving`, if it can reach the next node.
    fn step(&mut self, index: usize, leaving: State, cost: i64) {
        let before = self.paths[index];
        let State { node, heading, .. } = leaving;
        let next = heading.step(node, 2);
        let mut path = Path {
            state: State {
                node: next,
                ..leaving
            },
            cost: before.cost + cost,
            before: Some(index),
            gate: (before.gate).or(leaving.is_past_gate.then_some((index, heading))),
            ..before
        };
        let blocks_result = |(gate, turn): (usize, Heading)| {
            let arrival = self.paths[gate].state;
            let mut headings = self.result_headings(arrival, turn);
            headings.any(|heading| heading.leads_to(arrival.node, next))
        };
        if path.gate.is_some_and(blocks_result) {
            return;
        }
        let Some(end) = self.ends.get(&(next, heading)) else {
            if self.space.is_free_node(next) && self.space.is_free(heading.step(node, 1)) {
                self.push(path);
            }
            return;
        };
        if let Goal::Gate(gate) = self.goal
            && leaving.is_past_gate
            && leaving.is_negated == end.negates(gate.operands[1])
            && corners_between(self.starts[path.start].phase, end.phase) <= leaving.corners
        {
            path.cost += self.anchor_cost(end) + heading.distance(next, end.node) * STEP_COST / 2;
            path.is_joined = true;
            self.push(path);
        }
    }

    fn routes_of(&self, index: usize) -> Vec<Route> {
        let last = self.paths[index];
        let mut first = Route {
            anchor: self.starts[last.start],
            corners: Vec::new(),
            end: last.state.node,
        };
        let mut second_corners = Vec::new();
        let mut later = last;
        while let Some(earlier) = later.before.map(|before| self.paths[before]) {
            let State { node, heading, .. } = earlier.state;
            if heading != later.state.heading {
                match (earlier.state.is_past_gate, later.state.is_past_gate) {
                    (true, _) => second_corners.push((node, heading.reversed())),
                    (false, true) => first.end = node,
                    (false, false) => first.corners.insert(0, (node, later.state.heading)),
                }
            }
            later = earlier;
        }
        let second = last.is_joined.then(|| Route {
            anchor: self.ends[&(last.state.node, last.state.heading)],
            corners: second_corners,
            end: first.end,
        });
        std::iter::once(first).chain(second).collect()
    }

    /// Whether the routes' streams meet only at their corners and their common end. The search itself keeps a path
    /// clear of the layout, but not of the path's own sites.
    fn has_no_overlap(&self, routes: &[Route]) -> bool {
        let mut sites = vec![routes[0].end];
        for (index, route) in routes.iter().enumerate() {
            let Anchor {
                mut node,
                mut heading,
                is_tap,
                ..
            } = route.anchor;
            let gun_sites = (1..=TAP_GUN_DISTANCE).filter(|_| is_tap);
            sites.extend(gun_sites.map(|back| heading.step(node, -back)));
            for &(corner, turn) in &route.corners {
                sites.extend(heading.sites(heading.step(node, 1), heading.step(corner, 1)));
                sites.push(turn.step(corner, -1));
                (node, heading) = (corner, turn);
            }
            let is_open = match self.goal {
                Goal::Gate(gate) => {
                    let is_negated = route.anchor.negates(gate.operands[index]);
                    self.is_result_used(is_negated ^ (route.corners.len() % 2 == 1))
                }
                Goal::Output(_) => true,
            };
            let last = if is_open {
                heading.step(self.space.exit(route.end, heading), 1)
            } else {
                route.end
            };
            let lane = heading.sites(heading.step(node, 1), heading.step(last, 1));
            sites.extend(lane.filter(|&site| site != route.end));
        }
        let mut seen = FxHashSet::default();
        sites.into_iter().all(|site| seen.insert(site))
    }
}
