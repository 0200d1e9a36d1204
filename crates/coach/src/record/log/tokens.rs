//! Sorts the lines of a log into moves, boards and words.

use std::borrow::Cow;

use pentago_core::game::{
    Cell, Color, Diagram, MentionKind, Move, Notation, NumericGame, ParseDiagramError,
    ParseMoveError, Position, Section, mentions, sections,
};

use super::words::Words;
use crate::record::line::{Line, Result};

/// With the limit on lines, this bounds the memory that a file takes.
const MAX_TOKENS: usize = 1_000_000;

pub(super) struct Token<'a> {
    pub line: &'a Line,
    pub kind: Kind<'a>,
    /// This move is left out by the choice of remarks that is being tried.
    pub is_remark: bool,
}

pub(super) enum Kind<'a> {
    Move(LoggedMove<'a>),
    /// With the side to move, where that stands beside it.
    Board(Diagram, Option<Color>),
    BadBoard(ParseDiagramError),
    /// A move that the log gives as an example, as a prompt does.
    Example,
    Words(Words),
    /// Some of the tokens are in this notation.
    Notation(Notation),
}

pub(super) struct LoggedMove<'a> {
    pub text: Cow<'a, str>,
    pub meaning: MentionKind,
    label_text: &'a str,
    pub label: Words,
    /// The names in the label, and the colour that it is sure to give. Both depend on the other
    /// labels, so they are filled in later.
    pub player: Vec<String>,
    pub color: Option<Color>,
    /// It is the only move on its line.
    pub is_alone: bool,
    /// Words follow it.
    pub has_tail: bool,
    /// The label asks a person for the move.
    pub is_prompt: bool,
    /// The program seems to have turned it down.
    pub was_refused: bool,
}

impl<'a> LoggedMove<'a> {
    fn new(label_text: &'a str, text: impl Into<Cow<'a, str>>, meaning: MentionKind) -> Self {
        let label = Words::of(label_text);
        // A prompt may show how a move is written, as in `b/p bd`.
        let has_pattern = label_text.match_indices('/').any(|(at, _)| {
            let is_letter = |c: char| c.is_ascii_alphabetic();
            label_text[..at].trim_end_matches(['<', '>']).ends_with(is_letter)
                && label_text[at + 1..].trim_start_matches(['<', '>']).starts_with(is_letter)
        });
        LoggedMove {
            text: text.into(),
            meaning,
            label_text,
            is_prompt: (has_pattern && label.numbers().next().is_none())
                || label.has(&["your", "enter", "please"]),
            label,
            player: Vec::new(),
            color: None,
            is_alone: false,
            has_tail: false,
            was_refused: false,
        }
    }

    fn mistyped(label: &'a str, text: &'a str) -> Self {
        LoggedMove::new(label, text, MentionKind::Mistyped(ParseMoveError::Shape))
    }

    /// The label without its numbers.
    pub fn layout(&self) -> String {
        self.label_text.replace(char::is_numeric, "").trim().to_owned()
    }

    /// The words that a measurement follows, as `Ann` in `Ann (0.3 s)`.
    pub fn measured_words(&self) -> impl Iterator<Item = String> {
        self.label_text.match_indices('(').take(8).filter_map(|(at, _)| {
            let rest = self.label_text[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit());
            let word = self.label_text[..at].split_whitespace().next_back()?;
            (!rest.starts_with(')')).then(|| word.to_lowercase())
        })
    }

    /// A colour in the label that is written out or stands in brackets, as in `Ann (b)`.
    pub fn tag(&self) -> Option<Color> {
        let is_in_brackets = |part: &str| part.parse::<Color>().is_ok();
        let is_marked = self.label.has(&["white", "black"])
            || self.label_text.split(['(', ')', '[', ']']).skip(1).any(is_in_brackets);
        self.label.color().filter(|_| is_marked)
    }
}

impl<'a> Token<'a> {
    fn new(line: &'a Line, kind: Kind<'a>) -> Token<'a> {
        Token { line, kind, is_remark: false }
    }

    pub fn as_move(&self) -> Option<&LoggedMove<'a>> {
        match &self.kind {
            Kind::Move(logged) if !self.is_remark => Some(logged),
            _ => None,
        }
    }

    pub fn as_board(&self) -> Option<Diagram> {
        if let Kind::Board(board, _) = self.kind { Some(board) } else { None }
    }

    pub fn as_words(&self) -> Option<&Words> {
        if let Kind::Words(words) = &self.kind { Some(words) } else { None }
    }

    /// Whether this is a move or a board, and not a remark.
    pub fn is_play(&self) -> bool {
        self.as_move().is_some() || matches!(self.kind, Kind::Board(..) | Kind::BadBoard(_))
    }
}

/// Whether a board follows the last move.
pub(super) fn ends_in_a_board(tokens: &[Token]) -> bool {
    tokens.iter().rfind(|token| token.is_play()).and_then(Token::as_board).is_some()
}

pub(super) fn tokenize<'a>(lines: &'a [Line]) -> Result<Vec<Token<'a>>> {
    let mut tokens: Vec<Token> = Vec::new();
    for section in sections(lines.iter().map(|line| line.text.as_str())) {
        let (Section::Text(index) | Section::Board(index, _)) = section;
        let line = &lines[index];
        match section {
            Section::Text(_) => read_line(line, &mut tokens),
            Section::Board(_, Ok(board)) => tokens.push(Token::new(line, Kind::Board(board, None))),
            Section::Board(_, Err(error)) => tokens.push(Token::new(line, Kind::BadBoard(error))),
        }
        check_count(tokens.len(), line)?;
    }
    let is_numeric =
        |token: &Token| !token.is_play() || NumericGame::parse(&token.line.text).is_some();
    if tokens.iter().all(is_numeric) { numeric_tokens(lines) } else { Ok(tokens) }
}

fn check_count(count: usize, line: &Line) -> Result<()> {
    line.ensure(
        count <= MAX_TOKENS,
        format_args!(
            "the file holds more than the limit of {MAX_TOKENS} moves, boards and remarks"
        ),
    )
}

fn read_line<'a>(line: &'a Line, tokens: &mut Vec<Token<'a>>) {
    let (text, words) = (without_comment(&line.text), Words::of(&line.text));
    match tokens.last_mut().map(|token| &mut token.kind) {
        Some(Kind::Move(logged)) => logged.was_refused |= words.refuses(),
        Some(Kind::Board(_, side @ None)) => *side = text.parse().ok(),
        _ => {}
    }
    let count = tokens.len();
    // A board may be one word among the others.
    let (mut start, mut end) = (0, 0);
    for word in text.split_inclusive(|c: char| c.is_whitespace() || ",;:\"".contains(c)) {
        end += word.len();
        let bare = word.trim_end_matches(|c: char| c.is_whitespace() || ",;:\"".contains(c));
        if let Some(board) = Diagram::from_word(bare) {
            read_moves(line, &text[start..end - word.len()], tokens);
            let side = text[end..].split([' ', '\t', ',', ';', '"']).find(|word| !word.is_empty());
            let side = side.and_then(|side| side.parse().ok());
            let kind = board.map_or_else(Kind::BadBoard, |board| Kind::Board(board, side));
            tokens.push(Token::new(line, kind));
            start = end;
        }
    }
    read_moves(line, &text[start..], tokens);
    if tokens.len() == count {
        let kind = whole_position(text)
            .or_else(|| Some(vec![Kind::Move(slip(text)?)]))
            .unwrap_or_else(|| vec![Kind::Words(words)]);
        tokens.extend(kind.into_iter().map(|kind| Token::new(line, kind)));
    }
}

/// A line that is a position in any other notation. A short number is more likely a count.
fn whole_position(text: &str) -> Option<Vec<Kind<'static>>> {
    let (position, notation) = Position::read(Some(text).filter(|it| it.len() < 1000)?).ok()?;
    let is_sure = match notation {
        Some(_) => text.parse::<u64>().is_ok_and(|number| number > u32::MAX.into()),
        None => position.stone_count() > 0 || text.ends_with(['w', 'b']),
    };
    let board = Kind::Board(Diagram::of(&position), Some(position.side_to_move()));
    is_sure.then(|| notation.map(Kind::Notation).into_iter().chain([board]).collect())
}

/// `#` begins a comment, unless it begins a number, as in `Move #3`.
fn without_comment(text: &str) -> &str {
    let is_number = |rest: &str| {
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after.len() < rest.len() && !after.starts_with('/')
    };
    let mut signs = text.match_indices('#').map(|(at, _)| at);
    &text[..signs.find(|at| !is_number(&text[at + 1..])).unwrap_or(text.len())]
}

fn read_moves<'a>(line: &'a Line, text: &'a str, tokens: &mut Vec<Token<'a>>) {
    let (found, tail) = mentions(text);
    let Some(last) = found.last() else { return };
    let ends_in_open_spiel = matches!(last.meaning, MentionKind::OpenSpiel(_));
    let tail_words = Words::of(tail);
    let (mut moves_on_line, mut is_example) = (found.len(), false);
    for (index, mention) in found.into_iter().enumerate() {
        if let MentionKind::OpenSpiel(_) = mention.meaning {
            tokens.extend(open_spiel_slips(line, mention.label));
            tokens.push(Token::new(line, Kind::Notation(Notation::OpenSpiel)));
        }
        let mut logged = LoggedMove::new(mention.label, mention.text, mention.meaning);
        let label = &logged.label;
        let follows_an_example = is_example && moves_on_line == 1;
        let is_aside =
            index > 0 && !label.is_empty() && mention.label.rfind('(') > mention.label.rfind(')');
        is_example = is_aside || label.leads_to_an_example() || (is_example && label.has(&["or"]));
        let is_cell_alone = !mention.text.ends_with(char::is_alphabetic);
        if is_cell_alone && label.leads_to_a_fraction() {
            continue;
        }
        if is_example {
            moves_on_line -= 1;
            tokens.push(Token::new(line, Kind::Example));
            continue;
        }
        if let MentionKind::Twist(twist) = logged.meaning
            && let Some((waiting, cell)) = waiting_for_a_twist(line, tokens)
        {
            (waiting.text, waiting.meaning) =
                (format!("{cell} {twist}").into(), MentionKind::Move(Move::new(cell, twist)));
            continue;
        }
        (logged.is_alone, logged.has_tail) = (moves_on_line == 1, !tail_words.is_empty());
        logged.is_prompt |= follows_an_example;
        logged.was_refused =
            logged.is_alone && ((label.refuses() && !label.asks_again()) || tail_words.refuses());
        tokens.push(Token::new(line, Kind::Move(logged)));
    }
    tokens.extend(open_spiel_slips(line, if ends_in_open_spiel { tail } else { "" }));
}

/// The words among OpenSpiel's moves that are nearly one: `b7s`, `b1`, `b1ss`.
fn open_spiel_slips<'a>(line: &'a Line, text: &'a str) -> Vec<Token<'a>> {
    let is_near = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', rest @ ..] if rest.len() <= 2);
    let slips = text.split([' ', '\t', ',', ';']).filter(is_near);
    slips.map(|word| Token::new(line, Kind::Move(LoggedMove::mistyped("", word)))).collect()
}

/// The last move, if it is a cell alone: the twist may follow on a later line, or in a sentence.
fn waiting_for_a_twist<'c, 'a>(
    line: &Line,
    tokens: &'c mut [Token<'a>],
) -> Option<(&'c mut LoggedMove<'a>, Cell)> {
    let (number, logged) = tokens.iter_mut().rev().find_map(|token| match &mut token.kind {
        Kind::Move(logged) => Some((token.line.number, logged)),
        _ => None,
    })?;
    let MentionKind::Move(Move { cell, twist: None }) = logged.meaning else { return None };
    (number < line.number || !logged.label.is_empty()).then_some((logged, cell))
}

/// The mistyped move or the `undo` at the end of a line that has no proper move in it.
fn slip(text: &str) -> Option<LoggedMove<'_>> {
    let (label, typed) = text.split_at(text.rfind([':', '>']).map_or(0, |at| at + 1));
    let typed = typed.trim();
    let shape = typed.replace(|c: char| c.is_ascii_digit(), "9").replace(char::is_alphabetic, "a");
    let is_near = match shape.as_bytes() {
        [_, b'/' | b'\\' | b'-', _, b' ', _] | [_, b'/' | b'\\' | b'-', _, b' ', _, _] => {
            shape.contains('9')
        }
        _ => ["99 9", "99 9a", "9 9 9", "9 9 9a", "9/99", "a9a"].contains(&shape.as_str()),
    };
    let is_fraction = shape == "9/99" && !label.is_empty();
    ((is_near && !is_fraction) || typed.eq_ignore_ascii_case("undo"))
        .then(|| LoggedMove::mistyped(label, typed))
}

/// The game in a file that has only numbers below its title.
fn numeric_tokens<'a>(lines: &'a [Line]) -> Result<Vec<Token<'a>>> {
    let is_numeric =
        |line: &&Line| !line.text.starts_with('#') && NumericGame::parse(&line.text).is_some();
    let mut numeric = lines.iter().filter(is_numeric).peekable();
    let Some(&line) = numeric.peek() else { return Ok(Vec::new()) };
    let text = Vec::from_iter(numeric.map(|line| line.text.as_str())).join(",");
    let Some(game) = NumericGame::parse(&text) else { return Ok(Vec::new()) };
    let (notation, kind): (_, Vec<_>) = match game.map_err(|error| line.error(error))? {
        NumericGame::Actions(moves) => {
            check_count(moves.len(), line)?;
            let logged = |mv: Move| LoggedMove::new("", mv.to_string(), MentionKind::Move(mv));
            (Notation::OpenSpielNumbers, moves.into_iter().map(logged).map(Kind::Move).collect())
        }
        NumericGame::Boards(boards) => {
            check_count(boards.len(), line)?;
            let side = |board: Diagram| {
                (board.white.count() == board.black.count()).then_some(Color::Black)
            };
            let kind = |board| Kind::Board(board, side(board));
            (Notation::PerfectPentago, boards.into_iter().map(kind).collect())
        }
    };
    let kind = std::iter::once(Kind::Notation(notation)).chain(kind);
    Ok(kind.map(|kind| Token::new(line, kind)).collect())
}
