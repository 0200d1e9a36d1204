//! Where a logged game starts, and who moves first.

use pentago_core::game::{Cell, Color, Position};

use super::players::{PERSON, Players, SAMPLE};
use super::tokens::{Kind, LoggedMove, Token};
use super::words::Words;
use crate::record::line::{Line, LineError, Result};

const BEGINS: [&str; 5] = ["first", "begins", "began", "starts", "next"];

pub(super) struct Start {
    /// The positions that the game may start from, the likelier first.
    pub positions: Vec<Position>,
    /// Neither the user nor the boards nor the labels say who moves first.
    pub is_guessed: bool,
    /// Tells the user of a guess.
    pub note: Option<String>,
}

/// `first` is the value of `--first`.
pub(super) fn find(tokens: &[Token], first: Option<Color>) -> Result<Start> {
    let first_play = &tokens[tokens.iter().position(Token::is_play).unwrap_or(0)];
    // A board with one stone more likely shows the first move, which many programs do not write.
    let (board, side) = match first_play.kind {
        Kind::Board(board, side) if board.stone_count() != 1 || side.is_some() => (board, side),
        _ => Default::default(),
    };
    let position =
        |side| Position::from_diagram(board, side).map_err(|error| first_play.line.error(error));
    let known = |positions| Ok(Start { positions, is_guessed: false, note: None });
    if side.is_some() || board.white.count() != board.black.count() {
        return known(vec![position(side)?]);
    }
    if first.is_some() {
        return known(vec![position(first)?]);
    }
    let plays = || tokens.iter().filter(|token| token.is_play()).take(2 * Cell::COUNT);
    let shows_colors = |token: &Token| match &token.kind {
        Kind::Board(drawn, _) => *drawn != board,
        Kind::Move(logged) => logged.color.is_some(),
        _ => false,
    };
    if plays().any(shows_colors) {
        return known(vec![position(Some(Color::White))?, position(Some(Color::Black))?]);
    }

    let mut moves = plays().filter_map(|token| Some((token.line, token.as_move()?)));
    let opener = moves.next();
    let replier = moves.find(|(_, mv)| opener.is_some_and(|(_, first)| first.player != mv.player));
    let heading = heading(tokens);
    let guess = guess(&heading, [opener, replier])?;
    let is_open = board.stone_count() > 0 || heading.iter().any(|(_, it)| !it.colors().is_empty());
    let note = match guess {
        Some((color, line)) => Some(format!("by line {line}, {} is taken", color.name())),
        None => is_open.then(|| "white is taken".to_owned()),
    };
    Ok(Start {
        positions: vec![position(Some(guess.map_or(Color::White, |(color, _)| color)))?],
        is_guessed: true,
        note: note.map(|note| note + " to move first; --first can say otherwise"),
    })
}

pub(super) type Heading<'a> = [(&'a Line, &'a Words)];

/// The lines of words above the first move.
pub(super) fn heading<'a>(tokens: &'a [Token<'a>]) -> Vec<(&'a Line, &'a Words)> {
    let above = tokens.iter().take(SAMPLE).take_while(|token| token.as_move().is_none());
    let lines = above.filter_map(|token| Some((token.line, token.as_words()?)));
    lines.filter(|(_, words)| !words.ends_a_game()).collect()
}

/// The colour that moves first, and the line that suggests it. `moves` are each player's first.
fn guess(
    heading: &Heading,
    moves: [Option<(&Line, &LoggedMove)>; 2],
) -> Result<Option<(Color, usize)>> {
    let announced = heading.iter().rev().find_map(|(line, _)| {
        let says = |it: &&str| Words::of(it).has(&BEGINS) || it.to_lowercase().contains("to move");
        Some((line.number, line.text.split(['.', ',', ';', '!']).find(says)?))
    });
    let mut players = Players::new((0..2).filter_map(|player| {
        let (_, logged) = moves[player]?;
        Some((player, &logged.player[..], logged.is_prompt))
    }));
    if let Some((_, clause)) = announced
        && moves.iter().flatten().all(|(_, mv)| mv.player.is_empty())
    {
        // With no names on the moves, `Ann begins` or `Who begins? Ann` has to give one.
        let mut names = Words::of(answer(clause)).names(|_| true);
        names.truncate(1);
        players = Players::new([(0, &names[..], false)]);
    }
    heading.iter().for_each(|(_, words)| players.learn_numbers(words));

    let tagged = (0..2).filter_map(|player| {
        let (line, logged) = moves[player]?;
        Some((if player == 0 { logged.tag()? } else { !logged.tag()? }, line.number))
    });
    let mut guesses = Vec::from_iter(tagged.chain(colors_of_first(heading, &players)));
    guesses.extend(announced.and_then(|(line, clause)| {
        let is_named = !players.named_in(&Words::of(clause)).is_empty();
        Some((color_in(clause).filter(|_| !is_named)?, line))
    }));
    let Some(&(color, line)) = guesses.first() else { return first_introduced(heading) };
    match guesses.iter().find(|(other, _)| *other != color) {
        Some(&(other, other_line)) => {
            let (color, other) = (color.name(), other.name());
            let reason = format!(
                "by this line {color} moves first, but by line {other_line} {other} does; \
                 say which with --first"
            );
            Err(LineError { line, reason })
        }
        None => Ok(Some((color, line))),
    }
}

/// The colour of player 0 by each line that gives either player one, and that line's number.
/// The lines about player 0 come first.
pub(super) fn colors_of_first(heading: &Heading, players: &Players) -> Vec<(Color, usize)> {
    let read = |&(line, words): &(&Line, &Words)| {
        let (named, colors) = (players.named_in(words), players.colors_in(words));
        let (&(first_at, first), &(last_at, last)) = (colors.first()?, colors.last()?);
        let is_answered = answer(&line.text).parse::<Color>().is_ok();
        let (player, color) = match named[..] {
            // The names and the colours are in the same order.
            [(_, player), _] if colors.len() == 2 && first != last => (player, first),
            [(at, player)] if colors.len() == 2 && !words.has(&["or"]) && at < first_at => {
                (player, first)
            }
            _ if is_answered || color_in(&line.text).is_some() => {
                let before = named.iter().rfind(|(at, _)| *at < last_at);
                (before.or(named.first())?.1, last)
            }
            _ => return None,
        };
        Some((player, if player == 0 { color } else { !color }, line.number))
    };
    let mut found = Vec::from_iter(heading.iter().filter_map(read));
    found.sort_by_key(|&(player, ..)| player);
    found.into_iter().map(|(_, color, line)| (color, line)).collect()
}

/// With nothing to tie the heading to the moves, the player who is introduced first moves first.
fn first_introduced(heading: &Heading) -> Result<Option<(Color, usize)>> {
    let colored = Vec::from_iter(
        heading.iter().filter_map(|&(line, words)| Some((line, words, color_in(&line.text)?))),
    );
    let names_both = Color::BOTH.iter().all(|both| colored.iter().any(|(.., it)| it == both));
    // A colour in a title introduces nobody.
    let introduced = colored.iter().find(|(_, words, _)| {
        names_both || words.has(&["color", "colour", "token", "tokens", "plays"])
    });
    match (introduced, colored.iter().find(|(_, words, _)| words.has(&PERSON))) {
        (None, Some((line, _, Color::Black))) => Err(line.error(
            "this player has black, and may have moved first or second; say who began with --first",
        )),
        _ => Ok(introduced.map(|&(line, _, color)| (color, line.number))),
    }
}

/// What follows the last prompt in a text.
fn answer(text: &str) -> &str {
    text.rsplit([':', '>', '?', ')']).find(|part| !part.is_empty()).unwrap_or(text)
}

/// The one colour in a text. In `Colour (w or b): b` the answer counts, and a question gives none.
fn color_in(text: &str) -> Option<Color> {
    answer(text).parse().ok().or(Words::of(text).color().filter(|_| !text.contains('?')))
}
