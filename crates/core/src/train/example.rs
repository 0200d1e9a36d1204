//! What a heuristic learns from.

use crate::game::Board;

/// A position and the share of a point that its mover can expect.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub board: Board,
    pub target: f32,
}

/// The mean cross-entropy of predictions of the examples' targets.
pub fn mean_loss(examples: &[Example], predict: impl Fn(Board) -> f32) -> f64 {
    let loss = |example: &Example| {
        let prediction = f64::from(predict(example.board)).clamp(1e-6, 1.0 - 1e-6);
        -f64::from(example.target) * prediction.ln()
            - f64::from(1.0 - example.target) * (1.0 - prediction).ln()
    };
    examples.iter().map(loss).sum::<f64>() / examples.len() as f64
}
