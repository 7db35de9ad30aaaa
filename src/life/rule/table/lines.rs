//! Reads a `@TABLE`: its settings, its variables and its transitions.

use std::collections::HashMap;

use super::TableError;
use super::matcher::Matcher;
use super::sections::{Line, shortened};
use crate::life::StateSet;

/// The inputs of each, as places in the square in reading order.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("vonNeumann", &[4, 1, 5, 7, 3]),
    ("Moore", &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[4, 3, 5]),
];

const MAX_VARIABLES: usize = 100_000;

#[derive(Clone, Copy)]
enum Symmetry {
    Turns { count: usize, is_mirrored: bool },
    Permute,
}

#[derive(Default)]
struct Reader<'a> {
    states: Option<usize>,
    inputs: Option<&'static [usize]>,
    symmetry: Option<(Line<'a>, &'a str)>,
    /// Their states are in the order given, which decides between transitions that overlap.
    variables: HashMap<&'a str, Vec<u8>>,
    matcher: Option<Matcher>,
}

pub(super) fn read(lines: &[Line]) -> Result<Matcher, TableError> {
    let mut reader = Reader::default();
    for &line in lines {
        reader.read_line(line)?;
    }
    reader.take_matcher().map_err(TableError::new)
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: Line<'a>) -> Result<(), TableError> {
        let words: Vec<&str> = line.words().collect();
        let is_setting = |name: &str| {
            words
                .first()
                .is_some_and(|first| first.eq_ignore_ascii_case(name))
        };
        let value = words.get(1).copied().unwrap_or_default();
        if is_setting("symmetries") {
            self.symmetry = Some((line, value));
        } else if is_setting("var") {
            self.read_variable(line, &words[1..])?;
        } else if !["n_states", "neighborhood", "neighbourhood"]
            .into_iter()
            .any(is_setting)
        {
            let mut matcher = self.take_matcher().map_err(|problem| line.error(problem))?;
            self.read_transition(line, words, &mut matcher)?;
            self.matcher = Some(matcher);
        } else if self.matcher.is_some() || !self.variables.is_empty() {
            return Err(line.error("this must come before the variables and the transitions"));
        } else if is_setting("n_states") {
            self.states = Some(line.number(value, "a number of states", 2..=256)?);
        } else {
            let known = NEIGHBOURHOODS
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(value));
            let problem = "the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional";
            self.inputs = Some(known.ok_or_else(|| line.error(problem))?.1);
        }
        Ok(())
    }

    fn take_matcher(&mut self) -> Result<Matcher, &'static str> {
        let states = self.states.ok_or("the table must begin with n_states")?;
        let inputs = self
            .inputs
            .ok_or("the table must begin with its neighborhood")?;
        Ok(self.matcher.take().unwrap_or(Matcher::new(states, inputs)))
    }

    fn read_variable(&mut self, line: Line, words: &[&'a str]) -> Result<(), TableError> {
        let [name, _, ..] = *words else {
            return Err(line.error("a variable is written as in var a={0,1,2}"));
        };
        if self.variables.len() >= MAX_VARIABLES {
            return Err(line.error(format!("there are more than {MAX_VARIABLES} variables")));
        }
        let mut states = Vec::new();
        let mut seen = StateSet::NONE;
        for word in &words[1..] {
            for state in self.states_of(line, word)? {
                states.extend((!seen.contains(state)).then_some(state));
                seen = seen.union(state.into());
            }
        }
        self.variables.insert(name, states);
        Ok(())
    }

    fn states_of(&self, line: Line, word: &str) -> Result<Vec<u8>, TableError> {
        if let Some(states) = self.variables.get(word) {
            return Ok(states.clone());
        }
        let states = self
            .states
            .ok_or_else(|| line.error("the table must begin with n_states"))?;
        let state = line.number(word, "a variable or a state", 0..=states - 1)?;
        Ok(vec![state as u8])
    }

    fn read_transition(
        &self,
        line: Line<'a>,
        mut words: Vec<&'a str>,
        matcher: &mut Matcher,
    ) -> Result<(), TableError> {
        let count = matcher.inputs.len();
        if words.len() <= count && !line.text.contains(',') && matcher.states() <= 10 {
            words = line.text.split_inclusive(|_| true).collect();
        }
        let Some(words) = words.get(..=count) else {
            return Err(line.error(format!("a transition has {} entries", count + 1)));
        };
        let choices: Result<Vec<_>, _> = words
            .iter()
            .map(|word| self.states_of(line, word))
            .collect();
        let choices = choices?;
        let output = words[count];
        if choices[count].len() > 1 && !words[..count].contains(&output) {
            return Err(line.error(format!(
                "the result {:?} is not among the inputs",
                shortened(output)
            )));
        }
        let symmetry = self.symmetry(count - 1)?;
        for_each_binding(words, &choices, |sets| {
            let output = sets[count].iter().next().unwrap_or_default();
            symmetry.for_each_image(&sets[..count], |image| matcher.add(image, output))
        })
        .map_err(|error| line.error(error.problem))
    }

    fn symmetry(&self, neighbours: usize) -> Result<Symmetry, TableError> {
        let turns = |count, is_mirrored| Symmetry::Turns { count, is_mirrored };
        let Some((line, name)) = self.symmetry else {
            return Ok(turns(1, false));
        };
        match (name.to_ascii_lowercase().as_str(), neighbours) {
            ("permute", _) => Ok(Symmetry::Permute),
            ("none", _) => Ok(turns(1, false)),
            ("reflect", 2) | ("rotate2", 6) => Ok(turns(2, false)),
            ("reflect" | "reflect_horizontal", 4 | 8) => Ok(turns(1, true)),
            ("rotate3", 6) => Ok(turns(3, false)),
            (name @ ("rotate4" | "rotate4reflect"), 4 | 8) => {
                Ok(turns(4, name.ends_with("reflect")))
            }
            (name @ ("rotate6" | "rotate6reflect"), 6)
            | (name @ ("rotate8" | "rotate8reflect"), 8) => {
                Ok(turns(neighbours, name.ends_with("reflect")))
            }
            _ => Err(line.error(format!(
                "{:?} is no symmetry of this neighborhood",
                shortened(name)
            ))),
        }
    }
}

/// A variable that stands twice in a transition has the same state in both places. As in Golly, the first by name changes fastest.
fn for_each_binding(
    words: &[&str],
    choices: &[Vec<u8>],
    mut visit: impl FnMut(&[StateSet]) -> Result<(), TableError>,
) -> Result<(), TableError> {
    let places_of = |name: &str| -> Vec<usize> {
        (0..words.len())
            .filter(|&place| words[place] == name)
            .collect()
    };
    let mut names = words.to_vec();
    names.sort_unstable();
    names.dedup();
    let bound: Vec<_> = names
        .into_iter()
        .map(places_of)
        .filter(|places| places.len() > 1)
        .collect();
    let mut sets: Vec<StateSet> = choices
        .iter()
        .map(|states| states.iter().copied().collect())
        .collect();
    for binding in 0_usize.. {
        let mut rest = binding;
        for places in &bound {
            let states = &choices[places[0]];
            for &place in places {
                sets[place] = states[rest % states.len()].into();
            }
            rest /= states.len();
        }
        if rest > 0 {
            break;
        }
        visit(&sets)?;
    }
    Ok(())
}

impl Symmetry {
    /// The first input is the cell itself, which stays in its place.
    fn for_each_image(
        self,
        inputs: &[StateSet],
        mut visit: impl FnMut(&[StateSet]) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let mut image = inputs.to_vec();
        let Self::Turns { count, is_mirrored } = self else {
            image[1..].sort_unstable();
            visit(&image)?;
            while next_order(&mut image[1..]).is_some() {
                visit(&image)?;
            }
            return Ok(());
        };
        let mut images = Vec::new();
        for _ in 0..=u8::from(is_mirrored) {
            for _ in 0..count {
                images.push(image.clone());
                image[1..].rotate_left((inputs.len() - 1) / count);
            }
            image[2..].reverse();
        }
        images.sort_unstable();
        images.dedup();
        images.iter().try_for_each(|image| visit(image))
    }
}

/// Moves to the next order that differs, unless this is the last.
fn next_order(sets: &mut [StateSet]) -> Option<()> {
    let pivot = sets.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = sets.iter().rposition(|set| *set > sets[pivot])?;
    sets.swap(pivot, larger);
    sets[pivot + 1..].reverse();
    Some(())
}
