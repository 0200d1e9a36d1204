//! Can the mover reach a `target` score? That is alpha-beta with a null window, and the idea of
//! `technique/undo.rs` at every node: a placement is first answered by a stone
//! of the opponent's with no twist on either side, which refutes all its eight moves at once.

use crate::game::{Cell, Score, Stones, Symmetry, Twist};
use crate::heuristic::{ByteLines, Evaluate};
use crate::search::action::{Action, Best, Window};
use crate::search::busy::BusyNodes;
use crate::search::counters::{Counters, Meter};
use crate::search::table::{TableEntry, TranspositionTable};
use crate::search::visit::{Depth, Ply};
use crate::simd::{Cpu, Node};

/// The undoing replies that are tried on a placement before its twists are searched.
const REPLIES: usize = 12;
/// What the reply that refuted last is worth beyond its gain, in units of the heuristic.
const KILLER_BONUS: i32 = 2;
/// Threads split the placements of a node with this much depth left.
const LEAST_SHARED_DEPTH: Depth = 5;
/// Mirror images only meet this close to the root.
const LAST_MIRRORED_PLY: Ply = 2;

pub(super) struct ThresholdSearch<'a, C> {
    pub cpu: C,
    pub lines: ByteLines,
    pub meter: Meter,
    table: &'a TranspositionTable,
    busy: Option<&'a BusyNodes>,
    root_stones: u8,
    /// By depth, the reply that last refuted a placement.
    killers: [Cell; Cell::COUNT + 1],
    /// The twist that last reached its target on the last ply, and the last best reply there.
    pub last_twist: usize,
    pub last_reply: (Twist, Cell),
    /// The placements that undoing has failed to refute, and those that it has refuted.
    undone: [u64; 2],
}

impl<'a, C: Cpu> ThresholdSearch<'a, C> {
    pub fn new(
        cpu: C,
        lines: ByteLines,
        table: &'a TranspositionTable,
        busy: Option<&'a BusyNodes>,
        meter: Meter,
        root_stones: u8,
    ) -> Self {
        let corner = Cell::from_index(0);
        let (killers, last_reply) = ([corner; Cell::COUNT + 1], (Twist::ALL[0], corner));
        ThresholdSearch {
            cpu,
            lines,
            meter,
            table,
            busy,
            root_stones,
            killers,
            last_twist: 0,
            last_reply,
            undone: [0; 2],
        }
    }

    pub fn finish(mut self) -> Counters {
        self.meter.tally("undo_try", self.undone[0] + self.undone[1]);
        self.meter.tally("undo_refuted", self.undone[1]);
        self.meter.finish()
    }

    #[inline(always)]
    pub fn ply(&self, node: &Node) -> Ply {
        node.stones - self.root_stones
    }

    /// A move of an unfinished position that reaches the target.
    pub fn move_that_reaches(
        &mut self,
        node: &Node,
        depth: Depth,
        target: Score,
    ) -> Option<Action> {
        self.meter.visited(self.ply(node));
        if depth <= 2
            || is_beyond_kernels(node, depth, target)
            || self.answer_at_once(node, target).is_some()
        {
            return self.try_every_move(node, depth, target);
        }
        self.deep_node(node, depth, target)
    }

    /// Once the meter has stopped, the answer means nothing.
    #[inline(always)]
    fn reaches(&mut self, node: &Node, depth: Depth, target: Score) -> bool {
        self.meter.visited(self.ply(node));
        let known = match node.final_score(self.cpu) {
            Some(score) => Some(score >= target),
            None if depth == 0 => Some(self.lines.evaluate(self.cpu, node) >= target),
            None if self.meter.runs_out() => Some(false),
            None if depth == 1 => None,
            None => self.answer_at_once(node, target),
        };
        if let Some(answer) = known {
            self.meter.scored(1);
            return answer;
        }
        match depth {
            _ if is_beyond_kernels(node, depth, target) => {
                self.try_every_move(node, depth, target).is_some()
            }
            1 => self.cpu.enter_with(
                self,
                #[inline(always)]
                |search| search.last_ply(node, target),
            ),
            2 => self.cpu.enter_with(
                self,
                #[inline(always)]
                |search| search.last_two_plies(node, target),
            ),
            _ => self.deep_node(node, depth, target).is_some(),
        }
    }

    /// The answer, if a move that ends the game reaches the target, or nothing ever can.
    #[inline(always)]
    pub fn answer_at_once(&self, node: &Node, target: Score) -> Option<bool> {
        let cpu = self.cpu;
        if target > Score::win_at(node.stones + 1) {
            return Some(false);
        }
        let mut is_reached = node.mover_has_four(cpu);
        for twist in Twist::ALL {
            let turned = node.turned(cpu, twist);
            is_reached |= turned.mover_has_four(cpu)
                && (target <= Score::TIE || !turned.opponent_has_five(cpu));
        }
        is_reached.then_some(true)
    }

    /// Plain alpha-beta for one level, with the moves that end the game first.
    #[inline(always)]
    fn try_every_move(&mut self, node: &Node, depth: Depth, target: Score) -> Option<Action> {
        self.cpu.enter_with(
            self,
            #[inline(always)]
            |search| {
                search.meter.expanded(search.ply(node), 0);
                let (cpu, mut children) = (search.cpu, Vec::new());
                for cell in node.board.empty().cells() {
                    let placed = node.placed(cpu, cell);
                    if placed.mover_has_five(cpu) {
                        children.push((Action::place(cell), placed.passed()));
                    } else {
                        for twist in Twist::ALL {
                            children.push((Action::ply(cell, twist), placed.twisted(cpu, twist)));
                        }
                    }
                }
                for ends_the_game in [true, false] {
                    for (action, child) in &children {
                        if child.final_score(cpu).is_some() == ends_the_game
                            && !search.reaches(child, depth - 1, -target + 1)
                        {
                            return Some(*action);
                        }
                    }
                }
                None
            },
        )
    }

    /// A node with three or more plies left, in which no move ends the game well enough.
    #[inline(always)]
    fn deep_node(&mut self, node: &Node, depth: Depth, target: Score) -> Option<Action> {
        self.cpu.enter_with(
            self,
            #[inline(always)]
            |search| {
                let (key, symmetry) = match search.ply(node) <= LAST_MIRRORED_PLY {
                    true => node.board.canonical_key(),
                    false => (node.board.key(), Symmetry::IDENTITY),
                };
                let (window, mut first) = (Window::null(target - 1), Action::NONE);
                if let Some(entry) = search.meter.probe(search.table, key) {
                    first = entry.best.action;
                    if symmetry != Symmetry::IDENTITY {
                        first = first.mirrored(symmetry.inverse());
                    }
                    let is_reached = entry.best.score >= target;
                    // `pvs` may have left a bound here that has no move.
                    if entry.depth == depth
                        && entry.settles(window)
                        && !(is_reached && first == Action::NONE)
                    {
                        search.meter.answered_by_table();
                        return is_reached.then_some(first);
                    }
                }
                search.meter.expanded(search.ply(node), 0);
                let found = search.search_moves(node, depth, target, first);
                if !search.meter.is_stopped() {
                    let score = if found.is_some() { target } else { target - 1 };
                    let mut action = found.unwrap_or(first);
                    if symmetry != Symmetry::IDENTITY {
                        action = action.mirrored(symmetry);
                    }
                    search.table.store(key, TableEntry::new(Best { score, action }, depth, window));
                }
                found
            },
        )
    }

    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node,
        depth: Depth,
        target: Score,
        mut first: Action,
    ) -> Option<Action> {
        let cpu = self.cpu;
        if first == Action::NONE {
            let (_, twist, landing) = self.best_last_move(node);
            first = Action::ply(twist.inverse().carry(landing), twist);
        }
        if self.is_good(&first.apply(cpu, node), depth, target, 0) {
            return Some(first);
        }
        let mut busy = self.busy.filter(|_| depth >= LEAST_SHARED_DEPTH);
        let (mut cells, mut postponed) = (node.board.empty(), Stones::NONE);
        while !self.meter.is_stopped() {
            if cells == Stones::NONE {
                if postponed == Stones::NONE {
                    break;
                }
                (cells, postponed, busy) = (postponed, Stones::NONE, None);
            }
            let cell = self.lines.best_gain(cpu, node, cells).1;
            cells = cells.without(cell);
            let placed = node.placed(cpu, cell);
            if let Some(busy) = busy {
                if busy.is_marked(&placed, depth) {
                    postponed = postponed.with(cell);
                    continue;
                }
                busy.mark(&placed, depth);
            }
            let mut found = None;
            if !self.is_refuted_by_undoing(&placed.passed(), depth, target) {
                found = self.search_twists(&placed, cell, depth, target, first);
            }
            if let Some(busy) = busy {
                busy.unmark(&placed, depth);
            }
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Whether the move to this child reaches the target of its parent, which has `depth` left.
    #[inline(always)]
    fn is_good(&mut self, child: &Node, depth: Depth, target: Score, tried: usize) -> bool {
        let is_good = !self.reaches(child, depth - 1, -target + 1);
        if is_good {
            self.meter.cut_off_after(tried + 1);
        }
        is_good
    }

    /// `node` has the mover's new stone, no twist, and the opponent to move.
    #[inline(always)]
    fn is_refuted_by_undoing(&mut self, node: &Node, depth: Depth, target: Score) -> bool {
        let (cpu, killer) = (self.cpu, self.killers[usize::from(depth)]);
        self.meter.visited(self.ply(node));
        self.meter.expanded(self.ply(node), 0);
        let mut replies = node.board.empty();
        let killer_gain = match replies.contains(killer) {
            true => {
                self.lines.best_gain(cpu, node, Stones::NONE.with(killer)).0
                    + KILLER_BONUS * self.lines.unit
            }
            false => -1,
        };
        let mut is_refuted = node.mover_has_four(cpu);
        for _ in 0..REPLIES {
            if is_refuted || replies == Stones::NONE {
                break;
            }
            let (gain, best) = self.lines.best_gain(cpu, node, replies);
            let reply = if killer_gain >= gain && replies.contains(killer) { killer } else { best };
            replies = replies.without(reply);
            is_refuted = !self.reaches(&node.placed(cpu, reply).passed(), depth - 2, target);
            if is_refuted {
                self.killers[usize::from(depth)] = reply;
            }
        }
        self.undone[usize::from(is_refuted)] += 1;
        is_refuted
    }

    #[inline(always)]
    fn search_twists(
        &mut self,
        placed: &Node,
        cell: Cell,
        depth: Depth,
        target: Score,
        tried: Action,
    ) -> Option<Action> {
        let mut twists = self.twists_by_promise(placed);
        while let Some(twist) = twists.take() {
            let action = Action::ply(cell, twist);
            if action != tried && self.is_good(&placed.twisted(self.cpu, twist), depth, target, 1) {
                return Some(action);
            }
        }
        None
    }
}

/// The kernels and the undoing replies know nothing of a full board, or of a target so low that a
/// loss within the next two plies reaches it.
#[inline(always)]
fn is_beyond_kernels(node: &Node, depth: Depth, target: Score) -> bool {
    let stones = node.stones + depth.min(2);
    usize::from(stones) >= Cell::COUNT || target <= -Score::win_at(stones)
}
