//! The search of `best`: principal-variation search that trusts the network about which moves
//! deserve depth. It is not exact, so only [`crate::solve`] may call anything proved.

pub(super) mod parallel;

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::game::{Board, Cell, Move, Position, Score, Symmetry, Twist};
use crate::heuristic::Network;
use crate::search::action::{Action, Best, Window};
use crate::search::counters::{Counters, Meter};
use crate::search::table::{TableEntry, TranspositionTable};
use crate::simd::{Cpu, Node};
use crate::support::limits::Budget;

const MOST_MOVES: usize = 8 * Cell::COUNT;

/// With `d` plies left, a node tries `WIDTH.0 + d × WIDTH.1` moves at most.
const WIDTH: (usize, usize) = (4, 3);
/// It passes over moves that are rated this far below its best, by the same formula.
const RATING_GAP: (i32, i32) = (90, 50);
/// A node whose own rating is this far outside a null window is not searched.
const CLEAR_MARGIN: i32 = 200;
/// With more stones, a search next to never meets two images of one position.
const MOST_STONES_FOR_SYMMETRY: u8 = 10;
const MOST_REMEMBERED: usize = 64;

/// A move with what it is thought to be worth, packed so that the larger number is the better move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rated(i32);

impl Rated {
    #[inline(always)]
    fn new(score: Score, action: Action) -> Rated {
        Rated(score.points() << 10 | i32::from(action.code()))
    }

    #[inline(always)]
    fn best(self) -> Best {
        Best { score: Score::new(self.0 >> 10), action: Action::from_code(self.0 as u16) }
    }
}

pub(crate) struct Selective<'a, C> {
    cpu: C,
    network: &'a Network,
    table: Option<&'a TranspositionTable>,
    meter: Meter,
    root_stones: u8,
    /// By stone count, the move that last caused a cutoff.
    killers: [Action; Cell::COUNT + 1],
}

impl<'a, C: Cpu> Selective<'a, C> {
    pub fn new(
        cpu: C,
        network: &'a Network,
        table: Option<&'a TranspositionTable>,
        budget: Budget,
    ) -> Self {
        Selective {
            cpu,
            network,
            table,
            meter: Meter::new(budget),
            root_stones: 0,
            killers: [Action::NONE; Cell::COUNT + 1],
        }
    }

    fn visit_root(&mut self, root: &Node, depth: u8) {
        self.root_stones = root.stones;
        self.meter.begin_depth(depth);
        self.meter.visited(0);
    }

    #[inline(always)]
    fn scored_children(&mut self, node: &Node, children: usize) {
        self.meter.expanded(node.stones - self.root_stones, children);
        self.meter.scored(children);
    }

    #[inline(always)]
    fn leaf(&mut self, score: Score) -> Score {
        self.meter.scored(1);
        score
    }

    /// The first move, and after it the best moves that the table remembers, `depth` in all at most.
    pub fn line(&self, position: &Position, first: Move, depth: u8) -> Vec<Move> {
        let (mut line, mut position) = (vec![first], position.after(first));
        while line.len() < depth.into() && position.outcome().is_none() {
            let (key, symmetry) = table_key(position.board());
            let remembered = self.table.and_then(|table| table.probe(key));
            let remembered = remembered
                .and_then(|entry| entry.best.action.mirrored(symmetry.inverse()).to_move());
            let next = position.winning_move().or(remembered);
            let Some(next) = next.and_then(|mv| position.legalize(mv).ok()) else { break };
            line.push(next);
            position = position.after(next);
        }
        line
    }

    pub fn into_counters(self) -> Counters {
        self.meter.finish()
    }

    pub fn is_stopped(&self) -> bool {
        self.meter.is_stopped()
    }

    /// The best `most` moves of a board whose mover cannot win at once, with their scores one ply
    /// deep, best first. Most repeats of a board are left out.
    pub fn rate_best(&mut self, board: Board, most: usize) -> Vec<(Move, Score)> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let node = Node::new(cpu, board);
                let mut moves = [Rated(0); MOST_MOVES];
                let count = self.rate(&node, &Twist::ALL, &mut moves);
                self.visit_root(&node, 1);
                self.scored_children(&node, count);
                let (mut sound, mut losing) = (Vec::with_capacity(most.min(count)), Vec::new());
                let mut last_board = board;
                for _ in 0..count {
                    let Best { score: promise, action } = take_best(&mut moves[..count]).best();
                    let child = self.child(&node, action);
                    if std::mem::replace(&mut last_board, child.board) == child.board {
                        continue;
                    }
                    let score = self.confirm(&child, promise);
                    if score < promise { &mut losing } else { &mut sound }
                        .extend(action.to_move().map(|mv| (mv, score)));
                    if sound.len() == most {
                        break;
                    }
                }
                sound.extend(losing.into_iter().take(most - sound.len()));
                sound
            },
        )
    }

    /// The given moves, none of which wins at once, with their scores one ply deep, best first. Of
    /// moves that lead to images of one board, the first is kept.
    pub fn rate_moves(&mut self, board: Board, moves: &[Move]) -> Vec<(Move, Score)> {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let node = Node::new(cpu, board);
                let (mut rated, mut seen) =
                    (Vec::with_capacity(moves.len()), HashSet::with_capacity(moves.len()));
                for &mv in moves {
                    let child = self.child(&node, Action::from(mv));
                    if seen.insert(child.board.canonical_key().0) {
                        let quiet = || self.network.quiet_score(cpu, child.board, child.stones);
                        rated.push((
                            mv,
                            self.confirm(&child, -child.final_score(cpu).unwrap_or_else(quiet)),
                        ));
                    }
                }
                self.visit_root(&node, 1);
                self.scored_children(&node, rated.len());
                rated.sort_by_key(|&(_, score)| Reverse(score));
                rated
            },
        )
    }

    /// Searches the moves, which are in order of promise, and brings each new best one to the front
    /// with its score. When the budget runs out, the front one is still the best known.
    pub fn search_root(&mut self, board: Board, moves: &mut [(Move, Score)], depth: u8) {
        let cpu = self.cpu;
        cpu.enter(
            #[inline(always)]
            || {
                let node = Node::new(cpu, board);
                let mut window = Window::FULL;
                self.visit_root(&node, depth);
                for index in 0..moves.len() {
                    let child = self.child(&node, Action::from(moves[index].0));
                    let reduction = reduction(depth, index);
                    let score = self.try_move(&child, depth, reduction, window, index == 0);
                    if self.is_stopped() {
                        // If the moves so far all lose, one that has not been searched is the best hope.
                        let unrefuted =
                            moves[index..].iter().position(|(_, score)| !score.is_loss());
                        if let Some(offset) = unrefuted.filter(|_| moves[0].1.is_loss()) {
                            moves.swap(0, index + offset);
                        }
                        return;
                    }
                    if score > window.alpha {
                        moves[index].1 = score;
                        window.alpha = score;
                        moves[..=index].rotate_right(1);
                    }
                }
                self.meter.expanded(0, moves.len());
            },
        );
    }

    /// The score of the move that leads to `child`: by a reduced null-window search if that shows
    /// it to be no better than alpha, and otherwise in full.
    #[inline(always)]
    fn try_move(
        &mut self,
        child: &Node,
        depth: u8,
        reduction: u8,
        window: Window,
        is_first: bool,
    ) -> Score {
        if let Some(score) = child.final_score(self.cpu) {
            return self.leaf(-score);
        }
        if child.wins_in_one(self.cpu) {
            return self.leaf(-Score::win_at(child.stones + 1));
        }
        let mut search = |depth: u8, window: Window| {
            self.cpu.enter(
                #[inline(always)]
                || -self.search(child, depth, -window),
            )
        };
        if is_first {
            return search(depth - 1, window);
        }
        let reduced = (depth - 1).saturating_sub(reduction).max(1).min(depth - 1);
        let mut score = search(reduced, Window::null(window.alpha));
        if score > window.alpha && reduced < depth - 1 {
            score = search(depth - 1, Window::null(window.alpha));
        }
        if score > window.alpha && score < window.beta {
            score = search(depth - 1, window);
        }
        score
    }

    /// The score of an unfinished node whose mover cannot win at once.
    #[inline(always)]
    fn search(&mut self, node: &Node, depth: u8, start: Window) -> Score {
        if depth == 0 {
            return self.leaf(self.network.quiet_score(self.cpu, node.board, node.stones));
        }
        if self.meter.runs_out() {
            return Score::TIE;
        }
        let is_null = start.alpha + 1 == start.beta;
        if is_null && !start.beta.is_decisive() {
            let standing = self.network.quiet_score(self.cpu, node.board, node.stones);
            if standing - CLEAR_MARGIN >= start.beta || standing + CLEAR_MARGIN <= start.alpha {
                return self.leaf(standing);
            }
        }
        let (key, symmetry) = table_key(node.board);
        let mut hint = Action::NONE;
        if let Some(record) = self.table.and_then(|table| self.meter.probe(table, key)) {
            if record.depth >= depth && record.settles(start) {
                self.meter.answered_by_table();
                return record.best.score;
            }
            hint = record.best.action.mirrored(symmetry.inverse());
        }
        let best = if depth == 1 {
            self.last_ply(node, start)
        } else {
            self.expand(node, depth, start, hint)
        };
        if self.is_stopped() {
            return Score::TIE;
        }
        if best.score >= start.beta {
            self.killers[usize::from(node.stones)] = best.action;
        }
        if let Some(table) = self.table {
            table.store(
                key,
                TableEntry::new(
                    Best { action: best.action.mirrored(symmetry), ..best },
                    depth,
                    start,
                ),
            );
        }
        best.score
    }

    #[inline(always)]
    fn expand(&mut self, node: &Node, depth: u8, mut window: Window, hint: Action) -> Best {
        let mut best = Best::NONE;
        let mut searched = [Board::default(); MOST_REMEMBERED];
        let mut tried = 0;
        if hint != Action::NONE {
            let child = self.child(node, hint);
            best = Best { score: self.try_move(&child, depth, 0, window, true), action: hint };
            window.raise(best.score);
            (searched[0], tried) = (child.board, 1);
        }
        if !window.is_closed() {
            let mut moves = [Rated(0); MOST_MOVES];
            let count = self.rate(node, &Twist::ALL, &mut moves);
            self.meter.ordered(count);
            let mut top = None;
            let width = WIDTH.0 + WIDTH.1 * usize::from(depth);
            let gap = RATING_GAP.0 + RATING_GAP.1 * i32::from(depth);
            for _ in 0..count {
                let Best { score: promise, action } = take_best(&mut moves[..count]).best();
                let child = self.child(node, action);
                if searched[..tried.min(MOST_REMEMBERED)].contains(&child.board) {
                    continue;
                }
                if self.confirm(&child, promise) < promise {
                    best.consider(Best { score: -Score::win_at(child.stones + 1), action });
                    continue;
                }
                // A loss is only believed once every move has been seen to lose.
                let is_losing = best.score.is_loss();
                let top = *top.get_or_insert(promise);
                if !is_losing && (tried >= width || promise + gap < top) {
                    break;
                }
                let score =
                    self.try_move(&child, depth, reduction(depth, tried), window, tried == 0);
                searched[tried % MOST_REMEMBERED] = child.board;
                tried += 1;
                best.consider(Best { score, action });
                window.raise(score);
                if window.is_closed() || self.is_stopped() {
                    break;
                }
            }
        }
        self.meter.expanded(node.stones - self.root_stones, tried);
        best
    }

    /// Scores the children a twist at a time, beginning with the twist that last cut off.
    #[inline(always)]
    fn last_ply(&mut self, node: &Node, window: Window) -> Best {
        let first = self.killers[usize::from(node.stones)].twist().map_or(0, Twist::index);
        let (mut best, mut children) = (Best::NONE, 0);
        let mut moves = [Rated(0); Cell::COUNT];
        for step in 0..8 {
            let count = self.rate(node, &[Twist::ALL[(first + step) % 8]], &mut moves);
            children += count;
            for _ in 0..count {
                let Best { score, action } = take_best(&mut moves[..count]).best();
                if score <= best.score {
                    break;
                }
                best.consider(Best {
                    score: self.confirm(&self.child(node, action), score),
                    action,
                });
            }
            if best.score >= window.beta {
                break;
            }
        }
        self.scored_children(node, children);
        best
    }

    /// Rates the moves with these twists by the network, and returns their number.
    #[inline(always)]
    fn rate(&self, node: &Node, twists: &[Twist], moves: &mut [Rated]) -> usize {
        let cpu = self.cpu;
        let mut count = 0;
        for &twist in twists {
            // Twisting first and placing where the stone would land gives the same children.
            let turned = node.turned(cpu, twist);
            let may_end =
                turned.opponent_has_five(cpu) || usize::from(node.stones) + 1 == Cell::COUNT;
            self.network.score_placements(
                cpu,
                turned.board,
                #[inline(always)]
                |cell, score| {
                    let ending = if may_end {
                        turned.placed(cpu, cell).passed().final_score(cpu)
                    } else {
                        None
                    };
                    moves[count] = Rated::new(
                        -ending.unwrap_or(score),
                        Action::ply(twist.inverse().carry(cell), twist),
                    );
                    count += 1;
                },
            );
        }
        count
    }

    /// A move's score from [`Self::rate`], unless the reply wins. Most moves never need this check.
    #[inline(always)]
    fn confirm(&self, child: &Node, score: Score) -> Score {
        let loses = child.final_score(self.cpu).is_none() && child.wins_in_one(self.cpu);
        if loses { -Score::win_at(child.stones + 1) } else { score }
    }

    #[inline(always)]
    fn child(&self, node: &Node, action: Action) -> Node {
        action.apply(self.cpu, node)
    }
}

#[inline(always)]
fn table_key(board: Board) -> (u64, Symmetry) {
    match board.stone_count() {
        ..=MOST_STONES_FOR_SYMMETRY => board.canonical_key(),
        _ => (board.key(), Symmetry::IDENTITY),
    }
}

/// How many plies less a late move is searched at first.
#[inline(always)]
fn reduction(depth: u8, moves_before: usize) -> u8 {
    let lateness = libm::logf(depth.into()) * libm::logf(1.0 + moves_before as f32);
    (0.3 + 0.6 * lateness) as u8
}

/// Returns the best move and leaves the worst possible rating in its place.
#[inline(always)]
fn take_best(moves: &mut [Rated]) -> Rated {
    let best = moves.iter().fold(i32::MIN, |best, rated| best.max(rated.0));
    moves.iter_mut().for_each(|rated| rated.0 = if rated.0 == best { i32::MIN } else { rated.0 });
    Rated(best)
}
