//! The whole `pentago` program, with a search and a heuristic of your own in it:
//!
//! ```sh
//! cargo run --profile bench --example laboratory -- measure --engine beam:width=8 --engine alphabeta --depths 1-3
//! cargo run --profile bench --example laboratory -- selfplay --engine beam --engine pvs:depth=2,heuristic=centres --sprt 0,20
//! ```

use std::process::ExitCode;

use pentago::{
    Analysis, Block, Cell, Counters, Error, Heuristic, Move, Outcome, Player, Position, Request,
    Value,
};

fn main() -> Result<ExitCode, Error> {
    pentago::register_heuristic("centres", Centres)?;
    pentago::register_player("beam", &["width"], |keys| {
        Ok(Beam { width: keys.get("width")?.unwrap_or(8).max(1) })
    })?;
    Ok(pentago::run_command_line())
}

/// Counts the centres of the blocks, which no twist moves.
struct Centres;

impl Heuristic for Centres {
    fn evaluate(&self, position: &Position) -> i32 {
        let centres = Block::ALL.into_iter().filter_map(|block| Cell::new(block, 5));
        let owners = centres.filter_map(|cell| position.stone(cell));
        owners.map(|owner| if owner == position.side_to_move() { 1 } else { -1 }).sum()
    }
}

/// Minimax that follows only the few moves that look best.
struct Beam {
    width: usize,
}

impl Player for Beam {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let (depth, mut counters) = (request.depth().unwrap_or(3), Counters::default());
        let (score, best) = self.search(request.position(), depth, request, &mut counters);
        let best = best.unwrap_or_else(|| request.position().legal_moves()[0]);
        Ok(Analysis::new(best, Value::Estimate(score), depth, counters))
    }
}

impl Beam {
    fn search(
        &self,
        position: &Position,
        depth: u8,
        request: &Request,
        counters: &mut Counters,
    ) -> (i32, Option<Move>) {
        counters.nodes_visited += 1;
        if depth == 0 || position.outcome().is_some() || request.should_stop(counters.nodes_visited)
        {
            counters.leaves += 1;
            return (score(position), None);
        }
        let play = |mv| Some((mv, position.play(mv).ok()?));
        let mut children = Vec::from_iter(position.legal_moves().into_iter().filter_map(play));
        children.sort_by_cached_key(|(_, child)| score(child));
        counters.nodes_expanded += 1;
        counters.ordering_evals += children.len() as u64;
        let beam = children.iter().take(self.width);
        let scored = beam
            .map(|(mv, child)| (-self.search(child, depth - 1, request, counters).0, Some(*mv)));
        scored.min_by_key(|&(score, _)| -score).unwrap_or((0, None))
    }
}

fn score(position: &Position) -> i32 {
    match position.outcome() {
        Some(Outcome::Win(winner)) if winner == position.side_to_move() => 100,
        Some(Outcome::Win(_)) => -100,
        Some(Outcome::Tie) => 0,
        None => Centres.evaluate(position),
    }
}
