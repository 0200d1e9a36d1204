//! The order of the positions within a tile of the sweep, and the moves between tiles.

use std::sync::OnceLock;

pub(super) const MOST_CELLS: usize = 11;
/// The positions with four stones of each side on that many cells.
pub(super) const LARGEST_SHAPE: usize = 11_550;

pub(super) fn binomial(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |product, i| product * (n - i) / (i + 1)) }
}

/// Two disjoint subsets as one number in base three.
pub(super) fn ternary([a, b]: [usize; 2]) -> usize {
    static OF_SUBSET: [u32; 1 << MOST_CELLS] = {
        let mut numbers = [0; 1 << MOST_CELLS];
        const_for!(subset in 1..numbers.len() => {
            numbers[subset] = 3 * numbers[subset / 2] + subset as u32 % 2;
        });
        numbers
    };
    (OF_SUBSET[a] + 2 * OF_SUBSET[b]) as usize
}

/// In ascending order, so each comes before its supersets.
pub(super) fn subsets_of(set: usize) -> impl Iterator<Item = usize> {
    let next = move |&subset: &usize| (subset != set).then(|| subset.wrapping_sub(set) & set);
    std::iter::successors(Some(0), next)
}

/// Positions are computed this many at a time, which shares the cost of the loops over moves.
pub(super) const BUNDLE: usize = 4;

/// An index for each position of a bundle. The last bundle is filled up with zeros.
pub(super) type Indices = [u16; BUNDLE];

/// Every way to put two given numbers of stones on some cells.
#[derive(Default)]
pub(super) struct Shape {
    pub size: usize,
    pub free_cells: usize,
    /// For each bundle and side, the place of that side's cells in [`Shapes::subsets`].
    pub ranks: Vec<[Indices; 2]>,
    /// For each side, then each bundle and free cell: where a stone of that side there leads, in
    /// the shape with that stone more.
    pub children: [Vec<Indices>; 2],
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
        let mut rank = Vec::new();
        for subset in 0..1_usize << cells {
            let peers = &mut subsets[subset.count_ones() as usize];
            rank.push(peers.len() as u16);
            peers.push(subset as u16);
        }
        let empty_row = |_| std::iter::repeat_with(Shape::default).take(cells + 1).collect();
        let mut shapes: Vec<Vec<Shape>> = (0..=cells).map(empty_row).collect();
        let mut index = vec![0; 3_usize.pow(cells as u32)];
        let all = (1 << cells) - 1;
        let pairs = |a: usize| subsets_of(all & !a).map(move |b| [a, b]);
        let positions: Vec<[usize; 2]> = (0..=all).flat_map(pairs).collect();
        let stones = |subset: usize| subset.count_ones() as usize;
        for &[a, b] in &positions {
            let shape = &mut shapes[stones(a)][stones(b)];
            index[ternary([a, b])] = shape.size;
            shape.size += 1;
        }
        for &[a, b] in &positions {
            let shape = &mut shapes[stones(a)][stones(b)];
            let (bundle, lane) = (index[ternary([a, b])] / BUNDLE, index[ternary([a, b])] % BUNDLE);
            shape.free_cells = cells - stones(a | b);
            shape.ranks.resize(bundle + 1, Default::default());
            for (side, children) in shape.children.iter_mut().enumerate() {
                shape.ranks[bundle][side][lane] = rank[[a, b][side]];
                children.resize((bundle + 1) * shape.free_cells, Indices::default());
                let free = (0..cells).filter(|cell| (a | b) >> cell & 1 == 0);
                for (child, cell) in children[bundle * shape.free_cells..].iter_mut().zip(free) {
                    let mut after = [a, b];
                    after[side] |= 1 << cell;
                    child[lane] = index[ternary(after)] as u16;
                }
            }
        }
        Shapes { subsets, shapes }
    }
}
