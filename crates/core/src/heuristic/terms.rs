//! Heuristics that are a weighted sum of terms and drawn patterns.

use std::sync::Arc;

use super::Contribution;
use super::lines::ByteLines;
use super::pattern::{self, DrawnPattern, PatternTables, Placements};
use super::term::{Features, TERMS, Term, WeightLayout, checked_weight};
use crate::game::Score;
use crate::simd::{Cpu, Node, Portable};
use crate::words::counted;

/// The weights, and the tables that apply them. No position can add them up to a score that looks
/// like a win.
#[derive(Clone)]
pub struct Terms {
    /// In the order of the table of terms.
    pub(super) terms: Vec<(&'static Term, Vec<i32>)>,
    pub(super) patterns: Vec<DrawnPattern>,
    features: Features,
    tables: Option<Arc<PatternTables>>,
}

/// One number of a [`Terms`], and what it multiplies.
pub struct Weight {
    label: String,
    value: i32,
    /// The value that `tune` gives it, if it is not fitted.
    pub fixed: Option<i64>,
    /// The index of the first weight that must equal this one for the heuristic to be symmetric.
    pub first_symmetric: usize,
    is_of_a_cell: bool,
    counter: Counter,
}

enum Counter {
    /// The term with this weight at 1 and the others at 0.
    Term(Box<Features>),
    Pattern(Placements),
}

impl Weight {
    #[inline(always)]
    pub fn count(&self, cpu: impl Cpu, node: &Node) -> i32 {
        match &self.counter {
            Counter::Term(unit) => unit.score(cpu, node),
            Counter::Pattern(placements) => placements.points(node.board),
        }
    }
}

impl Terms {
    /// `weights_of` gives the weights of each term that has any. It is asked in the table's order.
    pub(super) fn new(
        mut weights_of: impl FnMut(&Term) -> Option<Vec<i64>>,
        patterns: Vec<DrawnPattern>,
    ) -> Result<Terms, String> {
        let tables = (!patterns.is_empty()).then(|| Arc::new(pattern::compile(&patterns)));
        let (mut terms, mut max_score) =
            (Vec::new(), tables.as_ref().map_or(0, |all| all.max_score()));
        for (term, weights) in TERMS.iter().filter_map(|term| Some((term, weights_of(term)?))) {
            let (key, count) = (term.key, term.form.weight_count());
            if weights.len() != count {
                return Err(format!(
                    "{key} takes {}, not {}",
                    counted(count, "weight"),
                    weights.len()
                ));
            }
            let checked = weights.iter().map(|&weight| checked_weight(key, weight));
            terms.push((term, checked.collect::<Result<_, _>>()?));
            max_score +=
                (term.max_score)(&Vec::from_iter(weights.iter().map(|weight| weight.abs())));
        }
        if max_score > Score::HEURISTIC_LIMIT.into() {
            return Err(format!(
                "these weights could add up to {max_score}, and a value beyond {} would be taken for a win: scale them down",
                Score::HEURISTIC_LIMIT
            ));
        }
        Ok(Terms { patterns, tables, ..Terms::compile(terms) })
    }

    pub(super) fn of_lines(weights: [i32; 4]) -> Terms {
        let lines = TERMS.iter().filter(|term| term.key == "lines");
        Terms::compile(lines.map(|term| (term, weights.to_vec())).collect())
    }

    fn compile(terms: Vec<(&'static Term, Vec<i32>)>) -> Terms {
        let weights_of = |key: &str| Some(&terms.iter().find(|(term, _)| term.key == key)?.1[..]);
        Terms { features: Features::new(weights_of), terms, patterns: Vec::new(), tables: None }
    }

    /// The weights of the terms, and then those of the patterns.
    pub fn weights(&self) -> Vec<Weight> {
        let mut all = Vec::new();
        for &(term, ref values) in &self.terms {
            let first = all.len();
            all.extend(values.iter().enumerate().map(|(index, &value)| {
                let unit = (0..values.len()).map(|other| i32::from(other == index)).collect();
                Weight {
                    label: (term.label)(index),
                    value,
                    fixed: term.fixed.filter(|&(at, _)| at == index).map(|(_, value)| value),
                    first_symmetric: first + term.form.first_symmetric(index),
                    is_of_a_cell: term.form == WeightLayout::Board,
                    counter: Counter::Term(Box::new(Terms::compile(vec![(term, unit)]).features)),
                }
            }));
        }
        for pattern in &self.patterns {
            for &(match_on, value) in &pattern.weights {
                all.push(Weight {
                    label: pattern.label(match_on),
                    value,
                    fixed: None,
                    first_symmetric: all.len(),
                    is_of_a_cell: false,
                    counter: Counter::Pattern(pattern.counter(match_on)),
                });
            }
        }
        all
    }

    /// The same terms and patterns, with a new value for each of the [`Terms::weights`].
    pub fn with_weights(&self, values: &[i64]) -> Result<Terms, String> {
        let (mut of_terms, of_patterns) =
            values.split_at(self.terms.iter().map(|(_, weights)| weights.len()).sum());
        let mut patterns = self.patterns.clone();
        let old = patterns.iter_mut().flat_map(|pattern| &mut pattern.weights);
        for ((_, weight), &value) in old.zip(of_patterns) {
            *weight = checked_weight("a pattern", value)?;
        }
        let weights_of = |term: &Term| {
            let (_, old) = self.terms.iter().find(|(own, _)| own.key == term.key)?;
            of_terms.split_off(..old.len()).map(<[i64]>::to_vec)
        };
        Terms::new(weights_of, patterns)
    }

    pub(super) fn as_lines(&self) -> Option<ByteLines> {
        match (&self.terms[..], &self.patterns[..]) {
            ([], []) => ByteLines::new([0; 4]),
            ([(term, weights)], []) if term.key == "lines" => {
                ByteLines::new(weights[..].try_into().ok()?)
            }
            _ => None,
        }
    }

    /// Patterns are counted in all their images, so only terms can be asymmetric.
    pub(super) fn is_symmetric(&self) -> bool {
        self.terms.iter().all(|(term, weights)| {
            (0..weights.len())
                .all(|index| weights[index] == weights[term.form.first_symmetric(index)])
        })
    }

    #[inline(always)]
    pub fn evaluate(&self, cpu: impl Cpu, node: &Node) -> Score {
        let of_terms = Score::new(self.features.score(cpu, node));
        match &self.tables {
            Some(tables) => of_terms + tables.score(cpu, node.board),
            None => of_terms,
        }
    }

    pub(super) fn explain(&self, node: &Node) -> Vec<Contribution> {
        let part = |weight: Weight| {
            let count = weight.count(Portable, node);
            (count != 0 || !weight.is_of_a_cell).then(|| Contribution {
                name: weight.label,
                count_and_weight: Some((count, weight.value)),
                points: count * weight.value,
            })
        };
        self.weights().into_iter().filter_map(part).collect()
    }
}
