"""A small Pentago player that speaks the Universal Game Interface.

Check it, and rate it:
    pentago check player.py
    pentago selfplay --engine "ugi:cmd=python3 player.py" --engine random

It looks one ply ahead, whatever depth it is given. Put your own search in `choose`, and `check`
tests that too. To show that it prunes, and for your table of node counts, print a line such as
`info nodes 6297 expanded 289 score cp -2` before you return the move. Leave the pruning out when
`OPTIONS["Search"]` is "minimax".

With a position and perhaps a depth as its arguments it prints one move, which suits `oneshot:`.
"""

import sys
from collections.abc import Iterator

Board = str  # 36 cells by rows from the top, each "w", "b" or "."

LINES = [
    [6 * (row + step * down) + column + step * right for step in range(5)]
    for row in range(6)
    for column in range(6)
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if row + 4 * down < 6 and 0 <= column + 4 * right < 6
]
BLOCKS = [[corner + 6 * (i // 3) + i % 3 for i in range(9)] for corner in (0, 3, 18, 21)]
SOURCES = {"L": (2, 5, 8, 1, 4, 7, 0, 3, 6), "R": (6, 3, 0, 7, 4, 1, 8, 5, 2)}
MOVES = [
    f"{block}/{position}-{twisted}{direction}"
    for block in "1234"
    for position in "123456789"
    for twisted in "1234"
    for direction in "LR"
]
WEIGHTS = (0, 2, 4, 8, 16, 10_000)
DEFAULT_DEPTH = 2  # for a runner that gives a time or a number of nodes
OPTIONS = {"Search": "alphabeta"}


def other(side: str) -> str:
    return "b" if side == "w" else "w"


def cell_of(move: str) -> int:
    return BLOCKS[int(move[0]) - 1][int(move[2]) - 1]


def play(board: Board, side: str, move: str) -> Board:
    cells = list(board)
    cells[cell_of(move)] = side
    if any(all(cells[cell] == side for cell in line) for line in LINES):
        return "".join(cells)  # A placement that wins ends the game before the twist.
    block = BLOCKS[int(move[4]) - 1]
    turned = [cells[block[source]] for source in SOURCES[move[5]]]
    for cell, stone in zip(block, turned):
        cells[cell] = stone
    return "".join(cells)


def legal_moves(board: Board) -> Iterator[str]:
    return (move for move in MOVES if board[cell_of(move)] == ".")


def worth(board: Board, side: str) -> int:
    lines = ([board[cell] for cell in line] for line in LINES)
    return sum(WEIGHTS[line.count(side)] for line in lines if other(side) not in line)


def choose(board: Board, side: str, depth: int) -> str:
    def value(move: str) -> int:
        after = play(board, side, move)
        return worth(after, side) - worth(after, other(side))

    return max(legal_moves(board), key=value)


def main() -> None:
    if sys.argv[1:]:
        rows, side, *rest = " ".join(sys.argv[1:]).split()
        print(choose(rows.replace("/", ""), side, int(rest[0]) if rest else DEFAULT_DEPTH))
        return
    board, side = "." * 36, "w"
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("option name Search type combo default alphabeta var alphabeta var minimax")
                print("id name example player\nugiok", flush=True)
            case ["setoption", "name", name, "value", value]:
                OPTIONS[name.capitalize()] = value
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", kind, *words]:
                board, side = "." * 36, "w"
                if kind == "fen":
                    board, side, words = words[0].replace("/", ""), words[1], words[2:]
                for move in words[1:]:  # after the word "moves"
                    board, side = play(board, side, move), other(side)
            case ["go", "depth", depth]:
                print("bestmove", choose(board, side, int(depth)), flush=True)
            case ["go", *_]:
                print("bestmove", choose(board, side, DEFAULT_DEPTH), flush=True)
            case ["quit"]:
                return


if __name__ == "__main__":
    main()
