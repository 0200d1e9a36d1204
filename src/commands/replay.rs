//! Shows a finished or unfinished game from a file.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::game::{Color, Move, Outcome};
use crate::lab::record::{Record, transcript};
use crate::lab::review::Review;
use crate::lab::view::Look;
use crate::support::limits::Stop;

pub(crate) struct ReplayOptions {
    pub file: PathBuf,
    /// Moves first in a bare list of moves.
    pub first: Color,
    /// The game to take from a `games.csv`.
    pub game: Option<u64>,
    pub json: bool,
    pub review: bool,
    /// Where to draw the review's evaluation.
    pub chart: Option<PathBuf>,
}

pub(crate) fn replay(options: &ReplayOptions, output: &mut impl Write, stop: &Stop) -> Result<()> {
    let Record { game, names, concession, .. } =
        Record::read(&options.file, options.first, options.game)?;
    let review = options.review.then(|| Review::of(&game, stop)).transpose()?;
    if let (Some(review), Some(path)) = (&review, &options.chart) {
        review.chart().save(path)?;
    }
    let (position, last) = (game.position(), game.moves().last().copied());
    if options.json {
        let outcome = position.outcome().or(concession.map(|(loser, _)| Outcome::Win(!loser)));
        let mut object = json!({
            "final_position": position.rows(),
            "result": outcome.map(|outcome| outcome.to_string()),
            "start": game.start().to_string(),
            "moves": Vec::from_iter(game.moves().iter().map(Move::to_string)),
            "side_to_move": outcome.is_none().then(|| position.side_to_move().to_string()),
        });
        if let Some(review) = &review {
            object["review"] = review.to_json();
        }
        return Ok(writeln!(output, "{object}")?);
    }

    let look = Look::of_stdout();
    // A review is about the moves, and would scroll out of sight below every board.
    if review.is_some() || last.is_none() {
        write!(output, "{}", look.board(&position, last))?;
    } else {
        for (index, (before, mv)) in game.turns().enumerate() {
            let heading = transcript::move_line(index + 1, &names.of(before.side_to_move()), mv);
            writeln!(output, "{heading}\n{}", look.turn(&before, mv, false))?;
        }
    }
    let conceded = concession
        .map(|(loser, how)| format!("{} wins, as {} {how}.", names.of(!loser), names.of(loser)));
    let unfinished = || format!("none yet: {} is to move.", names.of(position.side_to_move()));
    writeln!(
        output,
        "Result: {}",
        names.result(&position, last).or(conceded).unwrap_or_else(unfinished)
    )?;
    review.map_or(Ok(()), |review| Ok(write!(output, "\n{}", review.to_text(&names))?))
}
