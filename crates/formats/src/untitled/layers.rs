//! Collects the rows of a picture or a matrix, and stacks them along z if the gaps between them divide layers.

use std::cmp::max_by_key;

use life::{Bounds, Dimensions, PatternBuilder};
use rustc_hash::FxHashSet;
use scene::{Draft, Options, Placement};

use super::syntax::{BETWEEN_SIDES, Gap};
use super::{Line, Result};
use crate::patterns::plaintext::MAX_ROWS;

const PROSE_BETWEEN: &str =
    "it is between the rows, and is neither a row nor one layer's heading such as z=0";
const UNNUMBERED: &str =
    "this row's layer needs a heading with a number of its own, since a world has three axes";

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub line: Line<'static>,
    /// The strongest gap between the row and the one before it.
    gap: Gap,
    /// The row's y if all the rows are one picture, and the y just after the last gap that is not a blank line.
    pub y: i64,
    top: i64,
}

#[derive(Default)]
pub struct Rows {
    /// Whether a blank line is a row of empty cells.
    pub counts_blanks: bool,
    /// Whether empty cells may be left out or blank, so that a blank line need not be a gap.
    pub has_blank_cells: bool,
    pub places: Vec<Place>,
    next: Place,
    /// The first line of prose after a row. No more rows may follow it.
    prose: Option<Line<'static>>,
}

impl Rows {
    /// Whether the next row is the first, or the first after a gap.
    pub fn is_at_top(&self) -> bool {
        self.places.is_empty() || self.next.gap != Gap::None
    }

    pub fn gap(&mut self, gap: Gap) {
        // In plaintext, a blank line after the comments is already a row.
        let has_begun = !self.places.is_empty() || self.next.gap > Gap::Blank;
        match gap {
            Gap::Blank => self.next.y += i64::from(self.counts_blanks && has_begun),
            _ => self.next.top = self.next.y,
        }
        self.next.gap = max_by_key(self.next.gap, gap, |gap| gap.rank());
    }

    /// Notes a line of prose, which may come before the first row or after the last.
    pub fn prose(&mut self, line: Line) {
        match self.next.gap {
            _ if !self.places.is_empty() => _ = self.prose.get_or_insert(line.without_text()),
            Gap::Heading(_) => {}
            _ => self.next = Place::default(),
        }
    }

    pub fn add(&mut self, line: Line) -> Result {
        if let Some(prose) = self.prose {
            return Err(prose.error(PROSE_BETWEEN));
        } else if self.places.len() == MAX_ROWS {
            return Err(line.error(format_args!("there are more than {MAX_ROWS} rows")));
        }
        self.next.line = line.without_text();
        self.places.push(self.next);
        self.next.gap = Gap::None;
        self.next.y += 1;
        Ok(())
    }

    /// Divides the rows into layers, if a line over them is their width, height and depth, or the same in reverse.
    pub fn divide_by_sizes(&mut self, line: Line, states: &[Vec<u8>]) {
        let sizes = Vec::<usize>::from_iter(line.text.split(BETWEEN_SIDES).flat_map(str::parse));
        let width = states.iter().map(Vec::len).max().unwrap_or(0);
        let fits = |x, y: usize, z| x == width && y.checked_mul(z) == Some(states.len());
        if let [first, height, last] = sizes[..]
            && (fits(first, height, last) || fits(last, height, first))
            && self
                .places
                .first()
                .is_some_and(|row| row.line.number > line.number)
        {
            for row in self.places.iter_mut().step_by(height) {
                (row.gap, row.top) = (row.gap.max(Gap::Bracket), row.y);
            }
        }
    }

    /// Makes the draft of the rows, given their states. In a world that `is_3d` anyway, doubtful gaps divide layers.
    pub fn draft(&self, states: &[Vec<u8>], is_3d: bool, options: &Options) -> Result<Draft> {
        let rows = &self.places[..];
        let gaps = rows.iter().skip(1).map(|row| row.gap);
        let strongest = gaps.max().unwrap_or_default();
        let blocks = rows.chunk_by(|_, next| next.gap.rank() < strongest.rank());
        let mut layers = Vec::from_iter(blocks);
        let width = states.iter().map(Vec::len).max().unwrap_or(0);
        let are_even = layers.iter().all(|it| it.len() == layers[0].len().max(2));
        let is_2d_asked = options.asked_dimensions() == Some(Dimensions::Two);
        let (are_layers, doubtful_gaps) = match strongest {
            Gap::Heading(_) | Gap::Bracket => (true, None),
            Gap::Comment => (is_3d || (are_even && !is_2d_asked), Some("comment lines")),
            Gap::Blank if are_even && !self.has_blank_cells => (is_3d, Some("blank lines")),
            _ => (false, None),
        };
        let reading = match are_layers {
            true => "layers of a 3D world. To make them one flat picture, remove those lines",
            false => "one flat picture. To make them layers, give each a heading such as z=0",
        };
        let notice = |gaps| format!("The blocks of rows between its {gaps} are read as {reading}.");
        if !are_layers {
            layers = vec![rows];
        }

        let mut builder = PatternBuilder::default();
        let mut frame = None;
        let mut depths = FxHashSet::default();
        let mut states = states.iter();
        for (index, layer) in (0..).zip(layers).filter(|(_, rows)| !rows.is_empty()) {
            let z = match (strongest, layer[0].gap) {
                (Gap::Heading(_), Gap::Heading(z)) if depths.insert(z) => z,
                (Gap::Heading(_), _) => return Err(layer[0].line.error(UNNUMBERED)),
                _ => index,
            };
            let Place { top, y, .. } = layer[0];
            let top = if self.has_blank_cells { top } else { y };
            for (row, states) in layer.iter().zip(&mut states) {
                // In 3D y grows upward, so the rows count down.
                let y = if are_layers { top - row.y } else { row.y };
                builder.push_row([0, y, z], states)?;
                let corners = [[0, 0, z], [width as i64 - 1, y, z]].map(Bounds::of_cell);
                frame = Bounds::around(corners.into_iter().chain(frame));
            }
        }
        let (dimensions, placement) = match frame {
            Some(frame) if !are_layers => (Dimensions::Two, options.placement_of_flat(frame)),
            Some(_) => (Dimensions::Three, Placement::Free(frame)),
            None => (Dimensions::Two, Placement::Free(None)),
        };
        let mut draft = Draft::of_pattern(builder.finish(), Some(dimensions), placement);
        draft.notices = Vec::from_iter(doubtful_gaps.filter(|_| !is_2d_asked).map(notice));
        Ok(draft)
    }
}
