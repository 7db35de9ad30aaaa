//! Chooses the tiles that the gallery shows, and arranges them in rows.

use life::Dimensions;
use scene::Preset;

use crate::app::simulation::Object;

pub(super) struct Row {
    /// The heading of the category that this row starts, if it starts one.
    pub heading: Option<&'static str>,
    /// Indices into the page's presets or objects.
    pub tiles: Vec<usize>,
}

pub(super) struct TileGrid {
    pub rows: Vec<Row>,
}

impl TileGrid {
    /// Lists the presets by category. A search lists them with no headings: names that begin with the text come first,
    /// then names that contain it.
    pub fn of_presets(search: &str, dimensions: Option<Dimensions>, columns: usize) -> Self {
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
        let heading = |index: usize| search.is_empty().then(|| category_of(&presets[index]));
        Self::by_category(&shown, &heading, columns)
    }

    pub fn of_objects(
        objects: &[Object],
        is_shown: &dyn Fn(&Object) -> bool,
        columns: usize,
    ) -> Self {
        let mut shown: Vec<_> = (0..objects.len())
            .filter(|&index| is_shown(&objects[index]))
            .collect();
        shown.sort_by_key(|&index| objects[index].category());
        Self::by_category(
            &shown,
            &|index| Some(objects[index].category().into()),
            columns,
        )
    }

    fn by_category(
        shown: &[usize],
        heading: &dyn Fn(usize) -> Option<&'static str>,
        columns: usize,
    ) -> Self {
        let mut rows = Vec::new();
        for category in shown.chunk_by(|&a, &b| heading(a) == heading(b)) {
            rows.extend(
                category
                    .chunks(columns)
                    .enumerate()
                    .map(|(row, tiles)| Row {
                        heading: heading(category[0]).filter(|_| row == 0),
                        tiles: tiles.to_vec(),
                    }),
            );
        }
        Self { rows }
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flat_map(|row| row.tiles.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.all().count()
    }

    pub fn first(&self) -> Option<usize> {
        self.all().next()
    }

    pub fn has(&self, tile: usize) -> bool {
        self.all().any(|shown| shown == tile)
    }

    /// The tile that is `places` after `tile` in reading order.
    pub fn along(&self, tile: usize, places: isize) -> usize {
        let place = self.all().position(|shown| shown == tile).unwrap_or(0);
        let reached = self.all().take(place.saturating_add_signed(places) + 1);
        reached.last().unwrap_or(tile)
    }

    /// The tile that is `rows` below `tile`, in the same column if that row is long enough.
    pub fn down(&self, tile: usize, rows: isize) -> usize {
        let column_in = |row: &Row| row.tiles.iter().position(|&shown| shown == tile);
        let mut places = self.rows.iter().enumerate();
        let Some((row, column)) = places.find_map(|(index, row)| Some((index, column_in(row)?)))
        else {
            return tile;
        };
        let tiles = &self.rows[row.saturating_add_signed(rows).min(self.rows.len() - 1)].tiles;
        tiles[column.min(tiles.len() - 1)]
    }
}

/// A preset's heading. The 2D patterns share one, since most of their classes have only a preset or two and would leave
/// a row nearly empty.
fn category_of(preset: &Preset) -> &'static str {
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
