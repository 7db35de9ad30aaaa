//! A rule read back in plain words.

use super::Totalistic;
use super::counts::Counts;

impl Totalistic {
    pub fn survival_in_words(&self) -> Option<String> {
        alternatives(self.survive)
    }

    pub fn birth_in_words(&self) -> Option<String> {
        alternatives(self.birth)
    }

    pub fn in_words(&self) -> String {
        let survival = match alternatives(self.survive) {
            Some(counts) => {
                format!(
                    "A live cell stays alive with {counts} live {}.",
                    noun(self.survive)
                )
            }
            None => "No cell stays alive.".to_owned(),
        };
        let birth = match alternatives(self.birth) {
            Some(counts) => {
                format!(
                    "An empty cell is born with {counts} live {}.",
                    noun(self.birth)
                )
            }
            None => "No cell is born.".to_owned(),
        };
        let death = match self.states - 2 {
            0 => "A cell that dies vanishes at once.".to_owned(),
            1 => "A cell that dies fades for 1 generation.".to_owned(),
            generations => format!("A cell that dies fades for {generations} generations."),
        };
        format!("{survival} {birth} {death}")
    }
}

fn noun(counts: Counts) -> &'static str {
    if counts == Counts::of(&[1]) {
        "neighbour"
    } else {
        "neighbours"
    }
}

fn alternatives(counts: Counts) -> Option<String> {
    let items = counts.items(" to ", 3);
    let (last, rest) = items.split_last()?;
    Some(if rest.is_empty() {
        last.clone()
    } else {
        format!("{} or {last}", rest.join(", "))
    })
}
