"""Connects a Pentago program that you already have to `pentago`. It suits Python 2.7 and 3.

Put this file beside your program, fill in the three places marked FILL IN, and run:
    pentago check adapter.py
"""

import importlib
import os
import sys

DEFAULT_DEPTH = 2  # for a runner that gives a time or a number of nodes

# The runner has standard input and output to itself, so what your program prints goes aside.
REQUESTS, ANSWERS = sys.stdin, sys.stdout
sys.stdin, sys.stdout = open(os.devnull), sys.stderr

# FILL IN 1 of 3: the name of your file, without ".py". So that importing it starts no game, the
# lines that start one must stand under: if __name__ == "__main__":
game = importlib.import_module("game")


def set_up(rows, side):
    # type: (list[str], str) -> object
    """Returns the position as your program keeps it.

    `rows` are the six rows of the whole board from the top, such as "w.b..w". `side` is "w" or
    "b", and is to move.
    """
    # FILL IN 2 of 3, as in:
    #     return game.Board([list(row) for row in rows], side)
    raise NotImplementedError("fill in set_up in adapter.py")


def search(position, depth, prune):
    # type: (object, int, bool) -> tuple[str, float | None, int | None, int | None]
    """Looks `depth` moves ahead, with alpha-beta if `prune` is true and else with minimax.

    Returns the move, such as "3/8 1R", its score, the nodes visited and the nodes expanded (those
    whose moves were listed). Give None for a figure that your program does not have.
    """
    # FILL IN 3 of 3, as in:
    #     ai = game.AI(depth)
    #     score, move = ai.alphabeta(position) if prune else ai.minimax(position)
    #     return str(move), score, ai.visited, ai.expanded
    raise NotImplementedError("fill in search in adapter.py")


def say(line):
    # type: (str) -> None
    ANSWERS.write(line + "\n")
    ANSWERS.flush()


def answer(fen, depth, prune):
    # type: (list[str], int, bool) -> None
    move, score, visited, expanded = search(set_up(fen[0].split("/"), fen[1]), depth, prune)
    if score is not None:
        say("info score cp %d" % max(-1e6, min(1e6, score)))  # A win may be infinite.
    if visited is not None:
        say("info nodes %d" % visited)
    if expanded is not None:
        say("info expanded %d" % expanded)
    say("bestmove %s" % (move,))


def main():
    # type: () -> None
    fen, prune = ["/".join(["......"] * 6), "w"], True
    for line in iter(REQUESTS.readline, ""):
        words = line.split()
        if words == ["ugi"]:
            say("option name Search type combo default alphabeta var alphabeta var minimax")
            say("ugiok")
        elif words == ["isready"]:
            say("readyok")
        elif words[:1] == ["setoption"]:
            prune = words[-1].lower() != "minimax"
        elif words[:2] == ["position", "fen"]:
            fen = words[2:]
        elif words[:1] == ["go"]:
            answer(fen, int(words[2]) if words[1:2] == ["depth"] else DEFAULT_DEPTH, prune)
        elif words == ["quit"]:
            return


if __name__ == "__main__":
    main()
