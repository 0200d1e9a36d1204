//! A student's program, with a switch for each of its habits and faults. It shares no code with
//! the crate: a board is 36 bytes, row by row.

use std::cell::Cell;
use std::io::BufRead;

type Board = [u8; 36];
/// The cell, the block that turns, and whether it turns right.
type Move = (usize, usize, bool);

const EMPTY: u8 = b'.';
const WIN: i32 = 10_000;
const INFINITY: i32 = 100_000;
const CORNERS: [usize; 4] = [0, 3, 18, 21];
const RING: [usize; 8] = [0, 1, 2, 8, 14, 13, 12, 6];

pub struct Student {
    switches: Vec<String>,
    lines: Vec<[usize; 5]>,
    moves: Vec<Move>,
    nodes: Cell<u64>,
    luck: Cell<u64>,
}

fn other(side: u8) -> u8 {
    if side == b'w' { b'b' } else { b'w' }
}

fn block_and_place(cell: usize) -> (usize, usize) {
    (cell / 18 * 2 + cell % 6 / 3, cell / 6 % 3 * 3 + cell % 3)
}

impl Student {
    pub fn new(switches: &str) -> Student {
        let mut student = Student {
            switches: switches.split('+').map(str::to_owned).collect(),
            lines: Vec::new(),
            moves: Vec::new(),
            nodes: Cell::new(0),
            luck: Cell::new(1),
        };
        for (cell, (down, right)) in
            (0..36).flat_map(|c| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| (c, way)))
        {
            let (row, column): (i32, i32) = (cell / 6, cell % 6);
            let is_short_diagonal = down * right != 0 && row != column && row + column != 5;
            let is_left_out = student.is("no-short-diagonals") && is_short_diagonal
                || student.is("no-last-column") && (row, column, right) == (1, 5, 0);
            if row + 4 * down < 6 && (0..6).contains(&(column + 4 * right)) && !is_left_out {
                student
                    .lines
                    .push([0, 1, 2, 3, 4].map(|i| (cell + i * (6 * down + right)) as usize));
            }
        }
        let mut moves = Vec::from_iter((0..288).map(|i| (i / 8, i / 2 % 4, i % 2 == 1)));
        moves.retain(|&(_, _, right)| right || !student.is("only-right"));
        if student.is("blocks") {
            moves.sort_by_key(|&(cell, block, right)| (block_and_place(cell), block, !right));
        } else if student.is("backwards") {
            moves.reverse();
        }
        Student { moves, ..student }
    }

    fn is(&self, switch: &str) -> bool {
        self.switches.iter().any(|known| known == switch)
    }

    fn has_five(&self, board: &Board, side: u8) -> bool {
        self.lines.iter().any(|line| line.iter().all(|&cell| board[cell] == side))
    }

    fn children(&self, board: &Board, side: u8) -> Vec<(Move, Board)> {
        let mut children: Vec<(Move, Board)> = Vec::new();
        for &mv @ (cell, block, right) in self.moves.iter().filter(|mv| board[mv.0] == EMPTY) {
            let mut placed = *board;
            placed[cell] = side;
            if self.has_five(&placed, side) && !self.is("twist-first") {
                if self.is("eight-wins") || children.last().is_none_or(|(last, _)| last.0 != cell) {
                    children.push((mv, placed));
                }
                continue;
            }
            let (mut turned, corner) = (placed, CORNERS[block]);
            let mirrors = self.is("mirrored-block-3") && block == 2;
            for (row, column) in (0..9).map(|i| (i / 3, i % 3)) {
                let (to_row, to_column) = match right != self.is("reversed") {
                    true if mirrors => (column, row),
                    true => (column, 2 - row),
                    false => (2 - column, row),
                };
                let from = if self.is("in-place") && block == 1 { &turned } else { &placed };
                turned[corner + 6 * to_row + to_column] = from[corner + 6 * row + column];
            }
            for i in (0..8).filter(|_| self.is("45-degrees")) {
                turned[corner + RING[(i + if right { 1 } else { 7 }) % 8]] =
                    placed[corner + RING[i]];
            }
            if self.is("merges") && children.iter().any(|(_, earlier)| *earlier == turned) {
                continue;
            }
            children.push((mv, turned));
        }
        children
    }

    /// For `side`, which is to move, if the game is over.
    fn result(&self, board: &Board, side: u8, depth: i32) -> Option<i32> {
        let win = WIN + if self.is("flat-wins") { 0 } else { depth };
        match (self.has_five(board, side), self.has_five(board, other(side))) {
            _ if self.is("full-first") && !board.contains(&EMPTY) => Some(0),
            _ if depth > 0 && self.is("plays-on") && board.contains(&EMPTY) => None,
            (true, true) if self.is("double-wins") => Some(-win),
            (true, true) if self.is("double-loses") => Some(win),
            (true, true) => Some(0),
            (true, false) if self.is("any-five-wins") => Some(-win),
            (true, false) => Some(win),
            (false, true) if self.is("cheap-wins") => Some(self.heuristic(board, side) - 8),
            (false, true) => Some(-win),
            _ => (!board.contains(&EMPTY) && !self.is("never-full")).then_some(0),
        }
    }

    fn heuristic(&self, board: &Board, side: u8) -> i32 {
        let weights =
            if self.is("own-weights") { [0, 1, 3, 9, 40, 0] } else { [0, 2, 4, 8, 16, 0] };
        let worth = |side| {
            let open =
                self.lines.iter().filter(|line| line.iter().all(|&c| board[c] != other(side)));
            open.map(|line| weights[line.iter().filter(|&&c| board[c] == side).count()])
                .sum::<i32>()
        };
        worth(side) - worth(other(side))
    }

    fn search(
        &self,
        board: &Board,
        side: u8,
        ply: i32,
        depth: i32,
        window: [i32; 2],
    ) -> (i32, Option<Move>) {
        let leaf = self.result(board, side, depth).or_else(|| {
            let sign =
                if self.is("leaf-sign") && ply == 2 || self.is("wrong-sign") { -1 } else { 1 };
            (depth <= 0).then(|| sign * self.heuristic(board, side))
        });
        let counts =
            if self.is("leaves") { leaf.is_some() } else { ply > 0 || !self.is("no-root") };
        self.nodes.set(self.nodes.get() + u64::from(counts));
        if let Some(score) = leaf {
            return (score, None);
        }
        let [mut alpha, beta] = window;
        let mut best = (if self.is("resigns") && ply == 0 { -WIN } else { -INFINITY }, None);
        let helps = self.is("no-minimising") && ply % 2 == 1;
        for (index, (mv, child)) in self.children(board, side).into_iter().enumerate() {
            let below = if self.is("unswapped") { [-alpha, -beta] } else { [-beta, -alpha] };
            let sign = if self.is("never-negates") { 1 } else { -1 };
            let score = sign * self.search(&child, other(side), ply + 1, depth - 1, below).0;
            self.luck.set(self.luck.get().wrapping_mul(6364136223846793005).wrapping_add(1));
            let takes_equal =
                self.is("last-of-equals") || self.is("random-ties") && self.luck.get() >> 63 == 1;
            if if helps {
                index == 0 || score < best.0
            } else {
                score > best.0 || score == best.0 && takes_equal
            } {
                best = (score, Some(mv));
            }
            if !self.is("minimax") && (ply > 0 || !self.is("root-window")) {
                alpha = alpha.max(best.0);
            }
            let is_closed = alpha > beta || alpha == beta && !self.is("strict");
            let has_won = self.is("stops-at-a-win") && best.0 >= WIN;
            if is_closed || has_won || self.is("narrow") && ply > 0 && index == 5 {
                break;
            }
        }
        best
    }

    fn answer(&self, rows: &str, side: &str, asked: i32) {
        let board: Board = rows.replace('/', "").into_bytes().try_into().unwrap();
        let is_filled = board.iter().filter(|&&cell| cell == EMPTY).count() as i32 <= asked;
        assert!(!(is_filled && self.is("crashes-when-full")), "no moves are left");
        let side = if self.is("always-white") { b'w' } else { side.as_bytes()[0] };
        let depth = match () {
            _ if self.is("shallow") => (asked - 1).max(1),
            _ if self.is("deep") => asked + 1,
            _ if self.is("fixed-1") => 1,
            _ if self.is("fixed-2") => 2,
            _ if self.is("fixed-3") => 3,
            _ => asked,
        };
        self.nodes.set(if self.is("running-total") { self.nodes.get() } else { 0 });
        let (score, mv) = self.search(&board, side, 0, depth, [-INFINITY, INFINITY]);
        if !self.is("silent") {
            let sign = if self.is("for-white") && side == b'b' { -1 } else { 1 };
            println!("info nodes {} score cp {}", self.nodes.get(), sign * score);
        }
        let Some((cell, twisted, right)) = mv else { return println!("bestmove None") };
        let (block, place) = block_and_place(cell);
        println!(
            "bestmove {}/{}-{}{}",
            block + 1,
            place + 1,
            twisted + 1,
            if right { 'R' } else { 'L' }
        );
    }

    /// Speaks the protocol.
    pub fn serve(&self) {
        let mut position = [String::new(), String::new()];
        for line in std::io::stdin().lock().lines().map(Result::unwrap) {
            match Vec::from_iter(line.split_whitespace())[..] {
                ["ugi"] => println!("\nugiok"),
                ["isready"] => println!("readyok"),
                ["position", "fen", rows, side] => position = [rows, side].map(str::to_owned),
                ["go", "depth", depth] => {
                    self.answer(&position[0], &position[1], depth.parse().unwrap())
                }
                ["quit"] => return,
                _ => {}
            }
        }
    }
}
