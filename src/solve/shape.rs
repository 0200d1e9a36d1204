//! The order of the positions within a tile of the sweep, and the moves between tiles.

use std::sync::OnceLock;

const MOST_CELLS: usize = 11;

pub(super) fn binomial(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |product, i| product * (n - i) / (i + 1)) }
}

/// Every way to put two given numbers of stones on some cells.
#[derive(Default)]
pub(super) struct Shape {
    pub free_cells: usize,
    /// For each position and side, the place of that side's cells in [`Shapes::subsets`].
    pub ranks: Vec<[u16; 2]>,
    /// For each side, then each position: where a stone of that side on each free cell leads, as
    /// an index into the shape with that stone more.
    pub children: [Vec<u16>; 2],
}

impl Shape {
    pub fn size(&self) -> usize {
        self.ranks.len()
    }
}

/// All shapes on one number of cells.
pub(super) struct Shapes {
    subsets: Vec<Vec<u16>>,
    shapes: Vec<Vec<Shape>>,
}

impl Shapes {
    pub fn of(cells: usize) -> &'static Shapes {
        static BUILT: [OnceLock<Shapes>; MOST_CELLS + 1] =
            [const { OnceLock::new() }; MOST_CELLS + 1];
        BUILT[cells].get_or_init(|| Shapes::build(cells))
    }

    pub fn get(&self, stones: [usize; 2]) -> &Shape {
        &self.shapes[stones[0]][stones[1]]
    }

    /// The subsets of the cells with this many members, as ascending bit masks.
    pub fn subsets(&self, members: usize) -> &[u16] {
        self.subsets.get(members).map_or(&[], Vec::as_slice)
    }

    fn build(cells: usize) -> Shapes {
        let mut subsets = vec![Vec::new(); cells + 1];
        let (mut rank, mut ternary) = (vec![0; 1 << cells], vec![0; 1 << cells]);
        for subset in 0..1_usize << cells {
            let peers = &mut subsets[subset.count_ones() as usize];
            rank[subset] = peers.len() as u16;
            peers.push(subset as u16);
            ternary[subset] = 3 * ternary[subset / 2] + subset % 2;
        }
        let number = |[a, b]: [usize; 2]| ternary[a] + 2 * ternary[b];
        let empty_row = |_| std::iter::repeat_with(Shape::default).take(cells + 1).collect();
        let mut shapes: Vec<Vec<Shape>> = (0..=cells).map(empty_row).collect();
        let mut index = vec![0; 3_usize.pow(cells as u32)];
        let pairs = (0..1 << cells).flat_map(|a| (0..1 << cells).map(move |b| [a, b]));
        let positions: Vec<[usize; 2]> = pairs.filter(|[a, b]| a & b == 0).collect();
        let stones = |subset: usize| subset.count_ones() as usize;
        for &[a, b] in &positions {
            let shape = &mut shapes[stones(a)][stones(b)];
            index[number([a, b])] = shape.size() as u16;
            shape.ranks.push([rank[a], rank[b]]);
            shape.free_cells = cells - stones(a | b);
        }
        for &[a, b] in &positions {
            let [first, second] = &mut shapes[stones(a)][stones(b)].children;
            for stone in (0..cells).map(|cell| 1 << cell).filter(|stone| (a | b) & stone == 0) {
                first.push(index[number([a | stone, b])]);
                second.push(index[number([a, b | stone])]);
            }
        }
        Shapes { subsets, shapes }
    }
}
