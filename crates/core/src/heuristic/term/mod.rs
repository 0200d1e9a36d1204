//! The table of terms. Weights files, `--explain` and `tune` all follow from it.

mod cells;
mod feature;
mod lines;
mod runs;
mod tempo;
mod threats;
mod twist_lines;

pub(crate) use feature::{Form, Term, checked_weight};

feature::terms! {
    // Key in a weights file: type, the form of its weights.
    lines: lines::OpenLines, Form::List(4);
    twist_lines: twist_lines::TwistLines, Form::List(4);
    threats: threats::Threats, Form::List(2);
    runs: runs::Runs, Form::List(4);
    tempo: tempo::Tempo, Form::Number;
    cells: cells::CellWeights, Form::Board;
}
