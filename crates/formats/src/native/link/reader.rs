//! Parses a link into a story.

use std::str::FromStr;

use life::{Edges, SoupRecipe, Symmetry};
use scene::{Annotation, Cut, Look, Pose, Scene, Story, View};

use super::{MAX_LENGTH, PACKED_TABLE, checksum};
use crate::FormatError;
use crate::native::packed_text;
use crate::native::stored_cells::{StoredCells, StoredTree};
use crate::native::stored_scene::{StoredChange, StoredScene, StoredStart, restore_record};
use crate::native::version::{VERSION_3, check_version};
use crate::text::{one_line, quoted, title, unpack};

const MAX_UNPACKED_BYTES: u64 = 40_000_000;

fn unpack_cells(text: &str) -> Option<StoredCells> {
    if text.is_empty() {
        return Some(StoredCells {
            corner: [0; 3],
            runs: "!".to_owned(),
        });
    }
    let [x, y, z, packed] = text.split(',').collect::<Vec<_>>().try_into().ok()?;
    Some(StoredCells {
        corner: [x.parse().ok()?, y.parse().ok()?, z.parse().ok()?],
        runs: unpack_text(packed)?,
    })
}

fn unpack_rule(text: &str) -> Option<String> {
    text.strip_prefix(PACKED_TABLE)
        .map_or(Some(text.to_owned()), unpack_text)
}

fn unpack_text(packed: &str) -> Option<String> {
    String::from_utf8(unpack(packed_text::unpacker(packed), MAX_UNPACKED_BYTES).ok()?).ok()
}

/// A link's `key=value` pairs in order, with the values percent-decoded.
struct Fields<'a>(Vec<(&'a str, String)>);

impl Fields<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0
            .iter()
            .find(|(name, _)| *name == key)
            .map(|(_, value)| value.as_str())
    }

    fn bad(&self, key: &str) -> FormatError {
        FormatError::new(match self.get(key) {
            Some(value) => format!("the link's {key} field, {}, is not valid", quoted(value)),
            None => format!("the link has no {key} field"),
        })
    }

    fn one<T: FromStr>(&self, key: &str) -> Result<T, FormatError> {
        self.get(key)
            .and_then(|value| value.parse().ok())
            .ok_or_else(|| self.bad(key))
    }

    /// Parses `N` items of a comma-separated field, starting at index `first`.
    fn items<T: FromStr, const N: usize>(
        &self,
        key: &str,
        first: usize,
    ) -> Result<[T; N], FormatError> {
        let items = self
            .get(key)
            .unwrap_or_default()
            .split(',')
            .skip(first)
            .take(N)
            .map(|item| item.parse().ok());
        items
            .collect::<Option<Vec<T>>>()
            .and_then(|items| items.try_into().ok())
            .ok_or_else(|| self.bad(key))
    }

    fn soup(&self) -> Result<SoupRecipe, FormatError> {
        let (key, [symmetry]) = match self.get("symmetric") {
            Some(_) => ("symmetric", self.items("symmetric", 3)?),
            None => ("soup", [Symmetry::None]),
        };
        let [extent] = self.items(key, 0)?;
        let [density] = self.items(key, 1)?;
        let [seed] = self.items(key, 2)?;
        Ok(SoupRecipe {
            extent,
            density,
            seed,
            symmetry,
        })
    }

    fn cells(&self, key: &str) -> Result<Option<StoredStart>, FormatError> {
        let unpack = |text| unpack_cells(text).ok_or_else(|| self.bad(key));
        Ok(self
            .get(key)
            .map(unpack)
            .transpose()?
            .map(StoredStart::Cells))
    }

    fn scene(&self) -> Result<Scene, FormatError> {
        let start = if let Some(cells) = self.cells("cells")? {
            cells
        } else if let Some(tree) = self.get("tree") {
            let nodes = unpack_text(tree).ok_or_else(|| self.bad("tree"))?;
            StoredStart::Tree(StoredTree { nodes })
        } else {
            StoredStart::Soup(self.soup()?)
        };
        let edges = self.one("edges")?;
        let size = if edges == Edges::Infinite {
            [0; 3]
        } else {
            self.items("size", 0)?
        };
        let generation = self.get("from").map_or(Ok(0), |_| self.one("from"))?;
        StoredScene {
            dimensions: self.one("d")?,
            rule: self
                .get("rule")
                .and_then(unpack_rule)
                .ok_or_else(|| self.bad("rule"))?,
            size,
            edges,
            grid: self.get("grid").unwrap_or_default().to_owned(),
            generation,
            start,
            inside: self.cells("inside")?,
        }
        .into_scene()
    }

    fn changes(&self, key: &str) -> Result<Vec<(u64, StoredChange)>, FormatError> {
        let change = |value: &str| {
            let (generation, change) = value.split_once(':')?;
            let change = match change.split_once(':') {
                Some((erased, added)) => StoredChange::Edit {
                    erased: unpack_cells(erased)?,
                    added: unpack_cells(added)?,
                },
                None => StoredChange::Rule(unpack_rule(change)?),
            };
            Some((generation.parse().ok()?, change))
        };
        self.0
            .iter()
            .filter(|(name, _)| *name == key)
            .map(|(_, value)| change(value).ok_or_else(|| self.bad(key)))
            .collect()
    }

    fn annotation(&self) -> Annotation {
        Annotation {
            author: one_line(self.get("by").unwrap_or_default()),
            comments: self
                .get("note")
                .unwrap_or_default()
                .lines()
                .map(one_line)
                .collect(),
        }
    }

    fn pose(&self) -> Result<Pose, FormatError> {
        let [yaw, pitch, distance] = self.items("cam", 6)?;
        let pose = Pose {
            anchor: self.items("cam", 0)?,
            offset: self.items("cam", 3)?,
            yaw,
            pitch,
            distance,
        };
        if pose.is_valid() {
            Ok(pose)
        } else {
            Err(self.bad("cam"))
        }
    }

    fn view(&self) -> Result<Option<View>, FormatError> {
        if ["cam", "look", "cut"]
            .into_iter()
            .all(|key| self.get(key).is_none())
        {
            return Ok(None);
        }
        let pose = self.get("cam").map(|_| self.pose()).transpose()?;
        let mut look = Look::from_link_words(self.get("look").unwrap_or_default())
            .ok_or_else(|| self.bad("look"))?;
        if self.get("cut").is_some() {
            let [axis]: [u8; 1] = self.items("cut", 0)?;
            let [at] = self.items("cut", 1)?;
            let [is_slice] = self.items("cut", 2)?;
            look.cut = Some(Cut {
                axis: axis.into(),
                at,
                is_slice,
            });
        }
        Ok(Some(View { pose, look }))
    }
}

/// Reads a whole URL, or its fragment alone.
pub fn read(link: &str) -> Result<Story, FormatError> {
    let refuse = |problem: String| Err(FormatError::new(problem));
    let fragment = link
        .split_once('#')
        .map_or(link, |(_, fragment)| fragment)
        .trim();
    if fragment.len() > 3 * MAX_LENGTH
        || percent_encoding::percent_decode_str(fragment).count() > MAX_LENGTH
    {
        return refuse(format!(
            "the link is longer than the limit of {MAX_LENGTH} characters"
        ));
    }
    let pairs = fragment
        .split('&')
        .filter_map(|field| field.split_once('='));
    let fields = Fields(
        pairs
            .map(|(key, value)| {
                (
                    key,
                    percent_encoding::percent_decode_str(value)
                        .decode_utf8_lossy()
                        .into_owned(),
                )
            })
            .collect(),
    );
    let Ok(version) = fields.one("v") else {
        return refuse(
            "the link holds no world: a Lifecube link has #v=1 and more after the address"
                .to_owned(),
        );
    };
    check_version("the link", version, VERSION_3)?;
    // The checksum is matched as a prefix, since a full stop or a bracket may have been copied along with the link.
    if !fragment
        .rsplit_once("&sum=")
        .is_some_and(|(body, sum)| sum.starts_with(&checksum(body)))
    {
        return refuse(
            "the link is cut off or was changed on its way: ask for it again".to_owned(),
        );
    }

    let generation = fields.one("gen")?;
    let then = fields.changes("then")?;
    let later = fields.changes("later")?;
    let record = restore_record(fields.scene()?, then, generation, later)?;
    let given_name = fields.get("name").filter(|name| !name.trim().is_empty());
    let story = Story::new(title(given_name.unwrap_or("Link")), record.scene.clone());
    Ok(Story {
        annotation: fields.annotation(),
        record,
        generation,
        view: fields.view()?,
        opens_paused: true,
        ..story
    })
}
