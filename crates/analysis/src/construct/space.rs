//! The room that a layout leaves for its next route, and the places at which that route may start or end.

use life::Bounds;
use rustc_hash::FxHashSet;

use super::lattice::{Heading, Site};
use super::layout::{Anchor, Layout, Net};
use super::netlist::Signal;
use super::parts::{TAP_GUN_DISTANCE, TAP_LAG};

/// The lowest x of a route, which keeps routes from hiding the inputs.
const MIN_X: i64 = 2;

/// Where a route may start and end. `margin` is the number of sites around the layout that it may use.
#[derive(Clone, Copy)]
pub enum Reach {
    Anywhere {
        margin: i64,
    },
    /// The route starts and ends at taps on open streams beyond the layout. It is long, but nothing crowds it.
    FromOutside {
        margin: i64,
    },
}

pub struct Space<'a> {
    layout: &'a Layout,
    /// The box around the layout.
    pub built: Bounds,
    /// The box that a route must stay in.
    region: Bounds,
    is_from_outside: bool,
    taken: FxHashSet<Site>,
    crossed: FxHashSet<Site>,
}

impl<'a> Space<'a> {
    /// The room for a route that uses `signals`.
    pub fn new(layout: &'a Layout, signals: &[Signal], reach: Reach) -> Self {
        let (Reach::Anywhere { margin } | Reach::FromOutside { margin }) = reach;
        let built = layout.bounds();
        let mut space = Self {
            layout,
            built,
            region: built.grown([margin; 3]),
            is_from_outside: matches!(reach, Reach::FromOutside { .. }),
            taken: FxHashSet::default(),
            crossed: layout.crossed_nodes(),
        };
        space.region.min[Heading::FORWARD.axis] = MIN_X;
        let nets = signals.iter().map(|&signal| &layout.nets[signal]);
        let used_up = nets.filter(|net| space.may_use_up(net));
        let released: Vec<_> = used_up.map(|net| net.wires[0].stream).collect();
        for (index, stream) in layout.streams.iter().enumerate() {
            let end = if stream.is_open && !released.contains(&index) {
                let exit = space.exit(stream.last, stream.heading);
                stream.heading.step(exit, TAP_GUN_DISTANCE)
            } else {
                stream.eater()
            };
            space.taken.extend(stream.heading.sites(stream.gun, end));
        }
        space
    }

    /// Whether a route may carry on along a net's open stream.
    fn may_use_up(&self, net: &Net) -> bool {
        net.uses_left == 1 && !self.is_from_outside
    }

    /// The last site of the region in a lane.
    pub fn exit(&self, site: Site, heading: Heading) -> Site {
        heading.last_in(self.region, site)
    }

    pub fn is_free(&self, site: Site) -> bool {
        !self.taken.contains(&site)
    }

    pub fn is_free_node(&self, node: Site) -> bool {
        self.region.contains(node) && self.is_free(node)
    }

    /// Whether a stream could fly from `node` out of the circuit. No stream may leave on the inputs' side, nor right
    /// beside another open stream, which would leave no room for a tap.
    pub fn is_way_out(&self, node: Site, heading: Heading) -> bool {
        let exit = self.exit(node, heading);
        let beside = heading.turns().map(|turn| turn.step(exit, 2));
        let lane = heading.sites(heading.step(node, 1), heading.step(exit, 1));
        heading != Heading::FORWARD.reversed() && lane.chain(beside).all(|site| self.is_free(site))
    }

    pub fn anchors_of(&self, signal: Signal) -> Vec<Anchor> {
        let net = &self.layout.nets[signal];
        let is_last_use = self.may_use_up(net);
        let may_tap = |node: &Site| match self.is_from_outside {
            true => !self.built.grown([2; 3]).contains(*node),
            false => !self.crossed.contains(node),
        };
        let mut anchors = Vec::new();
        for &wire in &net.wires {
            let stream = &self.layout.streams[wire.stream];
            if is_last_use && wire.to.is_none() {
                anchors.push(Anchor {
                    wire,
                    node: stream.last,
                    heading: stream.heading,
                    is_tap: false,
                    phase: stream.phase,
                });
            }
            let open_end = match is_last_use {
                true => stream.last,
                false => self.exit(stream.last, stream.heading),
            };
            let nodes = stream.heading.sites(wire.from, wire.to.unwrap_or(open_end));
            let nodes = nodes.step_by(2).skip(1);
            for node in nodes.filter(may_tap) {
                let has_room = |heading: &Heading| {
                    let mut sites = (-TAP_GUN_DISTANCE..=2).filter(|&distance| distance != 0);
                    sites.all(|distance| self.is_free(heading.step(node, distance)))
                };
                let headings = stream.heading.turns().into_iter().filter(has_room);
                anchors.extend(headings.map(|heading| Anchor {
                    wire,
                    node,
                    heading,
                    is_tap: true,
                    phase: stream.phase + TAP_LAG,
                }));
            }
        }
        anchors
    }
}
