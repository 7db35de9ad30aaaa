//! What placing a pattern leads to, as a value and as a sentence.

use life::{Position, with_separators};

/// Where a pattern and the world first affect each other, and how many generations after the pattern is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contact {
    pub generation: u64,
    pub position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub contact: Option<Contact>,
    /// The generation that `fate` describes, counted from when the pattern is placed.
    pub generation: u64,
    pub fate: Fate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    MeetsNothing,
    DiesAlone,
    /// The world has all of the pattern's cells already.
    ChangesNothing,
    Unsettled,
    /// The reaction has ended, or it repeats.
    Settled {
        pattern: Loss,
        world: Loss,
        /// A list of what the reaction has made, such as `2 blocks and 1 glider`.
        products: Option<String>,
    },
}

/// What the pattern or the world lacks, compared with running alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    Nothing,
    /// Unbroken rows of ships, and nothing else.
    Stream,
    /// A list of whole objects.
    Objects(String),
    /// Cells that are not separate objects, such as a part of a gun.
    Part,
    Everything,
}

impl Outcome {
    pub fn in_words(&self) -> String {
        let generations = match self.generation {
            1 => "1 generation".to_owned(),
            count => format!("{} generations", with_separators(count)),
        };
        match &self.fate {
            Fate::MeetsNothing => format!("It meets no other cells within {generations}."),
            Fate::DiesAlone => format!("It dies by itself after {generations}."),
            Fate::ChangesNothing => "It changes nothing.".to_owned(),
            Fate::Unsettled => format!("It shows no sign of settling within {generations}."),
            Fate::Settled {
                pattern,
                world,
                products,
            } => {
                let reaction = reaction_in_words(pattern, world, products.is_some());
                match products {
                    Some(products) => format!("{reaction}. That leaves {products}."),
                    None => format!("{reaction}."),
                }
            }
        }
    }
}

fn reaction_in_words(pattern: &Loss, world: &Loss, has_products: bool) -> String {
    use Loss::{Everything, Nothing, Objects, Part, Stream};
    match (pattern, world) {
        (Stream, Stream) => return "Its ships stop a stream, and are used up".to_owned(),
        _ if has_products => {}
        (Everything, Nothing) => return "It is eaten, and the world is as before".to_owned(),
        (Stream, Nothing) => return "Its ships are eaten, and the world is as before".to_owned(),
        (Everything, Everything) => return "Both vanish, and the world is empty".to_owned(),
        (Everything, Objects(list)) => return format!("It and {list} vanish"),
        _ => {}
    }
    let own = match pattern {
        Nothing => "is unharmed",
        Stream => "loses its ships",
        Objects(list) => &format!("loses {list}"),
        Part => "is damaged",
        Everything => "is destroyed",
    };
    let effect = match world {
        Nothing => "harms nothing",
        Stream => "stops a stream",
        Objects(list) => &format!("destroys {list}"),
        Part => "disturbs the world",
        Everything => "destroys all that was there",
    };
    format!("It {effect}, and {own}")
}
