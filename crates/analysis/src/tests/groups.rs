//! Groups of cells, checked against comparing every pair.

use life::{Bounds, Cell, DisjointSets};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::object::Groups;

/// The lowest index in each cell's group.
fn firsts(groups: &mut Groups, count: usize) -> Vec<usize> {
    let mut firsts = vec![0; count];
    groups.for_each(|_, members| members.iter().for_each(|&it| firsts[it] = members[0]));
    firsts
}

#[test]
fn cells_are_grouped_as_if_every_pair_were_compared() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |end: u64| (random.next_u64() % end) as i64;
    for round in 0..150 {
        let sides = [[40, 40, 1], [14, 14, 14], [300, 6, 2], [60, 60, 60]][round % 4];
        let cells: Vec<_> = (0..below(400))
            .map(|_| Cell::alive(sides.map(|side| below(side) - 7)))
            .collect();
        let mut expected = DisjointSets::new(cells.len());
        let mut join = |is_chosen: &[bool], distance| {
            let mut has_merged = false;
            for index in (0..cells.len()).filter(|&index| is_chosen[index]) {
                let near = Bounds::near(cells[index].position, distance);
                for other in (0..cells.len()).filter(|&it| near.contains(cells[it].position)) {
                    has_merged |= expected.join(index, other);
                }
            }
            let roots: Vec<_> = (0..cells.len()).map(|it| expected.root(it)).collect();
            (has_merged, roots)
        };
        let mut groups = Groups::new(&cells, 1);
        let (_, mut roots) = join(&vec![true; cells.len()], 1);
        assert_eq!(firsts(&mut groups, cells.len()), roots);
        for distance in [2, 3, 5, 9] {
            let share = below(4);
            let is_group_chosen: Vec<_> = cells.iter().map(|_| below(4) <= share).collect();
            let is_chosen: Vec<_> = roots.iter().map(|&root| is_group_chosen[root]).collect();
            let has_merged;
            (has_merged, roots) = join(&is_chosen, distance);
            assert_eq!(groups.join_near(&is_chosen, distance), has_merged);
            assert_eq!(firsts(&mut groups, cells.len()), roots);
        }
    }
}
