//! A world modelled as a periodic core, the streams of objects that it emits, and stray objects.
//!
//! Seen from the core, each member of a stream takes the place of the one before it, so a period
//! changes nothing but the strays and the far end of each stream. The model fits gliders from a
//! gun, whatever their phases, and for the debris of a puffer.

use life::{Cell, Limits, Position, Rule, ScratchWorld, add, subtract};
use rustc_hash::FxHashSet;

use crate::identify::detector::ObjectDetector;
use crate::identify::extractor::ObjectExtractor;
use crate::object::envelope::{BoxTree, Envelope, Track};
use crate::object::{
    CellList, INTERACTION, Object, convoys, moved, never_meet, pieces, runs_as_predicted, sorted,
};

/// Escaped objects are checked together this many periods on, when each stream's leader has followers outside the zone.
const FORMATION_PERIODS: i64 = 3;

/// The period of a core, and how far it moves in each period.
#[derive(Clone, Copy)]
pub struct Motion {
    pub period: i64,
    pub shift: Position,
}

impl Motion {
    pub fn velocity(self) -> [f64; 3] {
        self.shift.map(|cells| cells as f64 / self.period as f64)
    }

    /// An object as it is `periods` periods later, in the core's frame of reference. `periods` may be negative.
    fn member(self, object: &Object, periods: i64) -> Member<'_> {
        Member {
            object,
            delay: periods * self.period,
            offset: self.shift.map(|cells| -cells * periods),
        }
    }
}

/// An object displaced in time and space.
#[derive(Clone, Copy)]
struct Member<'a> {
    object: &'a Object,
    delay: i64,
    offset: Position,
}

impl Member<'_> {
    fn cells_after(self, generations: i64) -> impl Iterator<Item = Cell> {
        let cells = self.object.cells_after(self.delay + generations);
        cells.map(move |cell| Cell {
            position: add(cell.position, self.offset),
            ..cell
        })
    }

    /// The object's path in the core's frame of reference.
    fn track(self, motion: Motion) -> Track {
        let velocity = self.object.velocity();
        let envelope = self.object.envelope();
        let travel = |axis: usize| velocity[axis] * self.delay as f64 + self.offset[axis] as f64;
        Track {
            start: std::array::from_fn(|axis| envelope[axis].map(|end| end + travel(axis))),
            velocity: std::array::from_fn(|axis| velocity[axis] - motion.velocity()[axis]),
        }
    }
}

struct Stream {
    /// The stream's leading object, as it is one period later.
    front: Object,
    length: i64,
}

/// A core with its streams and strays. Generations count from the earlier of the two worlds that it was inferred from.
pub struct Mechanism {
    pub motion: Motion,
    pub core: CellList,
    pub strays: Vec<Object>,
    streams: Vec<Stream>,
}

impl Mechanism {
    /// Infers a mechanism from a world's pieces and its cells one period later.
    /// `MechanismProof` then checks that it lasts.
    pub fn between(
        detector: &mut ObjectDetector,
        before: &[CellList],
        after: &[Cell],
        motion: Motion,
        max_object_period: usize,
    ) -> Option<Self> {
        let mut unexplained: FxHashSet<Cell> =
            moved(after, subtract([0; 3], motion.shift)).collect();
        let mut extractor = ObjectExtractor::new(before, max_object_period);
        // Cells that a stray lands on only seemed to stay in place, and belong to a stray too.
        while extractor.extract(detector, |cell| !unexplained.contains(cell))? {
            unexplained = moved(after, subtract([0; 3], motion.shift)).collect();
            let strays = extractor.objects();
            let mut landed = strays.flat_map(|stray| motion.member(stray, 1).cells_after(0));
            if !landed.all(|cell| unexplained.remove(&cell)) {
                return None;
            }
        }
        let mut core: FxHashSet<Cell> = extractor.rest().collect();
        let gained = sorted(unexplained.difference(&core).copied());
        let gained = pieces(&gained, detector.rule().reach());
        let mut fronts = ObjectExtractor::new(&gained, max_object_period);
        fronts.extract(detector, |_| true)?;
        let mut streams = Vec::new();
        for front in fronts.objects() {
            let length = take_stream(&mut core, front, motion, 0);
            if length == 0 || front.velocity() == motion.velocity() {
                return None;
            }
            streams.push(Stream {
                front: front.clone(),
                length,
            });
        }
        Some(Self {
            motion,
            core: sorted(core),
            strays: extractor.objects().cloned().collect(),
            streams,
        })
    }

    /// The objects emitted in one period.
    pub fn emitted(&self) -> impl ExactSizeIterator<Item = &Object> {
        self.streams.iter().map(|stream| &stream.front)
    }

    pub fn emits(&self) -> bool {
        !self.streams.is_empty()
    }

    fn strays(&self) -> impl Iterator<Item = Member<'_>> {
        self.strays.iter().map(|stray| self.motion.member(stray, 0))
    }

    fn leaders(&self) -> impl Iterator<Item = Member<'_>> {
        self.emitted().map(|front| self.motion.member(front, -1))
    }

    /// The strays and the streams' objects as they are `periods` periods later, including those emitted by then.
    fn members(&self, periods: i64) -> impl Iterator<Item = Member<'_>> {
        let strays = self.strays.iter();
        let streams = self.streams.iter().flat_map(move |stream| {
            (-stream.length..periods).map(|place| self.motion.member(&stream.front, place))
        });
        strays
            .map(move |stray| self.motion.member(stray, periods))
            .chain(streams)
    }

    /// The positions where the `cells` of a later generation differ from what the strays and streams would be alone.
    pub fn activity(&self, cells: &[Cell], generation: i64) -> Vec<Position> {
        let members = self.members(0);
        let mut missing: FxHashSet<Cell> = members
            .flat_map(|member| member.cells_after(generation))
            .collect();
        let mut places = Vec::new();
        for cell in cells {
            if !missing.remove(cell) {
                places.push(cell.position);
            }
        }
        places.extend(missing.iter().map(|cell| cell.position));
        places
    }

    /// The `cells` of a later generation without the strays, and with only the `kept` newest objects of each stream.
    pub fn stripped(&self, cells: &[Cell], generation: i64, kept: i64) -> CellList {
        let mut core: FxHashSet<Cell> = cells.iter().copied().collect();
        for cell in self.strays().flat_map(|it| it.cells_after(generation)) {
            core.remove(&cell);
        }
        for front in self.emitted() {
            let length = take_stream(&mut core, front, self.motion, generation);
            for back in (1..=length).rev().take(kept as usize) {
                core.extend(self.motion.member(front, -back).cells_after(generation));
            }
        }
        sorted(core)
    }

    /// Whether a stray keeps pace with the core and is close to it, which means that their common period is longer.
    pub fn has_stray_in(&self, zone: &BoxTree, rule: &Rule) -> bool {
        let mut tracks = self.strays().map(|stray| stray.track(self.motion));
        tracks.any(|track| track.velocity == [0.0; 3] && track.meets(zone, interaction(rule)))
    }

    /// Whether no stray, and no stream's leader, will ever come near the zone where the core is active.
    pub fn has_left(&self, zone: &BoxTree, rule: &Rule) -> bool {
        let mut outermost = self.strays().chain(self.leaders());
        outermost.all(|member| !member.track(self.motion).meets(zone, interaction(rule)))
    }

    /// Whether strays and streams of different velocities have passed each other for good.
    /// Streams may cross behind their leaders, since what happens there has been seen to repeat.
    pub fn has_spread(&self, rule: &Rule) -> bool {
        let reach = interaction(rule);
        let tracks = |members: &mut dyn Iterator<Item = Member<'_>>| -> Vec<Track> {
            members.map(|member| member.track(self.motion)).collect()
        };
        let strays = tracks(&mut self.strays());
        let leaders = tracks(&mut self.leaders());
        let is_clear = |stream: &Stream| {
            let youngest = self.motion.member(&stream.front, -stream.length);
            let path = youngest.track(self.motion);
            let is_crossed = |others: &[Track], head_start: f64| {
                others.iter().any(|other| {
                    other.velocity != path.velocity && other.crosses(&path, head_start, reach)
                })
            };
            !is_crossed(&strays, (stream.length * self.motion.period) as f64)
                && !is_crossed(&leaders, f64::INFINITY)
        };
        never_meet(&convoys(&self.strays), reach) && self.streams.iter().all(is_clear)
    }

    /// Whether the objects that have left the zone with one velocity do together what each does alone.
    pub fn keeps_formation(&self, zone: &BoxTree, rule: &Rule) -> bool {
        let mut outside: Vec<Member> = self
            .members(FORMATION_PERIODS)
            .filter(|member| !member.track(self.motion).meets(zone, interaction(rule)))
            .collect();
        let mut world = ScratchWorld::new(*rule, Limits::default());
        while let Some(first) = outside.first() {
            let velocity = first.object.velocity();
            let convoy: Vec<Member> = outside
                .extract_if(.., |member| member.object.velocity() == velocity)
                .collect();
            let periods = convoy.iter().map(|it| it.object.period());
            let predicted =
                |generation| sorted(convoy.iter().flat_map(|it| it.cells_after(generation)));
            if runs_as_predicted(&mut world, periods, predicted) != Some(true) {
                return false;
            }
        }
        true
    }
}

fn interaction(rule: &Rule) -> i64 {
    INTERACTION * rule.reach()
}

/// Removes the objects that follow `front` from `cells`, as far back as they go, and counts them.
fn take_stream(
    cells: &mut FxHashSet<Cell>,
    front: &Object,
    motion: Motion,
    generation: i64,
) -> i64 {
    let mut length = 0;
    loop {
        let next = motion.member(front, -length - 1);
        if !next.cells_after(generation).all(|it| cells.contains(&it)) {
            return length;
        }
        for cell in next.cells_after(generation) {
            cells.remove(&cell);
        }
        length += 1;
    }
}

/// The region where a core is active, as coarse tiles in the core's frame of reference.
pub struct Zone {
    motion: Motion,
    margin: f64,
    tiles: FxHashSet<Position>,
}

impl Zone {
    const TILE: i64 = 8;

    /// An empty zone for a world that is sampled every `stride` generations.
    /// Between samples, activity spreads at most at the speed of light.
    pub fn new(motion: Motion, stride: i64, rule: &Rule) -> Self {
        let speed = motion
            .velocity()
            .map(f64::abs)
            .into_iter()
            .fold(0.0, f64::max);
        Self {
            motion,
            margin: 1.0 + stride as f64 * (rule.reach() as f64 + speed),
            tiles: FxHashSet::default(),
        }
    }

    pub fn add(&mut self, places: impl IntoIterator<Item = Position>, generation: i64) {
        let Motion { period, shift } = self.motion;
        let travel = shift.map(|cells| cells * generation / period);
        let tile_of = |place| subtract(place, travel).map(|cell| cell.div_euclid(Self::TILE));
        self.tiles.extend(places.into_iter().map(tile_of));
    }

    pub fn box_tree(&self) -> BoxTree {
        let span = |tile: i64| {
            let first = (tile * Self::TILE) as f64;
            [
                first - self.margin,
                first + (Self::TILE - 1) as f64 + self.margin,
            ]
        };
        let boxes: Vec<Envelope> = self.tiles.iter().map(|tile| tile.map(span)).collect();
        BoxTree::new(boxes)
    }
}
