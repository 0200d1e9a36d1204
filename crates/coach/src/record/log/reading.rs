//! One way to read a log so far. A written move may be played, or repeat one that was, or be a slip
//! that was typed again. So a reading branches at a move, and the boards say which branch is true.

use pentago_core::game::{Color, Diagram, Game, Move, Position, Twist};

use super::mismatch::{moves_between, placement, shows, wrong_move};
use super::tokens::{LoggedMove, Token};
use crate::record::line::{self, LineError, LineList};

/// The token at `index`, with what stands around it.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub tokens: &'a [Token<'a>],
    pub index: usize,
    pub previous_move: Option<&'a LoggedMove<'a>>,
    pub next_board: Option<Diagram>,
    /// The log draws boards after its moves.
    pub has_boards: bool,
}

impl Context<'_> {
    pub fn line(&self) -> usize {
        self.tokens[self.index].line.number
    }

    /// Whether the board is drawn again with as many stones, as it is after a twist.
    pub fn twist_follows(&self, board: Diagram) -> bool {
        self.next_board.is_some_and(|next| next.stone_count() == board.stone_count())
    }
}

/// Where a move of the game comes from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    /// The index of the written move, or else of the board that shows it.
    pub token: usize,
    /// The move is written below the board that shows it.
    pub is_below: bool,
    pub is_written: bool,
}

#[derive(Clone)]
pub(super) struct Reading {
    pub game: Game,
    /// One for each move.
    pub sources: Vec<Source>,
    pub repeats: LineList,
    pub slips: LineList,
    pub examples: LineList,
    /// The last line whose move was not played.
    pub last_skipped: usize,
    /// While the log is listing the moves so far again, the index of the next one in that list.
    pub recap: Option<usize>,
    /// An illegal move that the program did not refuse. It is an error unless a legal one follows.
    pub unanswered_slip: Option<LineError>,
}

impl Reading {
    pub fn new(start: Position) -> Reading {
        Reading {
            game: Game::new(start),
            sources: Vec::new(),
            repeats: LineList::default(),
            slips: LineList::default(),
            examples: LineList::default(),
            last_skipped: 0,
            recap: None,
            unanswered_slip: None,
        }
    }

    /// The indices of the boards that show a move that is not written.
    pub fn unwritten(&self) -> impl Iterator<Item = usize> {
        self.sources.iter().filter(|source| !source.is_written).map(|source| source.token)
    }

    /// The readings that take a written move in, or why it cannot be played.
    pub fn after_move(
        &self,
        logged: &LoggedMove,
        context: Context,
    ) -> Result<Vec<Reading>, String> {
        let skipping = |list: fn(&mut Reading) -> &mut LineList| {
            let mut reading = Reading { last_skipped: context.line(), ..self.clone() };
            list(&mut reading).push(context.line());
            reading
        };
        let repeating = |index: usize, recap: Option<usize>| {
            let mut reading = Reading { recap, ..skipping(|reading| &mut reading.repeats) };
            reading.confirm(index, logged, context).then_some(reading)
        };
        let count = self.game.moves().len();
        let recapping =
            |index: usize| repeating(index, Some(index + 1).filter(|&next| next < count));
        if let Some(index) = self.recap {
            let reading = recapping(index).ok_or_else(|| self.contradiction(index, logged))?;
            return Ok(vec![reading]);
        }

        let mut readings = Vec::new();
        if count > 0 {
            let may_echo = self.may_echo(logged, context);
            readings.extend(may_echo.then(|| repeating(count - 1, None)).flatten());
            readings.extend((context.has_boards && count > 1).then(|| recapping(0)).flatten());
        }
        if self.is_caption(logged, context) {
            if readings.is_empty() {
                return Err(self.contradiction(count - 1, logged));
            }
            return Ok(readings);
        }
        let error = self.playing(logged, context).map(|played| readings.insert(0, played)).err();
        if logged.was_refused {
            readings.push(skipping(|reading| &mut reading.slips));
        } else if count == 0
            && !logged.label.is_empty()
            && context.next_board == Some(Diagram::default())
        {
            readings.push(skipping(|reading| &mut reading.examples));
        } else if let Some(reason) = error.filter(|_| readings.is_empty()) {
            if context.next_board.is_none() {
                return Err(reason);
            }
            let unanswered_slip =
                self.unanswered_slip.clone().or(Some(LineError { line: context.line(), reason }));
            readings.push(Reading { unanswered_slip, ..skipping(|reading| &mut reading.slips) });
        }
        Ok(readings)
    }

    /// Whether a move must be the one that the board above shows, as the earlier ones like it were.
    fn is_caption(&self, logged: &LoggedMove, context: Context) -> bool {
        let Some((_, earlier)) = self.sources.split_last().filter(|(last, _)| !last.is_written)
        else {
            return false;
        };
        let is_alike = |source: &Source| {
            context.tokens[source.token].as_move().is_some_and(|mv| mv.layout() == logged.layout())
        };
        let (below, above): (Vec<&Source>, Vec<_>) = earlier.iter().partition(|mv| mv.is_below);
        !below.is_empty()
            && (above.is_empty() || below.into_iter().any(is_alike))
            && !above.into_iter().any(is_alike)
            && !logged.was_refused
            && !logged.is_prompt
    }

    /// Why a written move is not the one that was played at `index`.
    fn contradiction(&self, index: usize, logged: &LoggedMove) -> String {
        let (text, number) = (&logged.text, index + 1);
        match (self.game.turns().nth(index), logged.meaning.to_move()) {
            (Some((before, played)), Ok(written)) if !self.sources[index].is_written => {
                let board = Diagram::of(&before.after(played));
                wrong_move(number, &before, written, board, false)
            }
            _ => format!(
                "this lists {text:?} as move {number}, which was {}",
                self.game.moves()[index]
            ),
        }
    }

    fn playing(&self, logged: &LoggedMove, context: Context) -> Result<Reading, String> {
        if context.next_board.is_none() && self.game.position().outcome().is_none() {
            self.check_label(logged, context)?;
        }
        let mut reading = Reading { unanswered_slip: None, ..self.clone() };
        line::play(&mut reading.game, &logged.text, logged.meaning.to_move())?;
        reading.sources.push(Source { token: context.index, is_below: false, is_written: true });
        Ok(reading)
    }

    /// With no board to come, only the labels can show that a move is missing.
    fn check_label(&self, logged: &LoggedMove, context: Context) -> Result<(), String> {
        let (text, position) = (&logged.text, self.game.position());
        let (due, latest) = (position.side_to_move(), usize::from(position.stone_count()) + 1);
        let (mover, other) = (due.name(), (!due).name());
        if logged.color == Some(!due) {
            let is_first = self.game.moves().is_empty();
            let cause = if is_first { "--first says who began" } else { "a move is missing" };
            return Err(format!("{text} is given to {other}, but {mover} is to move; {cause}"));
        }
        if let Some(number) = logged.label.move_number().filter(|&number| number > latest) {
            return Err(format!("move {number} stands where move {latest} is due"));
        }
        if self.color_of(&logged.player, context) == Some(!due) {
            return Err(format!(
                "{text} is given to {:?}, who played {other}, but {mover} is to move; \
                 either a move is missing or both players have this label, and no board tells which",
                logged.player.join(" "),
            ));
        }
        Ok(())
    }

    /// The colour of a player's moves so far, if they all have one.
    fn color_of(&self, player: &[String], context: Context) -> Option<Color> {
        let is_theirs = |source: &Source| {
            let logged = context.tokens[source.token].as_move();
            !player.is_empty() && logged.is_some_and(|logged| logged.player == player)
        };
        let theirs = self.game.turns().zip(&self.sources).filter(|(_, source)| is_theirs(source));
        let mut colors = theirs.map(|((before, _), _)| before.side_to_move());
        colors.next().filter(|&first| colors.all(|color| color == first))
    }

    /// The same move twice can be legal. With no board to come, it may be an echo only if it is laid
    /// out differently and not given to somebody else.
    fn may_echo(&self, logged: &LoggedMove, context: Context) -> bool {
        let Some(previous) = context.previous_move.filter(|_| context.next_board.is_none()) else {
            return true;
        };
        let mover = !self.game.position().side_to_move();
        let is_same_player = match logged.color.or(self.color_of(&logged.player, context)) {
            Some(color) => color == mover,
            None => logged.player.is_empty() || previous.player.is_empty() || previous.is_prompt,
        };
        let differs = previous.is_alone && logged.is_alone && previous.layout() != logged.layout();
        self.sources.last().is_some_and(|last| !last.is_written) || (differs && is_same_player)
    }

    /// Whether this is the move that was played at `index`. If only a board showed that one, any
    /// move to the same board will do, and takes its place.
    fn confirm(&mut self, index: usize, logged: &LoggedMove, context: Context) -> bool {
        let (Ok(mv), played) = (logged.meaning.to_move(), self.game.moves()[index]) else {
            return false;
        };
        if self.sources[index].is_written {
            return mv == played || Move::placement(mv.cell) == played;
        }
        self.sources[index] = Source { token: context.index, is_below: true, is_written: true };
        self.game.replace_move(index, mv)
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
        let mv =
            moves_between(&position, board).next().filter(|_| self.unanswered_slip.is_none())?;
        let mut reading = self.clone();
        reading.sources.push(Source { token: context.index, is_below: false, is_written: false });
        reading.game.play(mv).ok().map(|_| reading)
    }

    /// Whether the board is drawn between a placement and its twist, or with a twist after a
    /// placement that had already won.
    fn is_other_view(&self, board: Diagram, context: Context) -> bool {
        let twist_follows = context.twist_follows(board);
        let is_of_last_move = self.game.turns().last().is_some_and(|(before, mv)| match mv.twist {
            Some(_) => twist_follows && shows(board, &before, Move::placement(mv.cell)),
            None => {
                Twist::ALL.iter().any(|&twist| shows(board, &before, Move::new(mv.cell, twist)))
            }
        });
        is_of_last_move || (twist_follows && placement(&self.game.position(), board).is_some())
    }
}
