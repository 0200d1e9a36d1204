//! What the page asks that takes a search to answer.

use std::cell::Cell;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::frames::{self, Written, WrittenGame};
use super::{analysis, puzzles};
use crate::game::{Game, Move, Position};
use crate::lab::puzzle::{Grade, Puzzle, Theme};
use crate::lab::record::Names;
use crate::lab::review::{Review, ReviewedMove};
use crate::support::limits::Stop;

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) enum PageQuestion {
    Analysis(Written<Position>),
    Review {
        game: WrittenGame,
        names: [String; 2],
    },
    /// Whether a move would have been as good as the best, in place of the one at `index`.
    Retry {
        game: WrittenGame,
        index: usize,
        r#move: Written<Move>,
    },
    Puzzle {
        theme: String,
        grade: u8,
        seed: u64,
    },
    OwnPuzzles(WrittenGame),
    Attempt {
        riddle: puzzles::Riddle,
        r#move: Written<Move>,
    },
    Solution(puzzles::Riddle),
}

#[derive(Default)]
pub(crate) struct Tutor {
    /// Kept for the retries that follow.
    last_review: Option<(Game, Review)>,
}

impl Tutor {
    /// `show` hears of what is known before the end, or of how many moves are done.
    pub fn answer(
        &mut self,
        question: &PageQuestion,
        stop: &Stop,
        show: &dyn Fn(Json),
    ) -> Result<Json> {
        let moves_done = Cell::new(0);
        let on_move = || {
            moves_done.update(|count| count + 1);
            show(moves_done.get().into());
        };
        Ok(match question {
            PageQuestion::Analysis(position) => analysis::analyse(&position.0, stop, show)?,
            PageQuestion::Review { game, names } => {
                let review = self.review(game.replay()?, stop, &on_move)?;
                json!({
                    "moves": Json::from_iter(review.moves().iter().map(reviewed_move)),
                    "conclusion": review.conclusion(&Names(names.clone())),
                })
            }
            PageQuestion::Retry { game, index, r#move } => {
                let review = self.review(game.replay()?, stop, &on_move)?;
                let retry = review.retry(*index, r#move.0, stop)?;
                let after = review.moves()[*index].before.play(r#move.0)?;
                json!({
                    "isAsGood": retry.is_as_good,
                    "standing": retry.standing.to_string(),
                    "isProved": retry.standing.is_proved,
                    "line": frames::after_each(&after, &retry.line),
                })
            }
            PageQuestion::Puzzle { theme, grade, seed } => {
                let theme = Theme::from_str(theme, false).map_err(|reason| anyhow!(reason))?;
                let grade = Grade::new(*grade).ok_or(anyhow!("there is no grade {grade}"))?;
                puzzles::to_json(&Puzzle::from_seed(theme, grade, *seed, stop)?, None)
            }
            PageQuestion::OwnPuzzles(game) => {
                let found = Puzzle::from_game(&game.replay()?, stop, &on_move)?;
                found.iter().map(|puzzle| puzzles::to_json(puzzle, None)).collect()
            }
            PageQuestion::Attempt { riddle, r#move } => riddle.judge(r#move.0, stop)?,
            PageQuestion::Solution(riddle) => riddle.solution(stop)?,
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
            "punishment": frames::after_each(before, &[&[*played], &mistake.punishment[..]].concat()),
            "better": frames::after_each(before, &mistake.better_line),
        })),
    })
}
