//! The trait that each term implements, and the macro that makes the table of terms.

use crate::game::{Cell, Symmetry};
use crate::simd::{Cpu, Node};

/// Something to count in a position, with weights. Its value must be linear in them.
pub(super) trait Feature: Clone {
    /// A weight that `tune` sets and does not fit: its index and its value.
    const FIXED: Option<(usize, i64)> = None;

    /// There are as many weights as its form says.
    fn new(weights: &[i32]) -> Self;

    /// The points for the side to move.
    fn score(&self, cpu: impl Cpu, node: &Node) -> i32;

    /// An upper bound on the absolute score, given the absolute value of each weight.
    fn max_score(sizes: &[i64]) -> i64;

    /// What one weight counts, for `--explain`.
    fn label(index: usize) -> String;
}

/// A row of the table of terms.
pub(crate) struct Term {
    pub key: &'static str,
    pub form: WeightLayout,
    pub fixed: Option<(usize, i64)>,
    pub max_score: fn(&[i64]) -> i64,
    pub label: fn(usize) -> String,
}

/// How a term's weights are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WeightLayout {
    Number,
    List(usize),
    /// One for each cell, by rows from the top.
    Board,
}

impl WeightLayout {
    pub fn weight_count(self) -> usize {
        match self {
            WeightLayout::Number => 1,
            WeightLayout::List(length) => length,
            WeightLayout::Board => Cell::COUNT,
        }
    }

    /// The first of the weights that must equal this one, if all images of a board are to have
    /// one value.
    pub fn first_symmetric(self, index: usize) -> usize {
        if self != WeightLayout::Board {
            return index;
        }
        let image = |symmetry: &Symmetry| symmetry.cell(Cell::on_grid(index / 6, index % 6));
        let images = Symmetry::ALL.iter().map(image).map(|cell| cell.row() * 6 + cell.column());
        images.fold(index, usize::min)
    }
}

/// Checks that a weight is not too large. `owner` names it in the error.
pub(crate) fn checked_weight(owner: &str, weight: i64) -> Result<i32, String> {
    /// The largest that the two-byte line kernel holds.
    const LIMIT: u64 = 30_000;
    (weight.unsigned_abs() <= LIMIT).then_some(weight as i32).ok_or_else(|| {
        format!("{owner} has the weight {weight}, which would overflow: the limit is ±{LIMIT}")
    })
}

pub(super) fn largest(sizes: &[i64]) -> i64 {
    sizes.iter().copied().max().unwrap_or(0)
}

/// Defines the table `TERMS`, and `Features`, which adds up the terms that have weights.
macro_rules! terms {
    ($($key:ident: $Type:ty, $form:expr;)+) => {
        use feature::Feature;
        use $crate::simd::{Cpu, Node};

        pub(crate) static TERMS: &[Term] = &[$(Term {
            key: stringify!($key),
            form: $form,
            fixed: <$Type>::FIXED,
            max_score: <$Type>::max_score,
            label: <$Type>::label,
        }),+];

        #[derive(Clone)]
        pub(super) struct Features {
            $($key: Option<$Type>),+
        }

        impl Features {
            pub fn new<'a>(weights_of: impl Fn(&str) -> Option<&'a [i32]>) -> Features {
                Features { $($key: weights_of(stringify!($key)).map(<$Type>::new)),+ }
            }

            #[inline(always)]
            pub fn score(&self, cpu: impl Cpu, node: &Node) -> i32 {
                let mut total = 0;
                $(if let Some(term) = &self.$key { total += term.score(cpu, node) })+
                total
            }
        }
    };
}
pub(super) use terms;
