//! Forward pruning: trust the heuristic about which moves deserve a search, and leave out the rest.
//!
//! The deeper a node is searched, the more of its moves are tried. A loss is only believed once every
//! move has been seen to lose, so a win or a loss that comes out is a real one.

use anyhow::{Result, ensure};

use super::Settings;
use super::hooks::{ConfigContext, Start, Technique, rule_out};
use crate::game::{Board, Score};
use crate::heuristic::Evaluate;
use crate::search::action::{Action, Best};
use crate::search::context::Context;
use crate::search::observer::Reason;
use crate::search::rated_moves::{RatedMove, RatedMoves};
use crate::search::rules::Rules;
use crate::search::settings::PerDepth;
use crate::search::visit::Visit;
use crate::simd::Cpu;

#[derive(Clone)]
pub(super) struct Beam {
    /// How many moves are tried, and how far below the best one's their rating may be.
    width: PerDepth,
    gap: PerDepth,
    /// By ply.
    states: Vec<BeamState>,
}

/// How far a node has come in choosing its moves.
#[derive(Clone)]
struct BeamState {
    moves: RatedMoves,
    top_rating: Option<Score>,
    tried: Vec<Board>,
    /// A move that lets the other side win with its reply, and its score.
    last_resort: Option<Best>,
}

impl Technique for Beam {
    const CAN_BE_TRACED: bool = false;

    fn check(settings: &mut Settings, context: &ConfigContext) -> Result<()> {
        context.require_pruning_in_plies()?;
        ensure!(settings.instant_wins, "beam=on needs instant_wins=on");
        rule_out!(settings, context: bulk);
        Ok(())
    }

    fn start(start: &Start) -> Option<Beam> {
        let width = PerDepth {
            base: start.settings.beam_width,
            per_ply: start.settings.beam_width_per_ply,
        };
        let gap =
            PerDepth { base: start.settings.beam_gap, per_ply: start.settings.beam_gap_per_ply };
        Some(Beam { width, gap, states: Vec::new() })
    }

    #[inline(always)]
    fn open(
        &mut self,
        visit: &mut Visit,
        _: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Reason> {
        if visit.depth >= 2 && !visit.is_root() {
            visit.has_own_picker = true;
            // Killers would take places in the beam that the heuristic fills better.
            visit.favourites.0.fill(Action::NONE);
        }
        None
    }

    #[inline(always)]
    fn prepare_to_pick(&mut self, visit: &Visit, context: &mut Context<impl Cpu, impl Evaluate>) {
        let (Rules { cpu, heuristic, .. }, ply) = (context.rules, usize::from(visit.ply));
        while self.states.len() <= ply {
            self.states.push(BeamState {
                moves: RatedMoves::EMPTY,
                top_rating: None,
                tried: Vec::new(),
                last_resort: None,
            });
        }
        let state = &mut self.states[ply];
        state.moves.fill(cpu, heuristic, visit.node);
        context.meter.ordered(state.moves.len());
        (state.top_rating, state.last_resort) = (None, None);
        state.tried.clear();
        for action in visit.favourites.0 {
            if action != Action::NONE {
                state.tried.push(action.apply(cpu, visit.node).board);
            }
        }
    }

    #[inline(always)]
    fn pick(
        &mut self,
        visit: &mut Visit,
        context: &mut Context<impl Cpu, impl Evaluate>,
    ) -> Option<Action> {
        let state = &mut self.states[usize::from(visit.ply)];
        while let Some(rated) = state.moves.take(context.rules.cpu, visit.node) {
            let RatedMove { action, score, child, loses_at_once } = rated;
            if loses_at_once {
                state.last_resort = Some(Best { score, action });
            } else if !state.tried.contains(&child.board) {
                let top_rating = *state.top_rating.get_or_insert(score);
                let is_outside = state.tried.len() >= self.width.at(visit.depth) as usize
                    || score + self.gap.at(visit.depth) < top_rating;
                if is_outside && !visit.best.score.is_loss() {
                    state.moves.clear();
                    context.meter.tally("beam_cut", 1);
                    return None;
                }
                state.tried.push(child.board);
                return Some(action);
            }
        }
        // It still holds out longer than a move whose own twist makes the other side's five.
        let last_resort = state.last_resort.take()?;
        (last_resort.score > visit.best.score).then_some(last_resort.action)
    }
}
