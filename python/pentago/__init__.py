# mypy: no-implicit-reexport
"""Pentago: the rules, fast game-tree searches, an exact solver, and experiments with error bars.

>>> import pentago
>>> pentago.Engine("alphabeta:depth=2").search(pentago.Position()).best_move
Move('1/5 1L')

Your own heuristic, network or player goes into an `Engine`, and `measure` and `selfplay` say how
good it is. `Games`, `env`, `game_data` and `solved_data` are for learning.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pentago import _native
from pentago._coach import Puzzle, ReviewedMove, puzzles, review
from pentago._engine import Analysis, Engine, perft
from pentago._learning import GameData, SolvedData, game_data, solved_data, with_symmetries
from pentago._move import Move
from pentago._native import Games, Position
from pentago._runs import Run, measure, selfplay
from pentago._script import Choice, Player
from pentago._solver import Solution, solve, suite
from pentago._trace import Trace, trace

if TYPE_CHECKING:
    from pentago._env import PentagoEnv

__all__ = [
    "LINES",
    "Analysis",
    "Choice",
    "Engine",
    "GameData",
    "Games",
    "Move",
    "Player",
    "Position",
    "Puzzle",
    "ReviewedMove",
    "Run",
    "Solution",
    "SolvedData",
    "Trace",
    "env",
    "game_data",
    "measure",
    "perft",
    "puzzles",
    "review",
    "selfplay",
    "solve",
    "solved_data",
    "suite",
    "trace",
    "with_symmetries",
]
__version__: str = _native.VERSION

LINES: tuple[tuple[tuple[int, int], ...], ...] = tuple(map(tuple, _native.lines()))
"""The 32 ways to have five in a row, each as its five (row, column) pairs."""


def env(render_mode: str | None = None) -> PentagoEnv:
    """Pentago as a PettingZoo AEC environment. It needs the extra `pentago-lab[pettingzoo]`.

    The agents are "player_0", who is white and begins, and "player_1". An observation is a dict of
    the planes, as "observation", and the "action_mask". `render_mode` is "ansi", "human" or None.
    """
    from pentago._env import PentagoEnv

    return PentagoEnv(render_mode)
