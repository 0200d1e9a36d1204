from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pentago._move import Move

__all__ = [
    "VERSION",
    "Games",
    "Position",
    "RunningEngine",
    "Traces",
    "action_of",
    "lines",
    "main",
    "perft",
    "read_games",
    "read_move",
    "run_command",
    "symmetry_tables",
]

VERSION: str

@final
class Position:
    """The stones on the board and the side to move. It is immutable, hashable and picklable."""

    def __new__(cls, text: str | Position | None = None) -> Position:
        """The empty board, or any text that `--position` reads."""

    @staticmethod
    def from_planes(planes: ArrayLike, side_to_move: str | None = None) -> Position:
        """The position whose `planes()` these are."""

    @property
    def side_to_move(self) -> Literal["w", "b"]: ...
    @property
    def result(self) -> Literal["w", "b", "tie"] | None: ...
    @property
    def stone_count(self) -> int: ...
    @property
    def rows(self) -> tuple[str, ...]:
        """The six rows from the top, each a string of "w", "b" and "."."""

    def play(self, move: str | SupportsIndex) -> Position:
        """The position after a Move, its text or its action number."""

    def legal_moves(self) -> list[Move]:
        """Every legal move. A placement that wins is one move, with no twist."""

    def legal_actions(self) -> list[int]:
        """The numbers of the legal actions: eight for each empty cell."""

    def planes(self) -> NDArray[np.int8]:
        """Shape (6, 6, 2): by row and column, the mover's stones and then the opponent's."""

    def action_mask(self) -> NDArray[np.bool_]:
        """Shape (288,): true for each legal action."""

    def draw(self) -> str:
        """The board as lines of text."""

    def __getitem__(self, cell: tuple[int, int], /) -> Literal["w", "b"] | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class Games:
    """Many games at once. One that has ended starts again at once."""

    def __new__(cls, count: int) -> Games: ...
    def reset(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Empties every board, and returns (planes, masks)."""

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Returns (planes, masks, rewards, done). A reward is for the side that has just moved."""

    @property
    def positions(self) -> list[Position]: ...
    def __len__(self) -> int: ...

@final
class RunningEngine:
    def __new__(cls, spec: str) -> RunningEngine: ...
    @property
    def name(self) -> str: ...
    def search(
        self, position: Position, seed: int | None, top: int | None, explain: bool
    ) -> tuple[str, list[int], NDArray[np.int64] | None]: ...

@final
class Traces:
    def __new__(
        cls, position: Position, specs: Sequence[str], seed: int, max_nodes: int
    ) -> Traces: ...
    def render(self, format: str, for_mover: bool) -> str: ...

def action_of(given: str | SupportsIndex, /) -> int: ...
def lines() -> list[list[tuple[int, int]]]: ...
def main(words: Sequence[str]) -> int: ...
def perft(position: Position, depth: int) -> int: ...
def read_games(
    path: str | PathLike[str],
) -> tuple[NDArray[np.int8], NDArray[np.int64], NDArray[np.int8], NDArray[np.int64]]: ...
def read_move(given: str | SupportsIndex, /) -> Move: ...
def run_command(words: Sequence[str], on_this_thread: bool) -> tuple[str, Path | None]: ...
def symmetry_tables() -> tuple[list[list[int]], list[list[int]]]: ...
