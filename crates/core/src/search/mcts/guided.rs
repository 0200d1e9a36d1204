//! The search of AlphaZero: a network gives each new node its priors, and a value in place of a
//! random game.
//!
//! A network is much faster on many positions at once, so several rounds walk down before any of
//! them is finished. Until then each counts as a lost game, a *virtual loss*, which sends the next
//! round another way.

use std::sync::Arc;

use anyhow::Result;

use super::forest::{MOST_ROUNDS, Playouts};
use crate::game::{Move, Position, Twist, Value, Verdict};
use crate::limits::Budget;
use crate::random::Random;
use crate::search::counters::Counters;
use crate::search::lookahead::{final_verdict, obvious_verdict};
use crate::simd::{Node, Portable};

/// A tree with this many moves stops growing, and the rounds go on from its leaves.
const MOST_EDGES: usize = 1 << 23;
/// The shape of the noise. AlphaZero's rule of thumb is ten over the number of moves.
const NOISE_ALPHA: f64 = 0.05;

/// What a network thinks of a position.
pub struct Prediction {
    /// By action, and not below zero. Only the ratios between those of legal moves matter.
    pub priors: [f32; Move::ACTIONS],
    /// For the side to move, from −1 for a loss to 1 for a win.
    pub value: f32,
}

/// A network.
pub trait Predictor: Send + Sync {
    /// One prediction for each of these unfinished positions.
    fn predict(&self, positions: &[Position]) -> Result<Vec<Prediction>>;
}

#[derive(Clone)]
pub(crate) struct GuidedConfig {
    pub network: Arc<dyn Predictor>,
    pub exploration: f32,
    pub solves: bool,
    /// The most positions in one call of the network.
    pub batch: usize,
    /// The share of the root's priors that is random.
    pub noise: f32,
}

impl GuidedConfig {
    pub const MOST_BYTES: usize = MOST_EDGES * size_of::<Edge>();
}

/// A move, with the results of the rounds through it for the side that makes it.
struct Edge {
    mv: Move,
    prior: f32,
    /// These include the rounds that wait for the network.
    visits: u32,
    /// A round adds from 0 for a loss to 1 for a win.
    points: f64,
    target: Target,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Unseen,
    Waiting,
    Branch(u32),
    Proved(Verdict),
}

impl Edge {
    fn proof(&self) -> Option<Verdict> {
        if let Target::Proved(verdict) = self.target { Some(verdict) } else { None }
    }
}

/// A position that the network has seen.
struct Branch {
    edges: Vec<Edge>,
    /// The finished rounds through it, the network's own value included, and the mover's points.
    rounds: u32,
    points: f64,
}

impl Branch {
    fn new(position: &Position, prediction: &Prediction, random: &mut Random) -> Branch {
        let edge = |mv: Move| {
            // A placement that wins stands for all eight of its actions.
            let actions = if mv.twist.is_some() { 1 } else { Twist::ALL.len() };
            let priors = &prediction.priors[mv.action()..][..actions];
            Edge { mv, prior: priors.iter().sum(), visits: 0, points: 0.0, target: Target::Unseen }
        };
        let mut edges = Vec::from_iter(position.legal_moves().into_iter().map(edge));
        let (total, count) = (edges.iter().map(|edge| edge.prior).sum::<f32>(), edges.len());
        for edge in &mut edges {
            edge.prior = if total.is_normal() { edge.prior / total } else { 1.0 / count as f32 };
        }
        // Of equal moves, no one is always tried first.
        edges.rotate_left(random.below(count));
        Branch { edges, rounds: 1, points: points_of(prediction) }
    }

    /// Mixes Dirichlet noise into the priors, so that self-play also tries moves that they neglect.
    fn add_noise(&mut self, share: f32, random: &mut Random) {
        let draws = Vec::from_iter(self.edges.iter().map(|_| gamma(NOISE_ALPHA, random)));
        let total: f64 = draws.iter().sum();
        for (edge, draw) in self.edges.iter_mut().zip(draws) {
            edge.prior = (1.0 - share) * edge.prior + share * (draw / total) as f32;
        }
    }

    /// The move with the highest PUCT bound. One that is untried is taken to be as good as the mean.
    fn select(&self, config: &GuidedConfig) -> usize {
        let reach = config.exploration * (self.rounds as f32).sqrt();
        let untried = (self.points / f64::from(self.rounds)) as f32;
        let mut best = (f32::NEG_INFINITY, 0);
        for (index, edge) in self.edges.iter().enumerate() {
            let bound = match edge.visits as f32 {
                0.0 => untried + reach * edge.prior,
                _ if config.solves && edge.proof() == Some(Verdict::Loss) => continue,
                visits => edge.points as f32 / visits + reach * edge.prior / (1.0 + visits),
            };
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }

    /// One winning move is enough. Anything less needs every move proved.
    fn proof(&self) -> Option<Verdict> {
        let best = self.edges.iter().filter_map(Edge::proof).max()?;
        let is_settled =
            best == Verdict::Win || self.edges.iter().all(|edge| edge.proof().is_some());
        is_settled.then_some(best)
    }

    /// A proved win is best and a proved loss worst, and then the more visits the better.
    fn best(&self) -> &Edge {
        let rank = |edge: &Edge| (edge.proof().unwrap_or(Verdict::Tie), edge.visits);
        let best = self.edges.iter().max_by(|a, b| {
            rank(a)
                .cmp(&rank(b))
                .then(a.points.total_cmp(&b.points))
                .then(a.prior.total_cmp(&b.prior))
        });
        best.expect("an unfinished position has a move")
    }
}

fn points_of(prediction: &Prediction) -> f64 {
    f64::midpoint(prediction.value.into(), 1.0)
}

/// A draw from the gamma distribution with a shape below 1, by Jöhnk's method.
fn gamma(shape: f64, random: &mut Random) -> f64 {
    let mut uniform = || f64::from(random.fraction()) + 1e-8;
    loop {
        let (x, y) = (libm::pow(uniform(), 1.0 / shape), libm::pow(uniform(), 1.0 / (1.0 - shape)));
        if x + y <= 1.0 {
            return -libm::log(uniform()) * x / (x + y);
        }
    }
}

/// The branches of a round from the root, each with the edge that it took.
type Path = Vec<(usize, usize)>;

struct Search<'a> {
    config: &'a GuidedConfig,
    root: &'a Position,
    /// The root is the first.
    branches: Vec<Branch>,
    edge_count: usize,
    random: Random,
    depth: usize,
    rounds: u64,
    network_calls: u64,
    is_proved: bool,
}

/// Searches an unfinished position. A budget's nodes are rounds.
pub(crate) fn guided_mcts(
    config: &GuidedConfig,
    position: &Position,
    budget: &Budget,
    seed: u64,
) -> Result<Playouts> {
    if let Some(mv) = config.solves.then(|| position.winning_move()).flatten() {
        return Ok(Playouts::of_winning_move(mv));
    }
    let mut random = Random::for_position(seed, position);
    let mut root = Branch::new(position, &config.network.predict(&[*position])?[0], &mut random);
    if config.noise > 0.0 {
        root.add_noise(config.noise, &mut random);
    }
    let mut search = Search {
        config,
        root: position,
        edge_count: root.edges.len(),
        branches: vec![root],
        random,
        depth: 0,
        rounds: 0,
        network_calls: 1,
        is_proved: false,
    };
    let most_rounds = budget.nodes_left(0).unwrap_or(MOST_ROUNDS).clamp(1, MOST_ROUNDS);
    let is_done = |search: &Search| {
        search.rounds >= most_rounds
            || search.is_proved
            || (search.rounds > 0 && budget.is_out_of_time())
    };
    while !is_done(&search) {
        let mut waiting = Vec::new();
        while waiting.len() < config.batch && !is_done(&search) && search.descend(&mut waiting) {}
        search.evaluate(waiting)?;
    }
    Ok(search.conclude())
}

impl Search<'_> {
    fn edge(&mut self, (branch, edge): (usize, usize)) -> &mut Edge {
        &mut self.branches[branch].edges[edge]
    }

    /// Begins a round, and either finishes it or leaves it waiting for the network. Returns false,
    /// and changes nothing, if it comes to a position that is waiting already.
    fn descend(&mut self, waiting: &mut Vec<(Path, Position)>) -> bool {
        let (mut path, mut position, mut branch) = (Path::new(), *self.root, 0);
        let last = loop {
            let step = (branch, self.branches[branch].select(self.config));
            path.push(step);
            position = position.after(self.edge(step).mv);
            match self.edge(step).target {
                Target::Branch(next) => branch = next as usize,
                Target::Waiting => return false,
                Target::Unseen | Target::Proved(_) => break step,
            }
        };
        path.iter().for_each(|&step| self.edge(step).visits += 1);
        (self.rounds, self.depth) = (self.rounds + 1, self.depth.max(path.len()));
        let node = Node::new(Portable, position.board());
        let for_opponent = match self.config.solves {
            true => obvious_verdict(Portable, &node),
            false => final_verdict(Portable, &node),
        };
        if let Some(verdict) = self.edge(last).proof().or(for_opponent.map(|verdict| -verdict)) {
            self.prove(&path, verdict);
            self.back_up(&path, verdict.share().into());
        } else {
            self.edge(last).target = Target::Waiting;
            waiting.push((path, position));
        }
        true
    }

    /// Records the result of the last move of a path, and for the solver all that follows from it.
    fn prove(&mut self, path: &Path, mut verdict: Verdict) {
        for &step in path.iter().rev() {
            self.edge(step).target = Target::Proved(verdict);
            match self.config.solves.then(|| self.branches[step.0].proof()).flatten() {
                Some(for_mover) => verdict = -for_mover,
                None => return,
            }
        }
        self.is_proved = true;
    }

    fn evaluate(&mut self, waiting: Vec<(Path, Position)>) -> Result<()> {
        if waiting.is_empty() {
            return Ok(());
        }
        let positions = Vec::from_iter(waiting.iter().map(|&(_, position)| position));
        let predictions = self.config.network.predict(&positions)?;
        self.network_calls += 1;
        for ((path, position), prediction) in waiting.iter().zip(&predictions) {
            let mut target = Target::Unseen;
            if self.edge_count < MOST_EDGES {
                let branch = Branch::new(position, prediction, &mut self.random);
                target = Target::Branch(self.branches.len() as u32);
                self.edge_count += branch.edges.len();
                self.branches.push(branch);
            }
            self.edge(path[path.len() - 1]).target = target;
            self.back_up(path, 1.0 - points_of(prediction));
        }
        Ok(())
    }

    /// Finishes a round that gave these points to the side that made its last move.
    fn back_up(&mut self, path: &Path, mut points: f64) {
        for &step in path.iter().rev() {
            self.edge(step).points += points;
            let branch = &mut self.branches[step.0];
            (branch.rounds, branch.points) = (branch.rounds + 1, branch.points + points);
            points = 1.0 - points;
        }
    }

    fn conclude(&self) -> Playouts {
        let (root, best) = (&self.branches[0], self.branches[0].best());
        let reply = |edge: &&Edge| match edge.target {
            Target::Branch(next) => {
                Some(self.branches[next as usize].best()).filter(|reply| reply.visits > 0)
            }
            _ => None,
        };
        let mean = match best.visits {
            0 => root.points / f64::from(root.rounds),
            visits => best.points / f64::from(visits),
        };
        let estimate = Value::Estimate((2000.0 * mean - 1000.0).round() as i32);
        let tried = root.edges.iter().filter(|edge| edge.visits > 0);
        Playouts {
            line: std::iter::successors(Some(best), reply).map(|edge| edge.mv).collect(),
            value: root.proof().filter(|_| self.is_proved).map_or(estimate, Value::Proved),
            depth: self.depth as u8,
            visits: tried.map(|edge| (edge.mv, edge.visits)).collect(),
            counters: Counters {
                nodes_visited: self.rounds,
                leaves: self.rounds,
                nodes_expanded: self.branches.len() as u64,
                technique_counts: vec![("network_calls".to_owned(), self.network_calls)],
                ..Counters::default()
            },
        }
    }
}
