//! The line of output for one kind of object that soups left.

use std::cmp::Reverse;

use analysis::Kind;
use analysis::census::counter::{Census, ObjectCount};
use life::{Cell, Family, Pattern, Position, Rule, SoupRecipe, Symmetry, check_density};
use scene::{Scene, Start};
use serde::{Deserialize, Serialize};

use super::lines::{Line, SoupField, add_up, check_code, read_pattern, runs_of};
use super::run::Run;

#[derive(Clone, Serialize, Deserialize)]
pub struct ObjectLine {
    pub kind: Kind,
    pub period: Option<u64>,
    pub shift: Option<Position>,
    pub cells: Option<usize>,
    pub count: u64,
    pub code: Option<String>,
    pub pattern: Option<String>,
    /// The extent of the first soup that left the object. The fields below describe the same soup.
    pub soup: SoupField,
    pub density: f64,
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    pub symmetry: Symmetry,
    pub seed: u64,
    pub index: u64,
}

impl ObjectLine {
    /// Makes the line for an object. A line with no cells counts the soups that were cut off.
    pub fn new(
        rule: Rule,
        cells: Vec<Cell>,
        sighting: ObjectCount,
        soup: SoupRecipe,
    ) -> anyhow::Result<Self> {
        let is_object = !cells.is_empty();
        Ok(Self {
            kind: sighting.identity.kind,
            period: sighting.identity.period,
            shift: sighting.identity.shift,
            cells: is_object.then_some(cells.len()),
            count: sighting.count,
            code: sighting.code,
            pattern: is_object
                .then(|| formats::pattern_text(&Pattern::from_cells(cells)?, rule))
                .transpose()?,
            soup: SoupField(soup.extent),
            density: soup.density,
            symmetry: soup.symmetry,
            seed: soup.seed,
            index: sighting.first_soup,
        })
    }

    /// Merges the lines of each object, and puts the commonest first.
    pub fn rank(lines: &mut Vec<Self>) {
        lines.sort_by(|a, b| (&a.pattern, a.index).cmp(&(&b.pattern, b.index)));
        add_up(lines, |a, b| a.pattern == b.pattern, |line| &mut line.count);
        lines.sort_by_key(|line| (Reverse(line.count), line.cells));
    }

    /// The object's code, or else its cells as RLE.
    pub fn spelling(&self) -> String {
        self.code.clone().unwrap_or_else(|| self.runs())
    }

    fn runs(&self) -> String {
        runs_of(self.pattern.as_deref().unwrap_or_default())
    }
}

impl Line for ObjectLine {
    fn checked(self) -> anyhow::Result<Self> {
        check_density(self.density)?;
        self.pattern.as_deref().map(read_pattern).transpose()?;
        self.code.as_deref().map(check_code).transpose()?;
        Ok(self)
    }

    fn make_canonical(lines: &mut [Self]) -> anyhow::Result<()> {
        let mut counter = None;
        for line in lines.iter_mut().filter(|line| line.code.is_some()) {
            let (Some(text), Some(period)) = (&line.pattern, line.period) else {
                continue;
            };
            let Scene { rule, start, .. } = read_pattern(text)?;
            // Totalistic rules are skipped: every release finds the same symmetries for them, and their
            // censuses can be large.
            if matches!(rule.family(), Family::Totalistic(_)) {
                break;
            }
            let counter = match &mut counter {
                Some(counter) => counter,
                None => counter.insert(Census::new(rule, SoupRecipe::default())?.counter()),
            };
            if let Start::Pattern(pattern) = start
                && let Some(form) = counter.form_of(&Vec::from_iter(pattern.cells()), period)
            {
                let pattern = Pattern::from_cells(form.cells.iter().copied())?;
                line.pattern = Some(formats::pattern_text(&pattern, rule)?);
                line.code = Some(form.code.clone());
                line.shift = form.identity.shift;
            }
        }
        Ok(())
    }

    fn tidy(lines: &mut Vec<Self>, _: &Run) {
        Self::rank(lines);
    }

    fn text(&self) -> String {
        let count = self.count;
        let (Some(cells), Some(period)) = (self.cells, self.period) else {
            return format!("{count:>9}  soups were cut off");
        };
        let what = match (self.kind, self.shift.unwrap_or_default()) {
            (Kind::StillLife, _) => "still life".to_owned(),
            (Kind::Oscillator, _) => format!("oscillator, period {period}"),
            (Kind::Gun, _) => format!("gun, period {period}"),
            (Kind::Spaceship, shift) => format!("spaceship, period {period}, shift {shift:?}"),
            (_, shift) => format!("puffer, period {period}, shift {shift:?}"),
        };
        let spellings = [self.code.clone(), Some(self.runs())];
        let spellings: Vec<_> = spellings.into_iter().flatten().collect();
        format!(
            "{count:>9}  {what:<40} {cells:>4} cells  {}",
            spellings.join("  ")
        )
    }
}
