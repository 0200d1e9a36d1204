//! `puzzle`: forced wins and only defences, to solve at the prompt or to print with their solutions.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use pentago_coach::puzzle::{Attempt, Grade, MoveResult, Puzzle, Theme};
use pentago_core::game::{Color, Move, Position};
use pentago_core::limits::Stop;
use pentago_core::random::Random;
use pentago_core::words::counted;
use serde_json::json;

use super::print;
use crate::record_files;
use crate::run::{Progress, note};
use crate::terminal::dialogue::{Dialogue, Input};
use crate::terminal::view::move_list;

const DEFAULT_COUNT: usize = 5;
const DEFAULT_GRADE: Grade = Grade::ALL[1];
const COMMANDS: [&str; 4] = ["hint", "help", "solution", "board"];
const HELP: &str = "\
  3/8 1R    place in block 3, position 8, then turn block 1 right (L: left)
  hint      name the cell; a second time, the whole move
  solution  give up, and see it played out
  board     show the board again
  quit      stop
\"In 3\" counts the moves of both sides: yours, the reply, and yours.
";

/// Solve puzzles: win by force, or find the only defence
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago puzzle
  pentago puzzle --theme win --grade 3 --seed 7
  pentago puzzle --from Output.txt
  pentago puzzle --count 20 --json")]
pub(crate) struct PuzzleArgs {
    /// What to look for [default: some of each]
    #[arg(long, ignore_case = true, value_parser = theme())]
    theme: Option<Theme>,
    /// The length: a win in 1, 3, 5, 7 or 9, counting both sides' moves [default: 2; with --from, any]
    #[arg(long, value_name = "1-5", value_parser = grade)]
    grade: Option<Grade>,
    /// The first puzzle's seed; the next has the next number [default: a new one]
    #[arg(long, value_name = "N", conflicts_with = "from")]
    seed: Option<u64>,
    /// How many puzzles [default: 5; with --from, all]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1_000_000))]
    count: Option<usize>,
    /// Take the puzzles from the games in a transcript, saved game, log, list of moves or games.csv
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The game to take from a file of several
    #[arg(long, value_name = "N", requires = "from", conflicts_with = "seed")]
    game: Option<u64>,
    /// Who moves first, where the file does not show it [default: w]
    #[arg(long, value_name = "w|b", requires = "from", conflicts_with = "seed")]
    first: Option<Color>,
    /// Print a line of JSON for each puzzle, with its solution, and ask nothing
    #[arg(long)]
    json: bool,
}

fn grade(text: &str) -> Result<Grade, &'static str> {
    text.parse().ok().and_then(Grade::new).ok_or("expected a grade from 1 to 5")
}

fn theme() -> impl TypedValueParser<Value = Theme> {
    let win = PossibleValue::new("win").help("Force five in a row");
    let defence = PossibleValue::new("defence").help("Find the only move that does not lose");
    let theme =
        |name: String| if name.eq_ignore_ascii_case("win") { Theme::Win } else { Theme::Defence };
    PossibleValuesParser::new([win, defence]).map(theme)
}

/// Each puzzle, with the seed that made it. They are made as they are needed.
type Puzzles<'a> = Box<dyn ExactSizeIterator<Item = Result<(Puzzle, Option<u64>)>> + 'a>;

pub(crate) fn run(args: &PuzzleArgs, stop: &Stop) -> Result<()> {
    let mut puzzles = match &args.from {
        Some(file) => from_games(file, args, stop)?,
        None => from_seeds(args, stop),
    };
    if args.json {
        return puzzles.try_for_each(|entry| {
            let (puzzle, seed) = entry?;
            print(format!("{}\n", to_json(puzzle, seed, stop)?))
        });
    }
    let (dialogue, total) = (Dialogue::new(stop)?, puzzles.len());
    dialogue.say("Type a move as 3/8 1R. \"In 3\" counts both sides' moves. Or: hint, help")?;
    let (mut tried, mut unaided) = (0, 0);
    for (number, entry) in (1..).zip(puzzles) {
        let (puzzle, seed) = entry?;
        let heading = format!("Puzzle {number} of {total}, grade {}", puzzle.grade().number());
        dialogue.show(&format!("\n{heading}, {}\n", origin(&puzzle, seed)))?;
        let Some(was_unaided) = solve(puzzle, &dialogue)? else { break };
        (tried, unaided) = (tried + 1, unaided + u64::from(was_unaided));
        // The next board would push the end of this puzzle out of view.
        if number < total
            && dialogue.style.is_terminal()
            && let Input::Word("quit") = dialogue.ask("Enter for the next", &["next"], None)?
        {
            break;
        }
    }
    dialogue.say(&format!("Solved at the first try: {unaided} of {}.", counted(tried, "puzzle")))
}

fn from_seeds<'a>(args: &'a PuzzleArgs, stop: &'a Stop) -> Puzzles<'a> {
    let first = args.seed.unwrap_or_else(Random::fresh_seed);
    Box::new((0..args.count.unwrap_or(DEFAULT_COUNT)).map(move |index| {
        let seed = first.wrapping_add(index as u64);
        let in_turn = if seed.is_multiple_of(3) { Theme::Defence } else { Theme::Win };
        let (theme, grade) = (args.theme.unwrap_or(in_turn), args.grade.unwrap_or(DEFAULT_GRADE));
        Ok((Puzzle::from_seed(theme, grade, seed, stop)?, Some(seed)))
    }))
}

/// The puzzles that were missed in the game come first.
fn from_games(file: &Path, args: &PuzzleArgs, stop: &Stop) -> Result<Puzzles<'static>> {
    let games = record_files::read(file, args.first, args.game)?;
    let records = games.into_iter().collect::<Result<Vec<_>>>()?;
    for remark in records.iter().flat_map(|record| &record.notes) {
        note(&format!("note: {}: {remark}", file.display()));
    }
    let moves = records.iter().map(|record| record.game.moves().len() as u64).sum();
    let (progress, mut puzzles) = (Progress::new(moves, "moves"), Vec::new());
    for record in &records {
        puzzles.extend(Puzzle::from_game(&record.game, stop, &|| progress.advance(1))?);
    }
    ensure!(!puzzles.is_empty(), "{} holds no short forced win or only defence", file.display());
    let found = counted(puzzles.len(), "puzzle");
    puzzles.retain(|puzzle| {
        args.theme.is_none_or(|theme| theme == puzzle.theme)
            && args.grade.is_none_or(|grade| grade == puzzle.grade())
    });
    ensure!(!puzzles.is_empty(), "{} holds {found}, but none of that kind", file.display());
    puzzles.sort_by_key(|puzzle| puzzle.in_game.map(|in_game| !in_game.was_missed));
    puzzles.truncate(args.count.unwrap_or(usize::MAX));
    Ok(Box::new(puzzles.into_iter().map(|puzzle| Ok((puzzle, None)))))
}

fn origin(puzzle: &Puzzle, seed: Option<u64>) -> String {
    let Some(in_game) = puzzle.in_game else { return format!("seed {}", seed.unwrap_or_default()) };
    let fate = match in_game.was_missed {
        true => format!("where {} missed it", in_game.played),
        false => "where it was found".to_owned(),
    };
    format!("from move {} of the game, {fate}", in_game.move_number)
}

fn to_json(puzzle: Puzzle, seed: Option<u64>, stop: &Stop) -> Result<serde_json::Value> {
    let solution = Attempt::new(puzzle).solution(stop)?;
    Ok(json!({
        "position": puzzle.position.to_string(),
        "theme": puzzle.theme,
        "grade": puzzle.grade().number(),
        "plies": puzzle.plies,
        "solution": Vec::from_iter(solution.iter().map(Move::to_string)),
        "seed": seed,
        "ply": puzzle.in_game.map(|in_game| in_game.move_number),
        "missed": puzzle.in_game.map(|in_game| in_game.was_missed),
    }))
}

/// Whether the puzzle was solved with no hint and no wrong move, or `None` if the person stops.
fn solve(puzzle: Puzzle, dialogue: &Dialogue) -> Result<Option<bool>> {
    let (mut attempt, mut is_unaided, mut knows_cell) = (Attempt::new(puzzle), true, false);
    show_task(&attempt, dialogue)?;
    while !attempt.is_solved() {
        let (position, number) = (attempt.game().position(), attempt.game().moves().len() + 1);
        let prompt = format!("Your move ({})", position.side_to_move());
        match dialogue.ask(&prompt, &COMMANDS, Some(&position))? {
            Input::Move(mv) => {
                let is_right = play(&mut attempt, mv, dialogue)?;
                (is_unaided, knows_cell) = (is_unaided && is_right, knows_cell && !is_right);
            }
            Input::Word("hint") => {
                let mv = attempt.solution(dialogue.stop)?[0];
                dialogue.say(&match knows_cell {
                    true => format!("Hint: play {mv}."),
                    false => format!("Hint: the stone goes on {}.", mv.cell),
                })?;
                (is_unaided, knows_cell) = (false, true);
            }
            Input::Word("solution") => {
                let line = attempt.solution(dialogue.stop)?;
                dialogue.show(&dialogue.style.line("The solution:", number, &position, &line))?;
                return Ok(Some(false));
            }
            Input::Word("board") => show_task(&attempt, dialogue)?,
            Input::Word("help") => dialogue.show(HELP)?,
            Input::Word(_) => return Ok(None),
            Input::Nothing | Input::Number(_) => {}
        }
    }
    Ok(Some(is_unaided))
}

fn show_task(attempt: &Attempt, dialogue: &Dialogue) -> Result<()> {
    let game = attempt.game();
    dialogue.show(&dialogue.style.board(&game.position(), game.last_move()))?;
    dialogue.show(&format!("Position: {}\n", game.position()))?;
    dialogue.say(&match game.moves().len() {
        0 => attempt.puzzle().task(),
        _ => what_is_left(attempt),
    })
}

fn what_is_left(attempt: &Attempt) -> String {
    format!("Now win in {}.", usize::from(attempt.puzzle().plies) - attempt.game().moves().len())
}

/// Whether the move was right.
fn play(attempt: &mut Attempt, mv: Move, dialogue: &Dialogue) -> Result<bool> {
    let (position, played) = (attempt.game().position(), attempt.game().moves().len());
    let result = attempt.play(mv, dialogue.stop)?;
    let heading = |before: &Position, mv| format!("{} plays {mv}", before.side_to_move().title());
    for (before, mv) in attempt.game().turns().skip(played) {
        dialogue.show(&dialogue.style.turn(&heading(&before, mv), &before, mv, false))?;
    }
    match &result {
        MoveResult::Right { reply } => {
            dialogue.say(&format!("Right. {reply} holds out longest. {}", what_is_left(attempt)))?
        }
        MoveResult::Solved => dialogue.say("Solved.")?,
        MoveResult::Wrong { reason, refutation } => {
            let line = move_list(played + 1, &position, &[&[mv], &refutation[..]].concat());
            dialogue.say(&format!("No. {reason}"))?;
            dialogue.show(if refutation.is_empty() { "" } else { &line })?;
        }
    }
    Ok(!matches!(result, MoveResult::Wrong { .. }))
}
