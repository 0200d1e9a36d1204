//! `novice`: a player with a beginner's blind spots. It always does what looks best to it, but on
//! each turn it notices only some of the twists, the diagonals and the other side's plans.

use std::sync::Arc;

use anyhow::Result;

use super::kind::{Kind, NAME, Plan, Source};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::game::lines::{LINE_CELLS, LINES};
use crate::game::{Board, Move, Outcome, Stones, Twist, Value};
use crate::random::Random;
use crate::search::Counters;
use crate::spec_text::Key;

/// What an open line is worth, by the stones in it.
const LINE_POINTS: [i32; 6] = [0, 1, 4, 16, 64, 100_000];
/// The cost of leaving the other side a win at once.
const DANGER: i32 = 10_000;

const TWISTS: Key =
    Key::new("twists", "0-100", "50", "how often, in percent, it pictures a given twist");
const DIAGONALS: Key =
    Key::new("diagonals", "0-100", "100", "on how many turns in 100 it sees the diagonals");
const DEFENCE: Key =
    Key::new("defence", "0-100", "100", "on how many it looks at the other side's lines");

pub(super) fn kind() -> Kind {
    let keys = vec![TWISTS, DIAGONALS, DEFENCE, NAME];
    Kind { name: "novice", help: "overlooks what beginners overlook", keys, plan: Arc::new(plan) }
}

fn plan(source: &Source) -> Result<Plan> {
    let percent = |key: Key| -> Result<usize> {
        Ok(source.spec_text.number(key.name, 0..=100)?.unwrap_or(key.default.parse()?))
    };
    let novice = Novice {
        twists: percent(TWISTS)?,
        diagonals: percent(DIAGONALS)?,
        defence: percent(DEFENCE)?,
        seed: 0,
    };
    Ok(Plan { uses_chance: true, ..Plan::new(move |_| Ok(novice)) })
}

/// Its chances of noticing each thing, in percent.
#[derive(Clone, Copy)]
struct Novice {
    twists: usize,
    diagonals: usize,
    defence: usize,
    seed: u64,
}

/// What it notices on one turn.
struct Attention {
    twists: Vec<Twist>,
    lines: Vec<Stones>,
    defends: bool,
}

impl Novice {
    fn attention(&self, random: &mut Random) -> Attention {
        let mut notices = |percent| random.below(100) < percent;
        let (sees_diagonals, defends) = (notices(self.diagonals), notices(self.defence));
        let is_seen = |&line: &usize| {
            let [first, .., last] = LINE_CELLS[line];
            sees_diagonals || first.row() == last.row() || first.column() == last.column()
        };
        Attention {
            twists: Twist::ALL.into_iter().filter(|_| notices(self.twists)).collect(),
            lines: (0..LINES.len()).filter(is_seen).map(|line| LINES[line]).collect(),
            defends,
        }
    }
}

impl Attention {
    /// The stones that a side has in each line that is noticed and still open to it.
    fn open_lines(&self, own: Stones, others: Stones) -> impl Iterator<Item = usize> {
        let open = self.lines.iter().filter(move |&&line| line & others == Stones::NONE);
        open.map(move |&line| (line & own).count().into())
    }

    /// How good a board looks to its mover, who has just played.
    fn impression(&self, board: Board) -> i32 {
        let points = |own, others| self.open_lines(own, others).map(|n| LINE_POINTS[n]).sum();
        let own: i32 = points(board.mover, board.opponent);
        if !self.defends {
            return own;
        }
        let lacks_one = |board: Board| self.open_lines(board.opponent, board.mover).any(|n| n == 4);
        let in_danger =
            lacks_one(board) || self.twists.iter().any(|&twist| lacks_one(board.twisted(twist)));
        let others: i32 = points(board.opponent, board.mover);
        own - others - if in_danger { DANGER } else { 0 }
    }
}

impl Player for Novice {
    /// It picks a cell on the board as it stands, and then a twist. Another cell occurs to it only
    /// together with a twist that it has pictured.
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let (position, board) = (request.position, request.position.board());
        let mut random = Random::for_position(self.seed, position);
        let attention = self.attention(&mut random);
        let impression = |mv: &Move| {
            let placed = board.placed(mv.cell);
            attention.impression(mv.twist.map_or(placed, |twist| placed.twisted(twist)))
        };
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let placements = moves.iter().map(|mv| Move::placement(mv.cell));
        let obvious = placements.max_by_key(impression).expect("an unfinished game has a move");
        let is_pictured = |twist| attention.twists.contains(&twist);
        moves.retain(|mv| mv.cell == obvious.cell || mv.twist.is_some_and(is_pictured));
        let chosen = moves.iter().copied().max_by_key(impression).unwrap_or(obvious);

        let wins = position.after(chosen).outcome() == Some(Outcome::Win(position.side_to_move()));
        let value = if wins { Value::WinIn(1) } else { Value::Estimate(impression(&chosen)) };
        let leaves = moves.len() as u64;
        let counters = Counters {
            nodes_visited: leaves + 1,
            nodes_expanded: 1,
            leaves,
            ..Counters::default()
        };
        Ok(Analysis::new(chosen, value, 1, counters))
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}
