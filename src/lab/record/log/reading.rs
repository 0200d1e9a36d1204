//! One way to read a log so far. A written move may be played, or repeat one that was, or be a slip
//! that was typed again. So a reading branches at a move, and the boards say which branch is true.

use super::tokens::LoggedMove;
use crate::game::{Color, Diagram, Game, Move, Position, Twist};
use crate::lab::record::line::{self, LineList};
use crate::support::words::counted;

/// What stands around a token.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub line: usize,
    pub previous_move: Option<&'a LoggedMove>,
    pub next_board: Option<Diagram>,
    /// The log draws boards after its moves.
    pub has_boards: bool,
}

#[derive(Clone)]
pub(super) struct Reading {
    pub game: Game,
    /// The moves that only a board shows: the index of each, and the board's line.
    pub unwritten: Vec<(usize, usize)>,
    pub repeats: LineList,
    pub slips: LineList,
    pub examples: LineList,
    /// The last line whose move was not played.
    pub last_skipped: usize,
    /// While the log lists its moves again from the first, the index of the next.
    pub recap: Option<usize>,
    /// A slip that the program did not answer, with its line. It stands until a move is played.
    pub open_slip: Option<(usize, String)>,
    /// The colour that each name in a label has played.
    players: Vec<(Vec<String>, Color)>,
}

impl Reading {
    pub fn new(start: Position) -> Reading {
        Reading {
            game: Game::new(start),
            unwritten: Vec::new(),
            repeats: LineList::default(),
            slips: LineList::default(),
            examples: LineList::default(),
            last_skipped: 0,
            recap: None,
            open_slip: None,
            players: Vec::new(),
        }
    }

    /// The readings that take a written move in, or why it cannot be played.
    pub fn after_move(
        &self,
        logged: &LoggedMove,
        context: Context,
    ) -> Result<Vec<Reading>, String> {
        let skipping = |list: fn(&mut Reading) -> &mut LineList| {
            let mut reading = Reading { last_skipped: context.line, ..self.clone() };
            list(&mut reading).push(context.line);
            reading
        };
        let repeating = |index: usize, recap: Option<usize>| {
            let mut reading = Reading { recap, ..skipping(|reading| &mut reading.repeats) };
            reading.confirm(index, logged).then_some(reading)
        };
        let count = self.game.moves().len();
        let recapping =
            |index: usize| repeating(index, Some(index + 1).filter(|&next| next < count));
        if let Some(index) = self.recap {
            let due = self.game.moves()[index];
            let differs =
                || format!("this lists {:?} as move {}, which was {due}", logged.text, index + 1);
            return recapping(index).map(|reading| vec![reading]).ok_or_else(differs);
        }

        let played = self.playing(logged, context);
        let mut readings = Vec::from_iter(played.clone());
        if count > 0 {
            readings.extend(repeating(count - 1, None).filter(|_| self.may_echo(logged, context)));
            readings.extend(recapping(0).filter(|_| context.has_boards && count > 1));
        }
        if logged.was_refused {
            readings.push(skipping(|reading| &mut reading.slips));
        } else if count == 0
            && !logged.label.is_empty()
            && context.next_board == Some(Diagram::default())
        {
            readings.push(skipping(|reading| &mut reading.examples));
        } else if let (Err(reason), Some(_), true) =
            (&played, context.next_board, readings.is_empty())
        {
            let open_slip = self.open_slip.clone().or(Some((context.line, reason.clone())));
            readings.push(Reading { open_slip, ..skipping(|reading| &mut reading.slips) });
        }
        played.err().filter(|_| readings.is_empty()).map_or(Ok(readings), Err)
    }

    fn playing(&self, logged: &LoggedMove, context: Context) -> Result<Reading, String> {
        let mut reading = Reading { open_slip: None, ..self.clone() };
        if context.next_board.is_none() && self.game.position().outcome().is_none() {
            reading.check_label(logged)?;
        }
        line::play(&mut reading.game, &logged.text, logged.meaning.to_move())?;
        Ok(reading)
    }

    /// With no board to come, only the labels can show that a move is missing.
    fn check_label(&mut self, logged: &LoggedMove) -> Result<(), String> {
        let (text, position, names) = (&logged.text, self.game.position(), logged.label.names());
        let (due, latest) = (position.side_to_move(), usize::from(position.stone_count()) + 1);
        if logged.label.color() == Some(!due) {
            let cause = if self.game.moves().is_empty() {
                "--first says who began"
            } else {
                "a move is missing"
            };
            return Err(format!(
                "{text} is given to {}, but {} is to move; {cause}",
                (!due).name(),
                due.name()
            ));
        }
        if let Some(number) = logged.label.move_number().filter(|&number| number > latest) {
            return Err(format!("move {number} stands where move {latest} is due"));
        }
        if self.color_of(&names) == Some(!due) {
            return Err(format!(
                "{text} is given to {:?}, who played {}, but {} is to move; a move is missing, and no board shows it",
                names.join(" "),
                (!due).name(),
                due.name()
            ));
        }
        self.players.extend((!names.is_empty()).then_some((names, due)));
        Ok(())
    }

    fn color_of(&self, names: &[String]) -> Option<Color> {
        self.players.iter().find(|(known, _)| known == names).map(|&(_, color)| color)
    }

    /// The same move twice can be legal. With no board to come, it may be an echo only if it is laid
    /// out differently and not given to somebody else.
    fn may_echo(&self, logged: &LoggedMove, context: Context) -> bool {
        let Some(previous) = context.previous_move.filter(|_| context.next_board.is_none()) else {
            return true;
        };
        let mover = !self.game.position().side_to_move();
        let (names, earlier) = (logged.label.names(), previous.label.names());
        let is_same_player = match logged.label.color().or(self.color_of(&names)) {
            Some(color) => color == mover,
            None => names.is_empty() || earlier.is_empty() || earlier == ["you"],
        };
        let differs =
            previous.layout.as_ref().zip(logged.layout.as_ref()).is_some_and(|(a, b)| a != b);
        let is_unwritten =
            self.unwritten.last().is_some_and(|&(index, _)| index + 1 == self.game.moves().len());
        is_unwritten || (differs && is_same_player)
    }

    /// Whether this is the move that was played at `index`. If only a board showed that one, any
    /// move to the same board will do, and takes its place.
    fn confirm(&mut self, index: usize, logged: &LoggedMove) -> bool {
        let (Ok(mv), played) = (logged.meaning.to_move(), self.game.moves()[index]) else {
            return false;
        };
        match self.unwritten.iter().position(|&(unwritten, _)| unwritten == index) {
            Some(place) => {
                self.unwritten.remove(place);
                self.game.respell(index, mv)
            }
            None => mv == played || Move::placement(mv.cell) == played,
        }
    }

    /// This reading with a drawn board taken in, if the two agree.
    pub fn after_board(&self, board: Diagram, context: Context) -> Option<Reading> {
        let position = self.game.position();
        if self.recap.is_some() {
            return None;
        }
        if Diagram::of(&position) == board || self.is_other_view(board, context) {
            return Some(self.clone());
        }
        let mv = move_between(&position, board).filter(|_| self.open_slip.is_none())?;
        let mut reading = self.clone();
        reading.unwritten.push((self.game.moves().len(), context.line));
        reading.game.play(mv).ok().map(|_| reading)
    }

    /// Whether the board is drawn between a placement and its twist, or with a twist after a
    /// placement that had already won.
    fn is_other_view(&self, board: Diagram, context: Context) -> bool {
        let shows = |before: &Position, mv: Move| Diagram::of(&before.after(mv)) == board;
        let twist_follows =
            context.next_board.is_some_and(|next| next.stone_count() == board.stone_count());
        let position = self.game.position();
        let is_of_last_move = self.game.turns().last().is_some_and(|(before, mv)| match mv.twist {
            Some(_) => twist_follows && shows(&before, Move::placement(mv.cell)),
            None => Twist::ALL.iter().any(|&twist| shows(&before, Move::new(mv.cell, twist))),
        });
        let is_of_next_move =
            || position.board().empty().cells().any(|cell| shows(&position, Move::placement(cell)));
        is_of_last_move || (twist_follows && is_of_next_move())
    }

    /// Why a board does not fit.
    pub fn disagreement(&self, board: Diagram) -> String {
        let (position, count) = (self.game.position(), self.game.moves().len());
        let (drawn, played) = (board.stone_count(), position.stone_count());
        let last = self.game.turns().last();
        if let Some((before, mv)) = last
            && let Some(shown) = move_between(&before, board)
        {
            return format!("move {count} is written as {mv}, but the board shows {shown}");
        }
        match Diagram::of(&position).differences(board).next() {
            Some(cell) if drawn == played => {
                format!("after move {count}, {}", board.disagreement_at(cell, &position))
            }
            None => format!("the list of moves above this board leaves out some of the {count}"),
            _ if position.outcome().is_some() && drawn > played => {
                format!("the game goes on, though move {count} had ended it")
            }
            _ if drawn == played + 1 => format!(
                "move {} is not written, and no move by {} leads to this board",
                count + 1,
                position.side_to_move().name()
            ),
            _ => format!(
                "the board has {}, but the moves so far leave {played}",
                counted(drawn, "stone")
            ),
        }
    }
}

fn move_between(before: &Position, after: Diagram) -> Option<Move> {
    before.legal_moves().into_iter().find(|&mv| Diagram::of(&before.after(mv)) == after)
}
