//! How a node is split into overlapping subnodes, and how their results are assembled.
//!
//! A node's grandchildren make a grid of 4 a side. Each window of 2 a side on that grid is a
//! *subnode*, so there are 3 subnodes a side. The middles of the subnodes make a grid of 3 a side,
//! and each window of 2 a side on that grid is a *quadrant* (an octant in 3D).

/// Index tables for splitting nodes that have `N` children.
pub(super) struct Subdivision<const N: usize>;

impl<const N: usize> Subdivision<N> {
    pub const SUBNODES: usize = 3usize.pow(N.ilog2());

    /// The children of each subnode, as `N * child + grandchild`. The first `N` subnodes are the node's own children.
    pub const CHILDREN_OF_SUBNODES: [[usize; N]; 27] = {
        let mut table = [[0; N]; 27];
        let mut index = 0;
        while index < Self::SUBNODES * N {
            let [x, y, z] = beside(place_of(index / N), index % N);
            let child = x / 2 + y / 2 * 2 + z / 2 * 4;
            let grandchild = x % 2 + y % 2 * 2 + z % 2 * 4;
            table[Self::subnode_at(place_of(index / N))][index % N] = N * child + grandchild;
            index += 1;
        }
        table
    };

    /// The subnodes whose middles make each quadrant.
    pub const SUBNODES_OF_QUADRANTS: [[usize; N]; N] = {
        let mut table = [[0; N]; N];
        let mut index = 0;
        while index < N * N {
            let first = beside([0; 3], index / N);
            table[index / N][index % N] = Self::subnode_at(beside(first, index % N));
            index += 1;
        }
        table
    };

    const fn subnode_at([x, y, z]: [usize; 3]) -> usize {
        if is_corner([x, y, z]) {
            return x / 2 + y + 2 * z;
        }
        let mut subnode = N;
        let mut earlier = 0;
        while earlier < x + 3 * y + 9 * z {
            subnode += !is_corner(place_of(earlier)) as usize;
            earlier += 1;
        }
        subnode
    }
}

/// Converts an index in reading order to a place in the grid of 3 a side.
const fn place_of(number: usize) -> [usize; 3] {
    [number % 3, number / 3 % 3, number / 9]
}

const fn is_corner([x, y, z]: [usize; 3]) -> bool {
    x != 1 && y != 1 && z != 1
}

/// The place of a child of the window whose lowest corner is at `[x, y, z]`.
const fn beside([x, y, z]: [usize; 3], child: usize) -> [usize; 3] {
    [x + child % 2, y + child / 2 % 2, z + child / 4]
}
