//! `lifecube search soups`: a census of the objects that random soups leave.

use analysis::census::Census;
use analysis::{Items, Kind};
use formats::ObjectLine;
use life::{Family, Pattern, Rule, SoupRecipe, check_density};
use scene::{Options, Scene, Start};

use super::arguments::SearchArguments;
use super::lines::{Line, check_code, read_pattern, runs_of};
use super::run::{RunInfo, SearchKind};
use crate::cli::output;

pub fn search(arguments: &SearchArguments) -> anyhow::Result<()> {
    let options = arguments.world.options_without_walls()?;
    let rule = arguments.world.rule()?;
    let (census, soup, settings) = census_under(rule, &options)?;
    output::notices(&[format!("Searching {settings}.")]);

    let census = &census;
    let worker = || {
        let mut counter = census.counter();
        move |items: Items| Ok(ObjectLine::of_tally(census, counter.count(items))?)
    };
    let run = arguments.run(SearchKind::Soups, settings, soup.seed);
    arguments
        .runner
        .search(run, "soups", Census::MAX_BATCH_SIZE, worker)
}

/// The census that the options ask for, with its soup and its settings in words.
pub fn census_under(rule: Rule, options: &Options) -> anyhow::Result<(Census, SoupRecipe, String)> {
    let soup = options.apply_to_soup(Census::suitable_soup(rule));
    let settings = format!("{rule} ({}), soups of side {soup}", rule.dimensions());
    Ok((Census::new(rule, soup)?, soup, settings))
}

impl Line for ObjectLine {
    fn validated(self) -> anyhow::Result<Self> {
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

    fn consolidate(lines: &mut Vec<Self>, _: &RunInfo) {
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
        let runs = runs_of(self.pattern.as_deref().unwrap_or_default());
        let spellings = [self.code.clone(), Some(runs)];
        let spellings: Vec<_> = spellings.into_iter().flatten().collect();
        format!(
            "{count:>9}  {what:<40} {cells:>4} cells  {}",
            spellings.join("  ")
        )
    }
}
