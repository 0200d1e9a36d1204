//! The table of terms. Weights files, `--explain` and `tune` all follow from it.

mod cells;
mod feature;
mod lines;
mod runs;
mod tempo;
mod threats;
mod twist_lines;

pub(crate) use feature::{Term, WeightLayout, checked_weight};

feature::terms! {
    // Key in a weights file: type, the form of its weights.
    lines: lines::OpenLines, WeightLayout::List(4);
    twist_lines: twist_lines::TwistLines, WeightLayout::List(4);
    threats: threats::Threats, WeightLayout::List(2);
    runs: runs::Runs, WeightLayout::List(4);
    tempo: tempo::Tempo, WeightLayout::Number;
    cells: cells::CellWeights, WeightLayout::Board;
}
