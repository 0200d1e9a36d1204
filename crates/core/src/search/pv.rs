//! The best line of play below each node that is being searched.

use super::action::{Action, Best, Window};
use super::counters::MAX_DEPTH;
use super::visit::Ply;
use crate::game::{Move, Score};

const LONGEST: usize = MAX_DEPTH as usize;

/// What the root found.
#[derive(Clone)]
pub(super) struct RootResult {
    pub score: Score,
    pub actions: Vec<Action>,
    /// The pass had a window of its own, so it may have ended before it came to a better move.
    pub was_narrow: bool,
    /// The pass was cut short.
    pub is_partial: bool,
}

impl RootResult {
    /// In steps, the last may be a placement that has no twist yet.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::with_capacity(self.actions.len());
        for action in &self.actions {
            match (action.to_move(), moves.last_mut()) {
                (None, Some(placement)) => placement.twist = action.twist(),
                (mv, _) => moves.extend(mv),
            }
        }
        moves
    }
}

/// A line for each ply. It ends early where a node was answered without a search.
pub(super) struct PvTable {
    lines: Vec<(usize, [Action; LONGEST])>,
    /// From the last pass in which the root got above alpha.
    pub principal: Option<RootResult>,
    /// The root's move that was being searched when the search was stopped.
    pub cut_short: Action,
}

impl PvTable {
    pub fn new() -> PvTable {
        PvTable {
            lines: vec![(0, [Action::NONE; LONGEST]); LONGEST + 2],
            principal: None,
            cut_short: Action::NONE,
        }
    }

    pub fn line(&self, ply: Ply) -> &[Action] {
        let (length, actions) = &self.lines[usize::from(ply)];
        &actions[..*length]
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: Ply) {
        self.lines[usize::from(ply)].0 = 0;
    }

    /// The line is this action alone.
    #[inline(always)]
    pub fn set(&mut self, ply: Ply, action: Action) {
        let (length, actions) = &mut self.lines[usize::from(ply)];
        (*length, actions[0]) = (usize::from(action != Action::NONE), action);
    }

    /// The line is this action, and then the line of the child that was searched last.
    #[inline(never)]
    pub fn extend(&mut self, ply: Ply, action: Action) {
        let (below, rest) = self.lines[usize::from(ply) + 1];
        let (length, actions) = &mut self.lines[usize::from(ply)];
        (*length, actions[0]) = (below + 1, action);
        actions[1..].copy_from_slice(&rest[..LONGEST - 1]);
    }

    /// Ends a pass from the root that was asked for in this window.
    #[cold]
    pub fn conclude(&mut self, best: Best, asked: Window) {
        if best.score <= asked.alpha {
            return;
        }
        let mut actions = self.line(0).to_vec();
        // Below a mere bound lie refutations, not best play.
        if best.score >= asked.beta {
            let twists = actions.iter().skip(1).take_while(|action| action.cell().is_none());
            actions.truncate(1 + twists.count());
        }
        let was_narrow = asked != Window::FULL;
        self.principal =
            Some(RootResult { score: best.score, actions, was_narrow, is_partial: false });
    }
}
