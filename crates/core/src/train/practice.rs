//! Games that the network plays against itself, as a source of examples.
//!
//! The network learns to predict what looking a few plies ahead with it would say, and the
//! ends of games feed the truth in (temporal-difference learning).

use super::example::Example;
use crate::game::{Move, Position, Score};
use crate::heuristic::network::{Network, expected_score};
use crate::random::Random;
use crate::search::best_moves;
use crate::simd::{CodePath, Cpu, Node, with_cpu};

/// The moves of a position that are looked at more than one ply deep.
const CANDIDATES: usize = 3;
/// Below those, a move is left out if its rating is this far below the best one's.
const GAP: i32 = 150;
/// How much of a position's target comes from the rest of the game rather than from its own search.
const HINDSIGHT: f32 = 0.6;
/// Half of the games begin with fewer random moves than this, and the others with none.
const OPENING_LIMIT: usize = 10;

/// The best moves of a position with their scores, best first.
type Candidates = Vec<(Move, Score)>;

/// How often a move is a random lesser one. Early on, games would otherwise all be alike.
fn exploration(stones: u8) -> f32 {
    if stones < 6 { 0.7 } else { 0.1 }
}

#[derive(Clone, Copy)]
struct Player<'a, C> {
    cpu: C,
    network: &'a Network,
    /// How far it looks ahead: two plies or more.
    plies: u8,
}

impl<C: Cpu> Player<'_, C> {
    fn rate(self, position: &Position, most: usize) -> Candidates {
        best_moves(self.cpu, self.network, position.board(), most)
    }

    /// Whether the game goes on for more than one move.
    fn is_open(self, position: &Position) -> bool {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let node = Node::new(cpu, position.board());
                node.final_score(cpu).is_none() && !node.wins_in_one(cpu)
            },
        )
    }

    fn candidates(self, position: &Position) -> Option<Candidates> {
        self.is_open(position).then(|| self.rate(position, CANDIDATES))
    }

    /// Alpha-beta over the candidates. It believes a loss only of all moves, so a win or a loss is proved.
    fn score(
        self,
        position: &Position,
        moves: &[(Move, Score)],
        plies: u8,
        (alpha, beta): (Score, Score),
    ) -> Score {
        if plies == 1 {
            return moves[0].1;
        }
        let deeper = |best: Score, &(mv, rating): &(Move, Score)| {
            let child = position.after(mv);
            best.max(self.candidates(&child).map_or(rating, |replies| {
                -self.score(&child, &replies, plies - 1, (-beta, -alpha.max(best)))
            }))
        };
        let mut best = -Score::INFINITY;
        for candidate in moves {
            if best < beta && candidate.1 + GAP >= moves[0].1 {
                best = deeper(best, candidate);
            }
        }
        if best.is_loss() {
            for defence in &self.rate(position, usize::MAX)[1..] {
                if best.is_loss() {
                    best = deeper(best, defence);
                }
            }
        }
        best
    }
}

/// Plays one game. Each position in it is an example, and so is each candidate that was not played.
pub fn play(network: &Network, plies: u8, random: &mut Random) -> Vec<Example> {
    with_cpu!(CodePath::chosen(), |cpu| play_as(Player { cpu, network, plies }, random))
}

fn play_as(player: Player<impl Cpu>, random: &mut Random) -> Vec<Example> {
    let mut examples = Vec::new();
    let opening = random.below(OPENING_LIMIT) * random.below(2);
    let mut position = random.position(opening as u8);
    // The positions of the game, each with whether its best move was played.
    let mut line: Vec<(Example, bool)> = Vec::new();
    let mut known_moves = None;
    while player.is_open(&position) {
        let board = position.board();
        if random.fraction() < exploration(position.stone_count()) {
            let spread = 2 << random.below(7);
            let moves = player.rate(&position, spread);
            line.push((Example { board, target: expected_score(moves[0].1) }, false));
            (position, known_moves) = (position.after(moves[random.below(moves.len())].0), None);
            continue;
        }
        let mut candidates: Vec<(Score, Position, Option<Candidates>)> = Vec::new();
        for (mv, score) in known_moves.take().unwrap_or_else(|| player.rate(&position, CANDIDATES))
        {
            let child = position.after(mv);
            let replies = player.candidates(&child);
            let score = replies.as_ref().map_or(score, |replies| {
                -player.score(
                    &child,
                    replies,
                    player.plies - 1,
                    (-Score::INFINITY, Score::INFINITY),
                )
            });
            candidates.push((score, child, replies));
        }
        candidates.sort_by_key(|&(score, ..)| -score);
        for (score, child, _) in candidates.drain(1..).filter(|(.., replies)| replies.is_some()) {
            examples.push(Example { board: child.board(), target: expected_score(-score) });
        }
        let score;
        (score, position, known_moves) = candidates.remove(0);
        line.push((Example { board, target: expected_score(score) }, true));
    }
    let mut later: Option<f32> = None;
    for (mut example, played_best) in line.into_iter().rev() {
        if let Some(later) = later.filter(|_| played_best) {
            example.target += HINDSIGHT * (1.0 - later - example.target);
        }
        later = Some(example.target);
        examples.push(example);
    }
    examples
}
