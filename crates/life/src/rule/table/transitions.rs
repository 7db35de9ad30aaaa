//! Parses a `@TABLE` section: its settings, variables and transitions.

use std::collections::HashMap;

use super::TableError;
use super::matcher::Matcher;
use super::sections::{Line, shortened};
use super::symmetry::DeclaredSymmetry;
use crate::StateSet;

/// Each neighbourhood's name, and its inputs as indices into the 3x3 square in reading order.
const NEIGHBOURHOODS: [(&str, &[usize]); 4] = [
    ("vonNeumann", &[4, 1, 5, 7, 3]),
    ("Moore", &[4, 1, 2, 5, 8, 7, 6, 3, 0]),
    ("hexagonal", &[4, 1, 5, 8, 7, 3, 0]),
    ("oneDimensional", &[4, 3, 5]),
];

const MAX_VARIABLES: usize = 100_000;

const STATES: &[&str] = &["n_states"];
const NEIGHBOURHOOD: &[&str] = &["neighborhood", "neighbourhood"];
const SYMMETRIES: &[&str] = &["symmetries"];

struct Reader<'a> {
    matcher: Matcher,
    /// Each variable's states, in the order given. The order decides between transitions that overlap.
    variables: HashMap<&'a str, Vec<u8>>,
}

/// Parses a `@TABLE`. As in Golly, the last of repeated settings applies to the whole table, even to
/// transitions above it.
pub(super) fn read(lines: &[Line]) -> Result<Matcher, TableError> {
    let last = |names| {
        lines
            .iter()
            .rev()
            .find_map(|&line| Some((line, value_of(line, names)?)))
    };
    let missing = |name| TableError::new(format!("the table has no {name} line"));
    let (line, value) = last(STATES).ok_or_else(|| missing("n_states"))?;
    let states = line.number(value, "a number of states", 2..=256)?;
    let (line, value) = last(NEIGHBOURHOOD).ok_or_else(|| missing("neighborhood"))?;
    let inputs = inputs_of(line, value)?;
    let symmetry = symmetry(last(SYMMETRIES), inputs.len() - 1)?;
    let mut reader = Reader {
        matcher: Matcher::new(states, inputs, symmetry),
        variables: HashMap::new(),
    };
    let mut inputs_so_far = inputs;
    for &line in lines {
        let words: Vec<&str> = line.words().collect();
        if let Some(value) = value_of(line, NEIGHBOURHOOD) {
            inputs_so_far = inputs_of(line, value)?;
        } else if value_of(line, &["var"]).is_some() {
            reader.read_variable(line, &words[1..])?;
        } else if value_of(line, STATES)
            .or(value_of(line, SYMMETRIES))
            .is_some()
        {
            continue;
        } else if inputs_so_far != inputs {
            return Err(line.error(
                "the neighborhood changes after this transition, and a table has only one",
            ));
        } else {
            reader.read_transition(line, words)?;
        }
    }
    Ok(reader.matcher)
}

/// The second word of a line whose first is one of `names`.
fn value_of<'a>(line: Line<'a>, names: &[&str]) -> Option<&'a str> {
    let mut words = line.words();
    let first = words.next()?;
    let is_named = names.iter().any(|name| name.eq_ignore_ascii_case(first));
    is_named.then(|| words.next().unwrap_or_default())
}

fn inputs_of(line: Line, neighbourhood: &str) -> Result<&'static [usize], TableError> {
    let known = NEIGHBOURHOODS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(neighbourhood));
    let problem = "the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional";
    Ok(known.ok_or_else(|| line.error(problem))?.1)
}

fn symmetry(
    setting: Option<(Line, &str)>,
    neighbours: usize,
) -> Result<DeclaredSymmetry, TableError> {
    let rotations = |count, is_mirrored| DeclaredSymmetry::Rotations { count, is_mirrored };
    let Some((line, name)) = setting else {
        return Ok(rotations(1, false));
    };
    match (name.to_ascii_lowercase().as_str(), neighbours) {
        ("permute", _) => Ok(DeclaredSymmetry::Permute),
        ("none", _) => Ok(rotations(1, false)),
        ("reflect", 2) | ("rotate2", 6) => Ok(rotations(2, false)),
        ("reflect" | "reflect_horizontal", 4 | 8) => Ok(rotations(1, true)),
        ("rotate3", 6) => Ok(rotations(3, false)),
        (name @ ("rotate4" | "rotate4reflect"), 4 | 8) => {
            Ok(rotations(4, name.ends_with("reflect")))
        }
        (name @ ("rotate6" | "rotate6reflect"), 6) | (name @ ("rotate8" | "rotate8reflect"), 8) => {
            Ok(rotations(neighbours, name.ends_with("reflect")))
        }
        _ => Err(line.error(format!(
            "{:?} is not a symmetry of this neighborhood",
            shortened(name)
        ))),
    }
}

impl<'a> Reader<'a> {
    fn read_variable(&mut self, line: Line, words: &[&'a str]) -> Result<(), TableError> {
        let [name, _, ..] = *words else {
            return Err(line.error("a variable needs a name and its states, as in var a={0,1,2}"));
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
        let states = self.matcher.states();
        let state = line.number(word, "a variable or a state", 0..=states - 1)?;
        Ok(vec![state as u8])
    }

    fn read_transition(
        &mut self,
        line: Line<'a>,
        mut words: Vec<&'a str>,
    ) -> Result<(), TableError> {
        let count = self.matcher.inputs.len();
        if words.len() <= count && !line.text.contains(',') && self.matcher.states() <= 10 {
            words = line.text.split_inclusive(|_| true).collect();
        }
        let Some(words) = words.get(..=count) else {
            return Err(line.error(format!("a transition needs {} entries", count + 1)));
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
        let symmetry = self.matcher.symmetry;
        for_each_binding(words, &choices, |sets| {
            let output = sets[count].iter().next().unwrap_or_default();
            symmetry.for_each_image(&sets[..count], |image| self.matcher.add(image, output))
        })
        .map_err(|error| line.error(error.problem))
    }
}

/// Calls `visit` with each way to bind a transition's repeated variables, which take the same state
/// wherever they appear. As in Golly, the variable whose name sorts first changes fastest.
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
