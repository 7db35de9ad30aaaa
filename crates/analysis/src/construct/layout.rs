//! A circuit's streams and crossings, as far as they have been laid.

use life::Bounds;
use rustc_hash::FxHashSet;

use super::lattice::{Heading, Site};
use super::netlist::{Gate, Literal, Netlist, Signal};
use super::parts::{MAX_VANISHING_LAG, PERIOD, TAP_GUN_DISTANCE, TAP_LAG};

/// The ships from one gun.
#[derive(Clone, Copy)]
pub struct Stream {
    pub gun: Site,
    pub heading: Heading,
    /// The generations by which the ships lag those of an input.
    pub phase: i64,
    /// The furthest node in use. The eater stands at the next site.
    pub last: Site,
    /// Whether the stream may yet be made longer. Its lane is then kept clear all the way out of the circuit, so
    /// that there is always room to reach it.
    pub is_open: bool,
}

impl Stream {
    pub fn eater(&self) -> Site {
        self.heading.step(self.last, 1)
    }
}

#[derive(Clone, Copy)]
pub struct Crossing {
    pub node: Site,
    /// The stream whose ships arrive first, and then the other.
    pub streams: [usize; 2],
    pub lag: i64,
}

/// The part of a stream that carries one signal.
#[derive(Clone, Copy)]
pub struct Wire {
    pub stream: usize,
    /// The node after which the stream carries the signal.
    pub from: Site,
    /// The node at which the signal is used up. The wire of an open stream has none.
    pub to: Option<Site>,
    /// Whether ships stand for 0.
    pub is_inverted: bool,
}

/// The wires of one signal.
#[derive(Clone, Default)]
pub struct Net {
    /// The first wire is on an open stream.
    pub wires: Vec<Wire>,
    /// The number of gates and outputs that have yet to be connected to the signal.
    pub uses_left: usize,
}

/// Where a route leaves a net. It either carries on along the net's open stream, which uses the signal up, or starts
/// with a tap: a new stream that crosses a wire, and so takes an inverted copy of the signal.
#[derive(Clone, Copy)]
pub struct Anchor {
    pub wire: Wire,
    pub node: Site,
    pub heading: Heading,
    pub is_tap: bool,
    pub phase: i64,
}

impl Anchor {
    /// Whether the ships that leave the anchor stand for the negation of `literal`.
    pub fn negates(&self, literal: Literal) -> bool {
        self.wire.is_inverted ^ self.is_tap ^ literal.is_negated
    }
}

/// A signal's way from its net to a node. No ship can be turned, so at each corner the stream crosses one from a new
/// gun, which carries the signal on, inverted.
pub struct Route {
    pub anchor: Anchor,
    /// Each corner's node, and the heading after it.
    pub corners: Vec<(Site, Heading)>,
    pub end: Site,
}

#[derive(Clone)]
pub struct Layout {
    /// The inputs' streams come first, in order.
    pub streams: Vec<Stream>,
    pub crossings: Vec<Crossing>,
    pub nets: Vec<Net>,
    /// The stream of each output that has been laid, with the output's number.
    pub outputs: Vec<(usize, usize)>,
}

impl Layout {
    /// The inputs and the constant 1, side by side along z and heading forward. `uses` counts each signal's uses.
    pub fn of_inputs(netlist: &Netlist, uses: &[usize]) -> Self {
        let net = |&uses_left: &usize| Net {
            uses_left,
            ..Net::default()
        };
        let mut layout = Self {
            streams: Vec::new(),
            crossings: Vec::new(),
            nets: uses.iter().map(net).collect(),
            outputs: Vec::new(),
        };
        let one = Some(Literal::ONE.signal).filter(|&one| uses[one] > 0);
        let inputs = netlist.inputs.iter().map(|&(_, signal)| signal);
        for (place, signal) in (0..).zip(inputs.chain(one)) {
            // The inputs stand in pairs, with a free lane between one pair and the next.
            let z = 2 * (place + place / 2);
            let stream = layout.add_stream([0, 0, z], Heading::FORWARD, 1, 0);
            layout.start_net(signal, stream, [0, 0, z]);
        }
        layout
    }

    /// Adds a stream through `node`, from a gun that is `distance` sites before it.
    fn add_stream(&mut self, node: Site, heading: Heading, distance: i64, phase: i64) -> usize {
        self.streams.push(Stream {
            gun: heading.step(node, -distance),
            heading,
            phase,
            last: node,
            is_open: false,
        });
        self.streams.len() - 1
    }

    fn start_net(&mut self, signal: Signal, stream: usize, from: Site) {
        let net = &mut self.nets[signal];
        self.streams[stream].is_open = net.uses_left > 0;
        net.wires.push(Wire {
            stream,
            from,
            to: None,
            is_inverted: false,
        });
    }

    pub fn extend(&mut self, stream: usize, node: Site) {
        let stream = &mut self.streams[stream];
        if stream.heading.distance(stream.last, node) > 0 {
            stream.last = node;
        }
    }

    fn cross(&mut self, node: Site, mut streams: [usize; 2]) {
        let [first, second] = streams.map(|stream| self.streams[stream].phase);
        let mut lag = (second - first).rem_euclid(PERIOD);
        if lag >= PERIOD - MAX_VANISHING_LAG {
            streams.reverse();
            lag = PERIOD - lag;
        }
        debug_assert!(lag <= MAX_VANISHING_LAG || lag == TAP_LAG);
        for stream in streams {
            self.extend(stream, node);
        }
        self.crossings.push(Crossing { node, streams, lag });
    }

    /// Lays a route with the given phase after each corner. Returns its last wire.
    fn lay(&mut self, signal: Signal, route: &Route, phases: &[i64]) -> Wire {
        let anchor = route.anchor;
        let mut wire = anchor.wire;
        let mut wires = Vec::new();
        let mut turn = |layout: &mut Self, wire: &mut Wire, node, stream, to| {
            layout.cross(node, [wire.stream, stream]);
            *wire = Wire {
                stream,
                from: node,
                to: Some(to),
                is_inverted: !wire.is_inverted,
            };
            wires.push(*wire);
        };
        let corners = route.corners.iter().map(|&(node, _)| node);
        let stops: Vec<Site> = corners.chain([route.end]).collect();
        if anchor.is_tap {
            let tap = self.add_stream(anchor.node, anchor.heading, TAP_GUN_DISTANCE, anchor.phase);
            turn(self, &mut wire, anchor.node, tap, stops[0]);
        }
        for (index, &(node, heading)) in route.corners.iter().enumerate() {
            let stream = self.add_stream(node, heading, 1, phases[index]);
            turn(self, &mut wire, node, stream, stops[index + 1]);
        }
        self.extend(wire.stream, route.end);
        let net = &mut self.nets[signal];
        net.uses_left -= 1;
        net.wires.extend(wires);
        self.streams[net.wires[0].stream].is_open = net.uses_left > 0;
        wire
    }

    /// Lays the routes of a gate's two operands, which end at the same node, and starts the nets of its results.
    pub fn add_gate(&mut self, gate: &Gate, routes: &[Route; 2]) {
        let [first, second] = routes;
        let corners = first.corners.len() + 1 + second.corners.len();
        let mut phases =
            phases_after_corners(first.anchor.phase, Some(second.anchor.phase), corners);
        phases.pop();
        let (ours, theirs) = phases.split_at_mut(first.corners.len());
        theirs.reverse();
        let wires = [
            self.lay(gate.operands[0].signal, first, ours),
            self.lay(gate.operands[1].signal, second, theirs),
        ];
        self.cross(first.end, wires.map(|wire| wire.stream));
        for (wire, operand) in wires.into_iter().zip(gate.operands) {
            let result = gate.result_along(wire.is_inverted ^ operand.is_negated);
            self.start_net(result, wire.stream, first.end);
        }
    }

    pub fn add_output(&mut self, number: usize, literal: Literal, route: &Route) {
        let phases = phases_after_corners(route.anchor.phase, None, route.corners.len());
        let wire = self.lay(literal.signal, route, &phases);
        self.streams[wire.stream].is_open = true;
        self.outputs.push((number, wire.stream));
    }

    /// The box around every site in use, grown to reach nodes.
    pub fn bounds(&self) -> Bounds {
        let ends = (self.streams.iter()).flat_map(|stream| [stream.gun, stream.eater()]);
        let bounds = Bounds::around(ends.map(Bounds::of_cell)).unwrap_or(Bounds::of_cell([0; 3]));
        Bounds {
            min: bounds.min.map(|low| low - low.rem_euclid(2)),
            max: bounds.max.map(|high| high + high.rem_euclid(2)),
        }
    }

    pub fn crossed_nodes(&self) -> FxHashSet<Site> {
        (self.crossings.iter().map(|crossing| crossing.node)).collect()
    }
}

/// The generations between two phases, the shorter way round.
pub fn phase_gap(a: i64, b: i64) -> i64 {
    (a - b).rem_euclid(PERIOD).min((b - a).rem_euclid(PERIOD))
}

/// Chooses the phase after each corner of a path, so that the last is `goal` if there is one.
///
/// Phases are kept near 0, so that any two signals can meet after few corners. A lag of 1 is preferred, since it needs
/// no catalysts.
fn phases_after_corners(start: i64, goal: Option<i64>, corners: usize) -> Vec<i64> {
    let mut phase = start;
    let next = |left: i64| {
        let is_in_reach =
            |&next: &i64| goal.is_none_or(|goal| phase_gap(next, goal) <= left * MAX_VANISHING_LAG);
        let rank = |&next: &i64| {
            let drift = phase_gap(next, 0).max(MAX_VANISHING_LAG);
            (drift, phase_gap(next, phase) != 1, -next)
        };
        let choices = phase - MAX_VANISHING_LAG..=phase + MAX_VANISHING_LAG;
        let best = choices.filter(is_in_reach).min_by_key(rank);
        phase = best.expect("the router leaves enough corners to reach the goal");
        phase
    };
    (0..corners as i64).rev().map(next).collect()
}
