//! `replay --step`: a game one move at a time, where each mistake can be seen punished and tried again.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use pentago_coach::record::Record;
use pentago_coach::review::{Line, Retry, Review, ReviewedMove};
use pentago_core::game::Position;

use super::text;
use crate::terminal::dialogue::{Dialogue, Input};
use crate::terminal::view::move_list;

const COMMANDS: [&str; 7] = ["next", "back", "mistake", "line", "try", "solution", "help"];
const HELP: &str = "\
  Enter, back  one move on, or back
  7            go to move 7; 0 is the start
  mistake      go to the next mistake, after reviewing the game
  line         play out what punishes this mistake
  try          play another move in its place, and hear if it is as good as the best
  solution     play out the better move
  quit         stop
A command's first letter is enough.
";

const CUT_SHORT: &str = "The win is proved, but its next move takes too long to prove again.";

pub(super) struct Stepper<'a> {
    pub record: &'a Record,
    pub dialogue: Dialogue<'a>,
    /// Made when it is first needed.
    pub review: Option<Review>,
}

impl Stepper<'_> {
    pub fn run(mut self) -> Result<()> {
        let (mut shown, last) = (0, self.record.game.moves().len());
        self.show(shown)?;
        loop {
            let prompt = format!("Move {shown} of {last}. Enter, back, mistake or help");
            let wanted = match self.dialogue.ask(&prompt, &COMMANDS, None)? {
                Input::Nothing | Input::Word("next") if shown == last => return Ok(()),
                Input::Nothing | Input::Word("next") => Ok(shown + 1),
                Input::Word("back") => shown.checked_sub(1).ok_or("This is the start."),
                Input::Number(number) if number <= last => Ok(number),
                Input::Number(_) | Input::Move(_) => Err("The game has no such move."),
                Input::Word("mistake") => {
                    let mut later = (1..).zip(self.reviewed()?.moves()).skip(shown);
                    let found = later.find(|(_, mv)| mv.mistake.is_some());
                    found.map(|(number, _)| number).ok_or("No later move is a mistake.")
                }
                Input::Word("help") => Err(HELP.trim_end()),
                Input::Word("quit") => return Ok(()),
                Input::Word(command) => match self.explore(shown, command)? {
                    Break(()) => return Ok(()),
                    Continue(()) => continue,
                },
            };
            match wanted {
                Ok(number) => {
                    shown = number;
                    self.show(shown)?
                }
                Err(answer) => self.dialogue.show(&format!("{answer}\n"))?,
            }
        }
    }

    fn reviewed(&mut self) -> Result<&Review> {
        let made = || {
            self.dialogue.say("Reviewing the game first.")?;
            text::review(&self.record.game, self.dialogue.stop)
        };
        let review = self.review.take().map_or_else(made, Ok)?;
        Ok(self.review.insert(review))
    }

    /// The game after `number` moves.
    fn show(&self, number: usize) -> Result<()> {
        let (Record { game, names, .. }, style) = (self.record, self.dialogue.style);
        let Some((before, mv)) = number.checked_sub(1).and_then(|index| game.turns().nth(index))
        else {
            let start = game.start();
            return self.dialogue.show(&(style.board(&start, None) + &text::position(&start)));
        };
        let turn = text::turn(number, &before, mv, names, style);
        self.dialogue.show(&format!("\n{turn}{}", text::position(&before.after(mv))))?;
        if let Some(review) = &self.review {
            self.dialogue.say(&remark(&review.moves()[number - 1]))?;
        }
        if number == game.moves().len() {
            self.dialogue.show(&text::result(self.record))?;
        }
        Ok(())
    }

    /// Carries out `line`, `try` or `solution` for a move. Breaks if the person quits.
    fn explore(&mut self, number: usize, command: &str) -> Result<ControlFlow<()>> {
        let Some(index) = number.checked_sub(1) else {
            return self.dialogue.say("Go to a move first.").map(Continue);
        };
        let review = self.reviewed()?.clone();
        let ReviewedMove { before, played, mistake, .. } = &review.moves()[index];
        let flow = match (command, mistake) {
            ("try", _) => self.try_again(&review, index)?,
            (_, None) => return self.dialogue.say("This move is no mistake.").map(Continue),
            ("line", Some(_)) if before.after(*played).outcome().is_some() => {
                return self.dialogue.say("This move ended the game.").map(Continue);
            }
            ("line", Some(it)) => {
                self.play_out(number + 1, before.after(*played), &it.punishment)?
            }
            (_, Some(it)) => self.play_out(number, *before, &it.better_line)?,
        };
        if flow.is_continue() {
            self.show(number)?;
        }
        Ok(flow)
    }

    /// Steps through a line, whose first move has the number `first`.
    fn play_out(&self, first: usize, start: Position, line: &Line) -> Result<ControlFlow<()>> {
        let count = line.moves.len();
        let (mut before, style) = (start, self.dialogue.style);
        for (index, &mv) in line.moves.iter().enumerate() {
            let side = before.side_to_move().title();
            let heading = format!("In the line, move {}: {side} plays {mv}", first + index);
            self.dialogue.show(&format!("\n{}", style.turn(&heading, &before, mv, false)))?;
            before = before.after(mv);
            self.dialogue.show(&text::position(&before))?;
            if line.is_cut_short && index + 1 == count {
                self.dialogue.say(CUT_SHORT)?;
            }
            let prompt = match before.outcome() {
                Some(outcome) => format!("The line ends: {}. Enter for the game", outcome.phrase()),
                None if index + 1 == count => "The line ends. Enter for the game".to_owned(),
                None => format!("{} of {count} in the line. Enter, or back", index + 1),
            };
            match self.dialogue.ask(&prompt, &["back"], None)? {
                Input::Word("quit") => return Ok(Break(())),
                Input::Word(_) => break,
                _ => {}
            }
        }
        Ok(Continue(()))
    }

    fn try_again(&self, review: &Review, index: usize) -> Result<ControlFlow<()>> {
        let (dialogue, before) = (&self.dialogue, review.moves()[index].before);
        dialogue.show(&dialogue.style.board(&before, None))?;
        loop {
            let prompt = format!("Another move for {}, or Enter", before.side_to_move().name());
            let mv = match dialogue.ask(&prompt, &["back"], Some(&before))? {
                Input::Move(mv) => mv,
                Input::Word("quit") => return Ok(Break(())),
                _ => return Ok(Continue(())),
            };
            let Retry { is_as_good, standing, line } = review.retry(index, mv, dialogue.stop)?;
            let verdict = if is_as_good { "Yes, that is as good" } else { "No, there is better" };
            dialogue.say(&format!("{verdict}. Standing: {}.", text::standing(standing)))?;
            dialogue.show(&move_list(index + 1, &before, &[vec![mv], line.moves].concat()))?;
        }
    }
}

fn remark(mv: &ReviewedMove) -> String {
    let standing = format!("Standing: {}.", text::standing(mv.standing));
    match &mv.mistake {
        Some(mistake) => format!(
            "{standing} {} This {}. See why with line, find better with try, or see the solution.",
            mistake.sign(),
            mistake.mark
        ),
        None => standing,
    }
}
