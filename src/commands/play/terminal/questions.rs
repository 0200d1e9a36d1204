//! The questions before a game.

use anyhow::Result;
use pentago_coach::record::Names;
use pentago_core::game::Color;

use super::console::Console;
use crate::commands::play::options::{Choice, Questions, Seat};

/// The input ended at a question.
#[derive(Debug, thiserror::Error)]
#[error("the input ended")]
pub(super) struct InputEnded;

const COLORS: [(&str, Color); 2] = [("white", Color::White), ("black", Color::Black)];

impl Questions for Console<'_> {
    fn color(&mut self) -> Result<Choice<Color>> {
        choose(self, "Your token: w or b (Enter for random)", COLORS)
    }

    fn first(&mut self) -> Result<Choice<Seat>> {
        let seats = [("human", Seat::Human), ("ai", Seat::Ai)];
        choose(self, "Who moves first: human or ai (Enter for random)", seats)
    }

    fn side_among(&mut self, names: &Names) -> Result<Choice<Color>> {
        let [white, black] = Color::BOTH.map(|color| names.of(color));
        let question = format!("Which side is yours: w or b? The players are {white} and {black}");
        choose(self, &question, COLORS)
    }
}

/// Asks until the answer is one of two, by its first letter or in full. Enter means random.
fn choose<T: Copy>(
    console: &mut Console,
    question: &str,
    answers: [(&str, T); 2],
) -> Result<Choice<T>> {
    loop {
        let answer = console.ask(question)?.ok_or(InputEnded)?.trim().to_lowercase();
        let answer = if answer == "me" { "human".to_owned() } else { answer };
        match answers.iter().find(|(word, _)| word.starts_with(&answer)) {
            _ if "random".starts_with(&answer) => return Ok(Choice::Random),
            Some(&(_, value)) => return Ok(Choice::Fixed(value)),
            None if answer == "quit" => return Err(InputEnded.into()),
            None => console.say(&format!(
                "Please answer {} or {}, or press Enter.",
                answers[0].0, answers[1].0
            ))?,
        }
    }
}
