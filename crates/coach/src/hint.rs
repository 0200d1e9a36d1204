//! A move that an engine found, with the reason for it in words.

use anyhow::Result;
use pentago_core::engine::Analysis;
use pentago_core::game::lines::LINES;
use pentago_core::game::{Color, Ending, Move, Position, Value, Verdict};
use pentago_core::limits::Stop;
use pentago_core::solve::{Goal, Undecided};

use crate::tactics::{TacticsSolver, value_after};

/// A longer threat explains nothing to a person.
const THREAT_PLIES: u8 = 5;
/// The limit for each question about a threat. It takes some milliseconds.
const PROOF_NODES: u64 = 200_000;
/// The limit for each move of a proved line.
const LINE_NODES: u64 = 3_000_000;
/// The middle one of a block's nine cells.
const CENTRE: usize = 4;
/// Further on, a line that is not forced is guesswork.
pub(super) const UNFORCED_PLIES: usize = 6;

#[derive(Clone, Debug)]
pub struct Hint {
    pub mv: Move,
    /// How the game stands with this move.
    pub outlook: String,
    /// What the move does.
    pub reason: String,
    /// The move, and the play that is expected after it. Each move keeps a value that is proved.
    pub line: Vec<Move>,
}

impl Hint {
    pub(crate) fn new(position: &Position, found: &Analysis) -> Result<Hint> {
        let mv = found.best_move;
        let mut reason = match position.after(mv).ending(mv) {
            Some(ending) => ending_reason(ending).to_owned(),
            None => {
                let mut tactics = TacticsSolver::new(Some(PROOF_NODES), &Stop::default())?;
                let parried = parried_threat(&mut tactics, position, mv).ok().flatten();
                let made = tactics.threat(&position.after(mv), THREAT_PLIES).ok().flatten();
                let made = made.map(|threat| format!("You then threaten {}.", threat_text(threat)));
                let threats = Vec::from_iter(parried.into_iter().chain(made)).join(" ");
                if threats.is_empty() { quiet_reason(position, mv) } else { threats }
            }
        };
        let (line, end) = line(position, found)?;
        let is_won = matches!(found.value.verdict(), Some(Verdict::Win | Verdict::Loss));
        if is_won && line.len() > 1 && end.outcome().is_none() {
            reason += " The line stops before the five, as its next move takes too long to prove.";
        }
        Ok(Hint { mv, outlook: outlook(found.value), reason, line })
    }
}

/// The line to show, and where it ends. A value can be proved while the search's line is only a guess.
fn line(start: &Position, found: &Analysis) -> Result<(Vec<Move>, Position)> {
    let mut tactics = TacticsSolver::new(Some(LINE_NODES), &Stop::default())?;
    let is_won = matches!(found.value.verdict(), Some(Verdict::Win | Verdict::Loss));
    let (mut line, mut position) = (vec![found.best_move], start.after(found.best_move));
    let mut value = value_after(found.value);
    while position.outcome().is_none() && (is_won || line.len() < UNFORCED_PLIES) {
        let expected = found.line.strip_prefix(&line[..]).and_then(|rest| rest.first().copied());
        let next = match value {
            Value::Estimate(_) => expected,
            proved => (tactics.short_win_move(&position, proved))
                .or_else(|| tactics.keeping_move(&position, proved, expected)),
        };
        let Some(mv) = next else { break };
        line.push(mv);
        (position, value) = (position.after(mv), value_after(value));
    }
    Ok((line, position))
}

fn outlook(value: Value) -> String {
    match value {
        Value::WinIn(1) => "It wins at once.",
        Value::WinIn(plies) => return format!("It wins in {plies}, counting both sides' moves."),
        Value::Proved(Verdict::Win) => "It wins against any defence.",
        Value::Proved(Verdict::Tie) => "It holds the tie, the best that is left.",
        Value::LossIn(_) | Value::Proved(Verdict::Loss) => {
            "Best play beats you here, but this holds out."
        }
        Value::Estimate(60..) => "You seem to be ahead.",
        Value::Estimate(..=-60) => "You seem to be behind.",
        Value::Estimate(_) => "The game looks even.",
    }
    .to_owned()
}

fn ending_reason(ending: Ending) -> &'static str {
    match ending {
        Ending::Placement => "The stone makes five in a row.",
        Ending::Twist => "The twist makes five in a row.",
        Ending::DoubleFive => "The twist makes five for both sides, which is a tie.",
        Ending::FullBoard => "It fills the board without giving away five in a row.",
        Ending::LosingTwist => "The twist gives away five in a row, but no move does better.",
    }
}

fn threat_text((plies, first): (u8, Move)) -> String {
    match plies {
        1 => format!("five in a row with {first}"),
        _ => format!("to win in {plies} with {first}"),
    }
}

fn parried_threat(
    tactics: &mut TacticsSolver,
    position: &Position,
    mv: Move,
) -> Result<Option<String>, Undecided> {
    let Some(threat @ (plies, _)) = tactics.threat(position, THREAT_PLIES)? else {
        return Ok(None);
    };
    let moves = position.legal_moves();
    let defences = tactics.filter(position, &moves, Goal::Survive(plies + 1))?;
    let (other, threat) = ((!position.side_to_move()).title(), threat_text(threat));
    Ok(Some(match defences.len() {
        0 => format!("{other} threatens {threat}, and no move stops every such win."),
        _ if !defences.contains(&mv) => return Ok(None),
        1 => format!("{other} threatens {threat}, and only this move stops it."),
        count => format!(
            "{other} threatens {threat}; {count} of your {} moves stop it, and this is one.",
            moves.len()
        ),
    }))
}

/// The lines of five in which a side has two stones or more, and the other side none.
fn open_lines(position: &Position, side: Color) -> usize {
    let count = |color, line| (position.stones(color) & line).count();
    LINES.iter().filter(|&&line| count(side, line) >= 2 && count(!side, line) == 0).count()
}

fn quiet_reason(position: &Position, mv: Move) -> String {
    let (side, after) = (position.side_to_move(), position.after(mv));
    let [own, others] =
        [side, !side].map(|side| (open_lines(position, side), open_lines(&after, side)));
    let lines = "open lines of two stones or more";
    match (own.1.saturating_sub(own.0), others.0.saturating_sub(others.1)) {
        (0, 0) if mv.cell.offset() == CENTRE => {
            "It takes the centre of a block, which no twist can move.".to_owned()
        }
        (0, 0) => "It is a quiet move, chosen for the play that follows.".to_owned(),
        (gained, spoilt) if gained >= spoilt => {
            format!("It takes your {lines} from {} to {}.", own.0, own.1)
        }
        _ => format!("It cuts {}'s {lines} from {} to {}.", (!side).name(), others.0, others.1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bounded_solver::BoundedSolver;
    use pentago_core::random::Random;
    use pentago_core::search::Counters;

    #[test]
    fn a_proved_line_keeps_its_value_whatever_the_search_expected() {
        let (mut random, stop) = (Random::new(5, 0), Stop::default());
        let (mut solver, mut verdicts) = (BoundedSolver::new().unwrap(), Vec::new());
        for stones in (24..30).cycle().take(60) {
            let start = random.position(stones);
            let solution = solver.solve(&start, &stop).unwrap();
            let (mut verdict, mv) = (solution.verdict.unwrap(), solution.best_move.unwrap());
            let mut found = Analysis::new(mv, Value::Proved(verdict), 1, Counters::default());
            let mut position = start.after(mv);
            while let Some(&careless) = position.legal_moves().first() {
                found.line.push(careless);
                position = position.after(careless);
            }
            verdicts.push(verdict);
            position = start;
            for mv in Hint::new(&start, &found).unwrap().line {
                (position, verdict) = (position.play(mv).unwrap(), -verdict);
                let exact = match position.outcome() {
                    Some(outcome) => Some(outcome.verdict_for(position.side_to_move())),
                    None => solver.solve(&position, &stop).unwrap().verdict,
                };
                assert_eq!(exact, Some(verdict), "{start}: {mv}");
            }
            assert!(verdict == Verdict::Tie || position.outcome().is_some(), "{start}");
        }
        assert!(verdicts.contains(&Verdict::Win) && verdicts.contains(&Verdict::Tie));
    }

    #[test]
    fn the_reason_is_the_most_pressing_thing_that_the_move_does() {
        for (position, mv, reason) in [
            ("wwww../bbbb../....../....../....../...... w", "2/2", "The stone makes five"),
            ("www.../bb..../...w../bb..../....../...... w", "2/4 2R", "The twist makes five"),
            (
                "wwww../....../....../b...../.b..../..b... b",
                "2/2 1R",
                "White threatens five in a row with 2/2;",
            ),
            (
                "www.../....../....../b...../....../..b..b w",
                "2/1 3L",
                "You then threaten five in a row with 2/2.",
            ),
            ("start", "1/5 1L", "centre of a block"),
            (
                "....../.w..../....../....../.b..../...... w",
                "2/5 1L",
                "your open lines of two stones or more from 0 to 2",
            ),
        ] {
            let position = position.parse().unwrap_or(Position::start(Color::White));
            let found =
                Analysis::new(mv.parse().unwrap(), Value::Estimate(0), 1, Counters::default());
            let hint = Hint::new(&position, &found).unwrap();
            assert!(hint.reason.contains(reason), "{position}: {}", hint.reason);
        }
    }
}
