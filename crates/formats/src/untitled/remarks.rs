//! What untitled text says besides its cells: a name, comments, sizes, a rule and a population.

use life::Dimensions::{Three, Two};
use life::{Dimensions, Rule, Topology};
use scene::{Draft, Options};

use super::layers::Rows;
use super::{Line, Result};
use crate::patterns::common::{Metadata, truncation};
use crate::patterns::plaintext::POPULATION;

type RuleAndGrid = (Rule, Option<Topology>);

#[derive(Default)]
pub struct Remarks<'t> {
    metadata: Metadata,
    rule: Option<Line<'t>>,
    /// The line of sizes over the rows, such as `3 3 2`.
    pub sizes: Line<'t>,
    pub population: Option<u64>,
    /// The sign that the text is cut off, if it has one.
    pub cut_off: Option<String>,
}

impl<'t> Remarks<'t> {
    pub fn add_comment(&mut self, line: Line) {
        if let Some(Ok(cells)) = line.after(POPULATION).map(str::parse) {
            self.population = Some(cells);
        } else if let Some(comment) = line.text.strip_prefix('!') {
            self.metadata.add_labelled(comment);
        } else {
            self.metadata.add_tagged(line);
        }
    }

    /// Keeps the rule of a line such as `Rule: B36/S23`, and returns whether the line was one and not a sentence.
    pub fn take_rule(&mut self, mut line: Line<'t>) -> bool {
        let signs = ['!', '#', '/', '%', '"', ' ', '\t'];
        line.text = line.text.trim_start_matches(signs);
        let Some(rest) = line.after("Rule") else {
            return false;
        };
        line.text = rest.trim_matches([':', '=', ',', ';', '"', '\'', ' ', '\t']);
        let mut words = line.text.split(' ');
        let is_value = !line.text.contains(' ') || words.all(|it| it.contains(char::is_numeric));
        let is_labelled = is_value && rest.starts_with([':', '=', ',', ';', '"']);
        let is_rule = is_labelled || line.text.parse::<Rule>().is_ok();
        self.rule = self.rule.or(is_rule.then_some(line));
        is_rule
    }

    /// Parses the rule for cells that are 3D, flat, or a list that could be either. An unknown word is ignored.
    fn rule(&self, own: Option<Dimensions>, options: &Options) -> Result<Option<RuleAndGrid>> {
        let Some(line @ Line { text, .. }) = self.rule else {
            return Ok(None);
        };
        let tables = &options.search_path;
        let dimensions = match (own, options.asked_dimensions()) {
            (Some(Two), None | Some(Three)) => Some(tables.dimensions_of_flat(text, None)),
            (own, asked) => own.or(asked),
        };
        match tables.rule_and_grid(text, dimensions) {
            Err(_) if options.rule.is_some() || !text.contains(char::is_numeric) => Ok(None),
            parsed => parsed.map(Some).map_err(|error| line.error(error)),
        }
    }

    /// Makes the draft of a picture or a matrix.
    pub fn draft(self, rows: &mut Rows, states: &[Vec<u8>], options: &Options) -> Result<Draft> {
        rows.divide_by_sizes(self.sizes, states);
        let own = self.rule(Some(Two), options).ok().flatten();
        let is_3d = options.dimensions_of_flat(own.map(|(rule, _)| rule)) == Three;
        self.apply_to(rows.draft(states, is_3d, options)?, options)
    }

    pub fn apply_to(self, mut draft: Draft, options: &Options) -> Result<Draft> {
        let (rule, grid) = self.rule(draft.dimensions, options)?.unzip();
        draft.rule = rule;
        draft.topology = grid.flatten();
        draft.has_fixed_size = true;
        let notice = self.cut_off.as_deref().map(truncation::notice);
        draft.notices.extend(notice);
        Ok(self.metadata.apply_to(draft))
    }
}
