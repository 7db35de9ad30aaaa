//! Turns words into solid letters.
//!
//! The font's strokes are thin. Filling every cell near an outline covers them, and makes the letters bold and round.

use ab_glyph::{Font, FontRef, GlyphId, OutlineCurve, Point, point};
use life::{ALIVE, Bounds, Dimensions, Pattern, PatternBuilder};

use crate::{Draft, Options, Placement, SceneError};

/// The font of solid letters, and of the app's text.
pub static FONT: &[u8] = epaint_default_fonts::UBUNTU_LIGHT;

const MAX_LETTERS: usize = 200;

// Lengths are in ems. A capital is 0.7 high.
const PEN_RADIUS: f32 = 0.054;
const TRACKING: f32 = 0.07;
const LINE_HEIGHT: f32 = 1.15;
const DEPTH: f32 = 0.25;

/// The cells to an em, if no width is asked for.
const USUAL_SCALE: f32 = 32.0;

const SEGMENTS_PER_CURVE: u8 = 8;

type Segment = [Point; 2];

/// The point of a Bézier curve at `share`, by De Casteljau's method.
fn on_curve(controls: &[Point], share: f32) -> Point {
    let between = |pair: &[Point]| {
        let step = pair[1] - pair[0];
        pair[0] + point(step.x * share, step.y * share)
    };
    match controls {
        [last] => *last,
        _ => on_curve(&Vec::from_iter(controls.windows(2).map(between)), share),
    }
}

/// The outlines of one line of text, centred on x = 0, with y up.
fn outline_of_line(font: &FontRef, line: &str, baseline: f32) -> Result<Vec<Segment>, SceneError> {
    let em = font.units_per_em().unwrap_or(1000.0);
    let mut segments = Vec::new();
    let mut pen = 0.0;
    for letter in line.trim().chars() {
        let glyph = font.glyph_id(if letter.is_whitespace() { ' ' } else { letter });
        if glyph == GlyphId(0) {
            return Err(SceneError::NoSuchLetter(letter));
        }
        for curve in font.outline(glyph).into_iter().flat_map(|it| it.curves) {
            let controls = match curve {
                OutlineCurve::Line(a, b) => vec![a, b],
                OutlineCurve::Quad(a, b, c) => vec![a, b, c],
                OutlineCurve::Cubic(a, b, c, d) => vec![a, b, c, d],
            };
            let at = |step: u8| {
                let place = on_curve(&controls, f32::from(step) / f32::from(SEGMENTS_PER_CURVE));
                point(pen + place.x / em, baseline + place.y / em)
            };
            segments.extend((0..SEGMENTS_PER_CURVE).map(|step| [at(step), at(step + 1)]));
        }
        pen += font.h_advance_unscaled(glyph) / em + TRACKING;
    }
    for end in segments.as_flattened_mut() {
        end.x -= pen / 2.0;
    }
    Ok(segments)
}

fn distance_to([from, to]: Segment, place: Point) -> f32 {
    let [along, aside] = [to - from, place - from];
    let length_squared = (along.x * along.x + along.y * along.y).max(f32::EPSILON);
    let share = ((aside.x * along.x + aside.y * along.y) / length_squared).clamp(0.0, 1.0);
    (aside.x - share * along.x).hypot(aside.y - share * along.y)
}

/// Makes centred, upright letters that are `options.voxels` cells wide, or else of a usual size that fits the world.
pub(crate) fn letters(
    text: &str,
    dimensions: Dimensions,
    options: &Options,
) -> Result<Pattern, SceneError> {
    if text.chars().count() > MAX_LETTERS {
        return Err(SceneError::TooManyLetters(MAX_LETTERS));
    }
    let font = FontRef::try_from_slice(FONT).expect("the built-in font is valid");
    let mut segments = Vec::new();
    for (index, line) in text.lines().enumerate() {
        segments.extend(outline_of_line(&font, line, -LINE_HEIGHT * index as f32)?);
    }
    let extreme = |pick: fn(f32, f32) -> f32| {
        let ends = segments.as_flattened().iter().copied();
        ends.reduce(|a, b| point(pick(a.x, b.x), pick(a.y, b.y)))
    };
    let (low, high) = extreme(f32::min)
        .zip(extreme(f32::max))
        .ok_or(SceneError::NoLetters)?;
    let is_flat = dimensions == Dimensions::Two;
    let depth = if is_flat { 0.0 } else { DEPTH };
    let size = [
        high.x - low.x + 2.0 * PEN_RADIUS,
        high.y - low.y + 2.0 * PEN_RADIUS,
        depth,
    ];
    let scale = match options.voxels {
        Some(width) => width as f32 / size[0],
        None => USUAL_SCALE.min(options.scale_to_fit(size.map(f64::from)) as f32),
    };
    let cells = Bounds::centred(size.map(|ems| ((ems * scale).round() as i64).max(1)));
    let [width, height, depth] = cells.sides();
    if width.max(height).max(depth) > crate::MAX_VOXELS.into() {
        return Err(SceneError::LettersTooLarge([width, height, depth]));
    }

    // A pen narrower than a cell would miss some cells' centres.
    let radius = (PEN_RADIUS * scale).max(0.55);
    let face = Bounds::of_sides([0; 3], [width, height, 1]);
    let mut states = vec![0; face.volume()];
    let in_cells = |end: Point| {
        let x = (end.x - low.x.midpoint(high.x)) * scale;
        let y = (end.y - low.y.midpoint(high.y)) * if is_flat { -scale } else { scale };
        point(x + (width - 1) as f32 / 2.0, y + (height - 1) as f32 / 2.0)
    };
    for segment in segments.iter().map(|segment| segment.map(in_cells)) {
        let [from, to] = segment.map(|end| Bounds::of_cell([end.x as i64, end.y as i64, 0]));
        let near = from.union(to).grown([radius as i64 + 1; 3]);
        for cell @ [x, y, _] in near.intersection(face).positions() {
            if distance_to(segment, point(x as f32, y as f32)) <= radius {
                states[face.index_of(cell)] = ALIVE;
            }
        }
    }
    let mut builder = PatternBuilder::default();
    for (start, row) in cells
        .row_starts()
        .zip(states.chunks(width as usize).cycle())
    {
        builder.push_row(start, row)?;
    }
    Ok(builder.finish())
}

impl Draft {
    /// A draft of solid letters. They are 3D unless the options ask for a 2D world.
    pub fn of_text(text: &str, options: &Options) -> Result<Self, SceneError> {
        let dimensions = match &options.rule {
            Some(_) => options.dimensions_of_flat(None),
            None => options.asked_dimensions().unwrap_or(Dimensions::Three),
        };
        let pattern = letters(text, dimensions, options)?;
        Ok(Self {
            title: Vec::from_iter(text.split_whitespace()).join(" "),
            is_shape: true,
            ..Self::of_pattern(pattern, Some(dimensions), Placement::Fixed)
        })
    }
}
