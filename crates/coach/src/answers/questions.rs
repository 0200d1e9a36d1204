//! What the page asks that takes a search to answer.

use std::cell::Cell;

use anyhow::{Result, anyhow};
use pentago_core::game::{Game, Move, Position};
use pentago_core::limits::Stop;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::{self, MoveList, Parsed};
use super::{analysis, puzzles};
use crate::puzzle::{Grade, Puzzle, Theme};
use crate::record::Names;
use crate::review::{Review, ReviewedMove};

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub enum Question {
    Analysis(Parsed<Position>),
    Review {
        game: MoveList,
        names: [String; 2],
    },
    /// Whether a move would have been as good as the best, in place of the one at `index`.
    Retry {
        game: MoveList,
        index: usize,
        r#move: Parsed<Move>,
    },
    Puzzle {
        theme: Theme,
        grade: u8,
        seed: u64,
    },
    OwnPuzzles(MoveList),
    Attempt {
        key: puzzles::PuzzleKey,
        r#move: Parsed<Move>,
    },
    Solution(puzzles::PuzzleKey),
}

#[derive(Default)]
pub struct Answerer {
    /// Kept for the retries that follow.
    last_review: Option<(Game, Review)>,
}

impl Answerer {
    /// `show` is called with the answer so far, or with the number of moves that are done.
    pub fn answer(
        &mut self,
        question: &Question,
        stop: &Stop,
        show: &dyn Fn(Json),
    ) -> Result<Json> {
        let moves_done = Cell::new(0);
        let on_move = || {
            moves_done.update(|count| count + 1);
            show(moves_done.get().into());
        };
        Ok(match question {
            Question::Analysis(position) => analysis::analyse(&position.0, stop, show)?,
            Question::Review { game, names } => {
                let review = self.review(game.replay()?, stop, &on_move)?;
                json!({
                    "moves": Json::from_iter(review.moves().iter().map(reviewed_move)),
                    "conclusion": review.conclusion(&Names(names.clone())),
                })
            }
            Question::Retry { game, index, r#move } => {
                let review = self.review(game.replay()?, stop, &on_move)?;
                let retry = review.retry(*index, r#move.0, stop)?;
                let after = review.moves()[*index].before.play(r#move.0)?;
                json!({
                    "isAsGood": retry.is_as_good,
                    "standing": retry.standing.to_string(),
                    "isProved": retry.standing.is_proved,
                    "line": frames::after_each(&after, &retry.line.moves),
                })
            }
            Question::Puzzle { theme, grade, seed } => {
                let grade = Grade::new(*grade).ok_or(anyhow!("there is no grade {grade}"))?;
                puzzles::to_json(&Puzzle::from_seed(*theme, grade, *seed, stop)?, None)
            }
            Question::OwnPuzzles(game) => {
                let found = Puzzle::from_game(&game.replay()?, stop, &on_move)?;
                found.iter().map(|puzzle| puzzles::to_json(puzzle, None)).collect()
            }
            Question::Attempt { key, r#move } => key.judge(r#move.0, stop)?,
            Question::Solution(key) => key.solution(stop)?,
        })
    }

    fn review(&mut self, game: Game, stop: &Stop, on_move: &dyn Fn()) -> Result<&Review> {
        let review = match self.last_review.take() {
            Some((reviewed, review)) if reviewed == game => review,
            _ => Review::of(&game, stop, on_move)?,
        };
        Ok(&self.last_review.insert((game, review)).1)
    }
}

fn reviewed_move(ReviewedMove { before, played, standing, mistake, .. }: &ReviewedMove) -> Json {
    json!({
        "standing": standing.to_string(),
        "whiteShare": standing.white_share,
        "isProved": standing.is_proved,
        "mistake": mistake.as_ref().map(|mistake| json!({
            "words": mistake.mark.to_string(),
            "sign": mistake.sign(),
            "punishment": frames::after_each(before, &[&[*played], &mistake.punishment.moves[..]].concat()),
            "better": frames::after_each(before, &mistake.better_line.moves),
            "isBetterCutShort": mistake.better_line.is_cut_short,
            "onlyHastensLoss": mistake.only_hastens_loss(),
        })),
    })
}
