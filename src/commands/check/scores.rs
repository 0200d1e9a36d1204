//! Reading a program's scores, on whatever scale and from whichever side it gives them.

use pentago_core::game::{Color, Value, Verdict};

/// Above any number that a program can give.
const MATE: i32 = 4_000_000;

/// By colour, what the program says when that side wins at once.
#[derive(Clone, Copy)]
pub(crate) struct ScoreScale([i32; 2]);

impl ScoreScale {
    /// From the scores of winning moves, if most of them agree on what a win is worth.
    pub fn learn(wins: &[(Color, Value)]) -> Option<ScoreScale> {
        let typical = |color| {
            let of_color = wins.iter().filter(|&&(side, _)| side == color);
            let mut scores = Vec::from_iter(of_color.map(|&(_, value)| points(value)));
            scores.sort_unstable();
            let median = *scores.get(scores.len() / 2).filter(|&&median| median != 0)?;
            let agreeing = scores.iter().filter(|&&score| is_near(score, median)).count();
            (2 * agreeing > scores.len()).then_some(median)
        };
        let [white, black] = [typical(Color::White)?, typical(Color::Black)?];
        is_near(white.abs(), black.abs()).then_some(ScoreScale([white, black]))
    }

    /// The score for the side to move.
    pub fn for_mover(self, side: Color, value: Value) -> i32 {
        points(value) * self.0[side.index()].signum()
    }

    /// The result that a score claims. `Tie` stands for any score that is far from a win's, and
    /// `None` for one that could be either.
    pub fn claim(self, side: Color, value: Value) -> Option<Verdict> {
        let (score, win) = (self.for_mover(side, value), self.0[side.index()].abs());
        match score.abs() {
            size if 2 * size < win => Some(Verdict::Tie),
            size if size < win && !is_near(size, win) => None,
            _ => Some(if score > 0 { Verdict::Win } else { Verdict::Loss }),
        }
    }

    pub fn describe(self) -> String {
        let side = match self.0.map(i32::is_positive) {
            [true, true] => "the side to move",
            [true, false] => "white, whoever is to move",
            [false, true] => "black, whoever is to move",
            [false, false] => "the side that is not to move",
        };
        match self.0[0].abs() {
            MATE => format!("Scores are for {side}."),
            win => format!("Scores are for {side}, and a win is worth about {win}."),
        }
    }
}

fn points(value: Value) -> i32 {
    match (value, value.verdict()) {
        (Value::Estimate(points), _) => points,
        (_, Some(Verdict::Win)) => MATE,
        (_, Some(Verdict::Loss)) => -MATE,
        _ => 0,
    }
}

fn is_near(a: i32, b: i32) -> bool {
    10 * (a - b).abs() <= b.abs()
}
