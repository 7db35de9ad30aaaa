//! Chooses how to draw a world, and makes the picture.

use std::borrow::Cow;

use super::cubes::{self, MAX_CUBES, MAX_CUBES_WITHOUT_RAYS};
use super::past::{Needs, Past};
use super::raster::Raster;
use super::subject::{Shown, Subject};
use super::tones::Tones;
use super::volume::Volume;
use super::{Content, Framing, Method, Outline, Picture, REACH, Tone, Tower};
use crate::editor::Settled;
use crate::life::{BitPlanes, Bounds, Cells, Crop, Dimensions, Limits, Rule, UniverseError, Work};
use crate::scene::Cut;

// These count every cell of a world's chunks.
const MAX_CELLS_WITH_MOTION: u64 = 1 << 23;
const MAX_CELLS_WITH_FULL_AGES: u64 = 1 << 24;
const MAX_CELLS_WITH_TONES: u64 = 1 << 27;

/// A larger world replays fewer generations for its ages.
const FEW_AGE_BITS: usize = 3;

/// The most replaying for a picture that someone is watching.
const LIVE_PATIENCE: Work = Work::milliseconds(150);

/// Makes pictures of one record. It must be replaced when the record changes.
pub struct PictureMaker {
    tower: Tower,
    past: Option<Past>,
    limits: Limits,
    patience: Work,
}

impl PictureMaker {
    pub fn new(limits: Limits) -> Self {
        Self {
            tower: Tower::default(),
            past: None,
            limits,
            patience: LIVE_PATIENCE,
        }
    }

    /// One that replays as much of the past as ages and motion need.
    pub fn patient(limits: Limits) -> Self {
        Self {
            patience: Work::UNLIMITED,
            ..Self::new(limits)
        }
    }

    pub fn make(&mut self, now: Settled, framing: &Framing) -> Result<Picture, UniverseError> {
        let rule = now.universe.rule();
        if rule.dimensions() == Dimensions::Two && framing.tower {
            return self.make_tower(now, framing);
        }
        self.tower = Tower::default();
        let whole = now.universe.cells().planes(Crop::none())?;
        let tone = framing
            .tone
            .filter(|_| whole.capacity() <= MAX_CELLS_WITH_TONES);
        let needs = needs_of(&whole, tone, framing);
        let known = self.past.take();
        if needs.age_bits > 0 || needs.keeps_previous {
            self.past = Some(Past::up_to(now, known, needs, self.patience)?);
        }

        // Cropping makes the cells along a cut visible ones, so the cut is drawn solid.
        let crop = Cut::crop(framing.cut, framing.hides_fading, rule.dimensions());
        let no_ages = Tones::default();
        let past = self.past.as_ref();
        let present = prepare(
            &whole,
            past.map_or(&no_ages, |past| &past.ages),
            crop,
            tone,
            rule,
        )?;
        let previous = past.and_then(|past| past.previous.as_ref());
        let previous =
            previous.map(|moment| prepare(&moment.planes, &moment.ages, crop, tone, rule));
        let previous = previous.transpose()?;
        let subject = Subject {
            now: present.shown(),
            before: previous.as_ref().map(Prepared::shown),
        };
        let mut picture = match rule.dimensions() {
            Dimensions::Two => flat(subject, framing),
            Dimensions::Three => solid(subject, framing),
        };
        if crop != Crop::none() && !picture.is_flat() {
            picture.cells = now.universe.cells().bounds_near(framing.focus, REACH);
        }
        picture.last_tone = match tone {
            Some(Tone::Age) => needs.oldest_age(),
            // A cell that can be seen is never surrounded.
            Some(Tone::Neighbours) => {
                (rule.neighbourhood().offsets(rule.dimensions()).count() as u8 * 2).div_ceil(3)
            }
            None => 0,
        };
        Ok(picture)
    }

    fn make_tower(&mut self, now: Settled, framing: &Framing) -> Result<Picture, UniverseError> {
        self.past = None;
        let floors = Shown {
            planes: &self.tower.build(now, self.limits)?,
            tones: &Tones::default(),
        };
        let tower = solid(
            Subject {
                now: floors,
                before: None,
            },
            framing,
        );
        Ok(Picture {
            is_tower: true,
            is_partial: tower.is_partial || self.tower.is_partial,
            ..tower
        })
    }
}

fn needs_of(world: &BitPlanes, tone: Option<Tone>, framing: &Framing) -> Needs {
    Needs {
        age_bits: match tone {
            Some(Tone::Age) if world.capacity() <= MAX_CELLS_WITH_FULL_AGES => Needs::FULL_AGE_BITS,
            Some(Tone::Age) => FEW_AGE_BITS,
            _ => 0,
        },
        keeps_previous: framing.has_motion && world.capacity() <= MAX_CELLS_WITH_MOTION,
    }
}

/// Owns what a [`Shown`] borrows.
struct Prepared<'a> {
    planes: Cow<'a, BitPlanes>,
    tones: Cow<'a, Tones>,
}

impl Prepared<'_> {
    fn shown(&self) -> Shown<'_> {
        Shown {
            planes: &self.planes,
            tones: &self.tones,
        }
    }
}

fn prepare<'a>(
    whole: &'a BitPlanes,
    ages: &'a Tones,
    crop: Crop,
    tone: Option<Tone>,
    rule: &Rule,
) -> Result<Prepared<'a>, UniverseError> {
    Ok(Prepared {
        planes: Cells::Planes(whole).planes(crop)?,
        tones: match tone {
            Some(Tone::Neighbours) => Cow::Owned(Tones::of_neighbours(whole, rule)),
            Some(Tone::Age) | None => Cow::Borrowed(ages),
        },
    })
}

fn flat(subject: Subject, framing: &Framing) -> Picture {
    let bounds = Cells::Planes(subject.now.planes).bounds();
    picture_of(
        subject,
        Content::Flat(Raster::of(subject, framing.window)),
        bounds,
    )
}

fn solid(subject: Subject, framing: &Framing) -> Picture {
    let planes = subject.now.planes;
    let bounds = Cells::Planes(planes).bounds_near(framing.focus, REACH);
    let origin = bounds.map_or(framing.focus, Bounds::centre);
    let listed = |max_cubes| cubes::list(subject, origin, max_cubes);
    let few_cubes = || Some(listed(MAX_CUBES)).filter(|cubes| cubes.len() <= MAX_CUBES);
    let as_cubes = |cubes| Content::Cubes { origin, cubes };
    let volume = || Volume::of(subject, origin).map_or(as_cubes(Vec::new()), Content::Volume);
    let content = match framing.method {
        Method::Cheapest => few_cubes().map_or_else(volume, as_cubes),
        Method::Rays => match volume() {
            // Showing every cell matters more than their shadows.
            Content::Volume(part) if !part.is_whole => {
                few_cubes().map_or(Content::Volume(part), as_cubes)
            }
            content => content,
        },
        Method::Cubes => as_cubes(listed(MAX_CUBES_WITHOUT_RAYS)),
    };
    Picture {
        outline: bounds.map(|bounds| Outline::of(planes, bounds)),
        ..picture_of(subject, content, bounds)
    }
}

fn picture_of(subject: Subject, content: Content, bounds: Option<Bounds>) -> Picture {
    let world = Cells::Planes(subject.now.planes);
    let is_partial = match &content {
        Content::Cubes { cubes, .. } => cubes.len() > MAX_CUBES_WITHOUT_RAYS,
        Content::Volume(volume) => !volume.is_whole,
        Content::Flat(_) => false,
    };
    Picture {
        content,
        cells: bounds,
        outline: None,
        walls: world.topology().sides(),
        states: world.states(),
        last_tone: 0,
        has_motion: subject.before.is_some(),
        is_tower: false,
        is_partial,
    }
}
