//! Which presets the gallery shows, in which rows.

use crate::life::Dimensions;
use crate::scene::Preset;

pub(super) struct Row {
    /// Of the shelf that it starts.
    pub heading: Option<&'static str>,
    /// Places in [`Preset::all`].
    pub presets: Vec<usize>,
}

pub(super) struct Listing {
    pub rows: Vec<Row>,
}

impl Listing {
    /// A search puts the names that begin with it first, then those that hold it, on one shelf.
    pub fn new(search: &str, dimensions: Option<Dimensions>, columns: usize) -> Self {
        let search = search.trim().to_lowercase();
        let presets = Preset::all();
        let is_shown = |preset: &Preset| {
            dimensions.is_none_or(|asked| asked == preset.scene.rule.dimensions())
                && matches(preset, &search)
        };
        let mut shown: Vec<_> = (0..presets.len())
            .filter(|&index| is_shown(&presets[index]))
            .collect();
        shown.sort_by_cached_key(|&index| {
            let name = presets[index].name.to_lowercase();
            (
                name != search,
                !name.starts_with(&search),
                !name.contains(&search),
            )
        });
        let heading = |index: usize| search.is_empty().then(|| shelf_of(&presets[index]));
        let mut rows = Vec::new();
        for shelf in shown.chunk_by(|&a, &b| heading(a) == heading(b)) {
            rows.extend(shelf.chunks(columns).enumerate().map(|(row, presets)| Row {
                heading: heading(shelf[0]).filter(|_| row == 0),
                presets: presets.to_vec(),
            }));
        }
        Self { rows }
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(|row| row.presets.iter().copied())
    }

    pub fn first(&self) -> Option<usize> {
        self.all().next()
    }

    pub fn has(&self, preset: usize) -> bool {
        self.all().any(|shown| shown == preset)
    }

    /// The preset this many places on, in reading order.
    pub fn along(&self, preset: usize, places: isize) -> usize {
        let place = self.all().position(|shown| shown == preset).unwrap_or(0);
        let reached = self.all().take(place.saturating_add_signed(places) + 1);
        reached.last().unwrap_or(preset)
    }

    /// The one this many rows down, in the same column if that row is long enough.
    pub fn down(&self, preset: usize, rows: isize) -> usize {
        let column_in = |row: &Row| row.presets.iter().position(|&shown| shown == preset);
        let mut places = self.rows.iter().enumerate();
        let Some((row, column)) = places.find_map(|(index, row)| Some((index, column_in(row)?)))
        else {
            return preset;
        };
        let presets = &self.rows[row.saturating_add_signed(rows).min(self.rows.len() - 1)].presets;
        presets[column.min(presets.len() - 1)]
    }
}

/// Most classes of pattern have only a preset or two, and would each leave a row nearly empty.
fn shelf_of(preset: &Preset) -> &'static str {
    let is_flat_pattern =
        preset.scene.rule.dimensions() == Dimensions::Two && preset.scene.soup().is_none();
    match preset.rank {
        Some(_) => "Start here",
        None if is_flat_pattern => "Patterns of Conway's Life",
        None => preset.class.heading(),
    }
}

fn matches(preset: &Preset, search: &str) -> bool {
    let Preset {
        name,
        description,
        credit,
        ..
    } = preset;
    let text = format!(
        "{name} {description} {credit} {} {}",
        preset.class.heading(),
        preset.scene.rule
    );
    let text = text.to_lowercase();
    search.split_whitespace().all(|word| text.contains(word))
}
