//! The `symmetries:` setting of a `@TABLE`, under which each transition stands for several.

use super::TableError;
use crate::StateSet;

/// A rearrangement of the 3x3 square: for each place in reading order, the place whose state it takes. `None` empties it.
pub(crate) type Rearrangement = [Option<usize>; 9];

/// A group of permutations of a transition's neighbours. They need not be geometric: `rotate8` moves corners to sides.
#[derive(Clone, Copy)]
pub(super) enum DeclaredSymmetry {
    Rotations { count: usize, is_mirrored: bool },
    Permute,
}

impl DeclaredSymmetry {
    /// Whether the symmetry includes the rearrangement `sources` of `inputs`, which are indices into the 3x3 square.
    pub fn includes(self, inputs: &[usize], sources: &Rearrangement) -> bool {
        let marker = |place: usize| StateSet::from(place as u8);
        let plain: Vec<_> = inputs.iter().map(|&place| marker(place)).collect();
        let moved: Vec<_> = inputs
            .iter()
            .filter_map(|&it| sources[it])
            .map(marker)
            .collect();
        let mut is_found = false;
        let visited = self.for_each_image(&plain, |image| {
            is_found |= image == moved;
            Ok(())
        });
        visited.is_ok() && is_found
    }

    /// Calls `visit` with each distinct rearrangement of a transition's inputs. The first input is the
    /// centre, which never moves.
    pub fn for_each_image(
        self,
        inputs: &[StateSet],
        mut visit: impl FnMut(&[StateSet]) -> Result<(), TableError>,
    ) -> Result<(), TableError> {
        let mut image = inputs.to_vec();
        let Self::Rotations { count, is_mirrored } = self else {
            image[1..].sort_unstable();
            visit(&image)?;
            while next_permutation(&mut image[1..]).is_some() {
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

/// Advances to the next distinct permutation in lexicographic order. `None` after the last.
fn next_permutation(sets: &mut [StateSet]) -> Option<()> {
    let pivot = sets.windows(2).rposition(|pair| pair[0] < pair[1])?;
    let larger = sets.iter().rposition(|set| *set > sets[pivot])?;
    sets.swap(pivot, larger);
    sets[pivot + 1..].reverse();
    Some(())
}
