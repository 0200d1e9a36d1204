//! Where a logged game starts, and who moves first.

use anyhow::Result;

use super::tokens::{Kind, Token};
use super::words::Words;
use crate::game::{Cell, Color, Position};

const BEGINS: [&str; 5] = ["first", "begins", "began", "starts", "next"];
const PEOPLE: [&str; 3] = ["you", "your", "human"];

pub(super) struct Opening {
    /// The positions that the game may start from, the likelier first.
    pub starts: Vec<Position>,
    /// What was assumed, where nothing but the heading speaks of the colours.
    pub note: Option<String>,
}

/// `first` is the user's word on who began.
pub(super) fn opening(tokens: &[Token], first: Option<Color>) -> Result<Opening> {
    let first_play = tokens.iter().position(Token::is_play).unwrap_or(0);
    // A lone stone is rather the first move, which many programs do not write down.
    let (board, side) = match tokens[first_play].kind {
        Kind::Board(board, side) if board.stone_count() != 1 || side.is_some() => (board, side),
        _ => Default::default(),
    };
    let start = |side| {
        Position::from_diagram(board, side).map_err(|error| tokens[first_play].line.error(error))
    };
    if side.is_some() || board.white.count() != board.black.count() {
        return Ok(Opening { starts: vec![start(side)?], note: None });
    }
    if first.is_some() {
        return Ok(Opening { starts: vec![start(first)?], note: None });
    }

    let first_move =
        tokens.iter().position(|token| token.as_move().is_some()).unwrap_or(tokens.len());
    let player = tokens.get(first_move).and_then(Token::as_move).map(|logged| logged.label.names());
    let heading = Vec::from_iter(tokens[..first_move].iter().filter_map(HeadingLine::of));
    let named = who_begins(&heading, player.unwrap_or_default());
    let likely = named.map_or(Color::White, |(color, _)| color);
    let shows_colors = |token: &Token| match &token.kind {
        Kind::Board(drawn, _) => *drawn != board,
        Kind::Move(logged) => logged.label.color().is_some(),
        _ => false,
    };
    if tokens.iter().filter(|token| token.is_play()).take(2 * Cell::COUNT).any(shows_colors) {
        return Ok(Opening {
            starts: vec![start(Some(likely))?, start(Some(!likely))?],
            note: None,
        });
    }
    let is_open = board.stone_count() > 0 || heading.iter().any(|line| line.color.is_some());
    let note = match named {
        Some((_, line)) => {
            Some(format!("by line {line}, {} is taken to move first", likely.name()))
        }
        None => is_open.then(|| "white is taken to move first".to_owned()),
    };
    let note = note.map(|note| note + "; --first can say otherwise");
    Ok(Opening { starts: vec![start(Some(likely))?], note })
}

struct HeadingLine<'a> {
    number: usize,
    words: &'a Words,
    color: Option<Color>,
    says_who_begins: bool,
}

impl<'a> HeadingLine<'a> {
    fn of(token: &'a Token) -> Option<HeadingLine<'a>> {
        let (text, words) =
            (&token.line.text, token.as_words().filter(|words| !words.ends_a_game())?);
        // In `Colour (w or b): b`, the answer counts.
        let answer =
            text.rsplit([':', '>', '?', ')']).next().and_then(|answer| answer.parse().ok());
        let says_who_begins = words.has(&BEGINS) || text.to_lowercase().contains("to move");
        Some(HeadingLine {
            number: token.line.number,
            words,
            color: answer.or(words.color()),
            says_who_begins,
        })
    }
}

/// The colour that a heading gives to whoever moves first, and the line that does.
/// `player` holds the names in the first move's label.
fn who_begins(heading: &[HeadingLine], player: Vec<String>) -> Option<(Color, usize)> {
    let colored = || heading.iter().filter_map(|line| Some((line, line.color?)));
    let announced = heading.iter().rfind(|line| line.says_who_begins);
    if let Some(&HeadingLine { color: Some(color), number, .. }) = announced {
        return Some((color, number));
    }
    let player =
        Some(player).filter(|names| !names.is_empty()).or(announced.map(|line| line.words.names()));
    let player = player.unwrap_or_default();
    let is_about =
        |line: &HeadingLine, name: &String| name != "player" && line.words.names().contains(name);
    if let Some((line, color)) =
        colored().find(|(line, _)| player.iter().any(|name| is_about(line, name)))
    {
        return Some((color, line.number));
    }
    // Otherwise the first player who is introduced. A colour in a title introduces nobody.
    let names_both = Color::BOTH.iter().all(|both| colored().any(|(_, color)| color == *both));
    let (line, color) = colored().find(|(line, _)| {
        names_both || line.words.has(&["color", "colour", "token", "tokens", "plays"])
    })?;
    let is_machine = player.iter().any(|name| name == "ai" || name == "computer");
    Some((if is_machine && line.words.has(&PEOPLE) { !color } else { color }, line.number))
}
