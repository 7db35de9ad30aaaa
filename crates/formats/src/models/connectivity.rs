//! The pieces that a print would fall into, and the sealed voids that would trap its resin.

use life::{Axis, Contact, Pattern, Pieces};
use scene::Shape;

use super::model::Model;
use crate::FormatError;

/// The start of the notice that joining cells would hold a print together better.
pub const EDGE_CONTACT_NOTICE: &str = "Some cells touch only at edges or corners.";

/// The start of the notice that joining balls would hold a print together.
pub const BALLS_APART_NOTICE: &str = "The balls do not touch.";

/// The end of the notice that counts a print's sealed voids.
pub const VOIDS_NOTICE: &str = "which would trap resin or powder.";

impl Model<'_> {
    /// The least that two cells must share to hold together.
    fn contact(&self) -> Contact {
        match self.shape() {
            Shape::Cubes if self.export.model.printing.joins_edges => Contact::Corner,
            Shape::Cubes | Shape::Spheres => Contact::Face,
            Shape::Smooth => Contact::Corner,
        }
    }

    /// Whether balls are large enough to hold together, as they must be to make one piece.
    pub(super) fn do_balls_overlap(&self) -> bool {
        let printing = self.export.model.printing;
        printing.joins_edges || printing.is_one_piece
    }

    /// The vertical axis, if the print stands on a base plate.
    fn floor(&self) -> Option<Axis> {
        let has_base = self.export.model.printing.has_base;
        has_base.then(|| self.upward_axis())
    }

    /// The cells as a pattern, after checking that there is memory to find its pieces.
    fn pattern(&self) -> Result<Pattern, FormatError> {
        let pattern = self.cells.pattern()?;
        let starts = pattern
            .strips()
            .map(|strip| strip.filled() & !(strip.filled() << 1));
        let runs: u64 = starts.map(|starts| u64::from(starts.count_ones())).sum();
        self.check_memory("finding its pieces", runs * Pieces::BYTES_PER_RUN)?;
        Ok(pattern)
    }

    /// Keeps only the largest piece, and any others that would stand on a base plate beside it.
    pub(super) fn remove_loose_cells(&mut self) -> Result<(), FormatError> {
        let floor = self.floor();
        let mut pieces = Pieces::of(&self.pattern()?, self.contact());
        let mut sizes = vec![0; pieces.run_count()];
        let mut feet = vec![i64::MAX; pieces.run_count()];
        for (piece, run) in pieces.runs() {
            sizes[piece] += run.cell_count();
            feet[piece] = feet[piece].min(floor.map_or(0, |axis| run.bounds().min[axis]));
        }
        let Some(largest) = (0..sizes.len()).max_by_key(|&piece| sizes[piece]) else {
            return Ok(());
        };
        let stands = |piece: usize| floor.is_some() && feet[piece] == feet[largest];
        let loose = pieces.cells(|piece| piece != largest && !stands(piece))?;
        self.loose_cells = loose.population().total();
        self.cells.to_mut().erase(&loose)?;
        self.bounds = self.cells.bounds().unwrap_or(self.bounds);
        Ok(())
    }

    /// Fills every empty cell from which no path leads out through whole faces.
    pub(super) fn fill_voids(&mut self) -> Result<(), FormatError> {
        let voids =
            Pieces::voids_of(&self.pattern()?, Contact::Face, self.floor()).cells(|_| true)?;
        Ok(self.cells.to_mut().insert(&voids)?)
    }

    /// Describes a print of this size in millimetres: its pieces, its voids and what was left out.
    pub(super) fn print_notices(&self, size: [f32; 3]) -> Result<Vec<String>, FormatError> {
        let printing = self.export.model.printing;
        let pattern = self.pattern()?;
        let cells = pattern.population().total();
        let count_pieces = |contact| {
            let mut pieces = Pieces::of(&pattern, contact);
            if let Some(upward) = self.floor() {
                pieces.join_at(upward, self.bounds.min[upward]);
            }
            pieces.count()
        };
        let pieces = count_pieces(self.contact());
        let (apart, joined) = match self.shape() {
            Shape::Cubes if !printing.joins_edges => (pieces, count_pieces(Contact::Corner)),
            Shape::Spheres if !self.do_balls_overlap() => (cells as usize, pieces),
            _ => (pieces, pieces),
        };
        let [width, depth, height] = size.map(|side| (f64::from(side) * 100.0).round() / 100.0);
        let parts = match apart {
            1 => "is 1 piece".to_owned(),
            count => format!("has {count} loose pieces"),
        };
        let mut notices = vec![format!(
            "The model measures {width} x {depth} x {height} mm, and {parts}."
        )];
        if printing.is_one_piece {
            let loose = self.loose_cells;
            let all = self.export.model_cells()?.population().total();
            notices.push(format!(
                "{loose} of {all} cells were loose, and are left out."
            ));
        }
        if joined < apart {
            let cause = match self.shape() {
                Shape::Spheres => BALLS_APART_NOTICE,
                _ => EDGE_CONTACT_NOTICE,
            };
            notices.push(format!(
                "{cause} Joining them would bring the pieces from {apart} to {joined}."
            ));
        }
        // There are always gaps between balls.
        if self.shape() != Shape::Spheres && !printing.is_solid {
            notices.extend(self.voids_notice(&pattern));
        }
        Ok(notices)
    }

    /// Counts the voids that the mesh seals. Plain cubes that share only an edge have a hairline gap between them, so
    /// the pockets behind such gaps are counted only if there are no others.
    fn voids_notice(&self, pattern: &Pattern) -> Option<String> {
        let count = |contact| Pieces::voids_of(pattern, contact, self.floor()).count();
        let has_gaps = self.contact() == Contact::Face;
        let sealed = count(if has_gaps {
            Contact::Edge
        } else {
            Contact::Face
        });
        let (count, kind) = match sealed {
            0 if has_gaps => (count(Contact::Face), "nearly sealed"),
            _ => (sealed, "sealed"),
        };
        let ending = if count == 1 { "" } else { "s" };
        (count > 0).then(|| format!("It has {count} {kind} void{ending}, {VOIDS_NOTICE}"))
    }
}
