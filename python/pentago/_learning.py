# mypy: no-implicit-reexport
"""Arrays to train on. numpy is imported only when it is needed, so that the command starts fast."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from pentago import _native
from pentago._command import FilePath, Positions, Time, as_suite, json_lines
from pentago._record import record
from pentago._solver import Solution, suite

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_NUMBERS = {"win": 1, "tie": 0, "loss": -1, "unknown": float("nan")}


class GameData(NamedTuple):
    """A row for each move that was played."""

    planes: NDArray[np.int8]
    """The position before it, in the shape (n, 6, 6, 2)."""
    actions: NDArray[np.int64]
    results: NDArray[np.int8]
    """How the game ended for the side that moved: 1, 0 or -1."""
    games: NDArray[np.int64]
    """The game's number, by which to hold whole games out for testing."""


class SolvedData(NamedTuple):
    """A row for each position that was solved."""

    planes: NDArray[np.int8]
    values: NDArray[np.int8]
    """The result of perfect play for the side to move: 1, 0 or -1."""
    action_values: NDArray[np.float32]
    """The same after each action, in the shape (n, 288). It is NaN where illegal or not proved."""


def with_symmetries(planes: ArrayLike, policies: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """The eight turned and mirrored images of n planes, and of the policies that go with them.

    `policies` are n actions, or have the shape (n, 288). Row i of the input becomes the rows i,
    n + i, 2n + i and so on, so `numpy.tile(values, 8)` gives the values.
    """
    import numpy as np

    planes, policies = np.asarray(planes), np.asarray(policies)
    if planes.shape[1:] != (6, 6, 2):
        raise ValueError(f"planes have the shape (n, 6, 6, 2), not {planes.shape}")
    count = len(planes)
    cells, actions = map(np.array, _native.symmetry_tables())
    if policies.shape == (count, 288):
        moved = [policies[:, sources] for sources in actions.argsort()]
    elif policies.shape == (count,) and np.isin(policies, np.arange(288)).all():
        moved = list(actions[:, policies.astype(int)])
    else:
        raise ValueError(f"expected {count} actions from 0 to 287, or the shape ({count}, 288)")
    images = [planes.reshape(count, 36, 2)[:, sources] for sources in cells.argsort()]
    return np.concatenate(images).reshape(-1, 6, 6, 2), np.concatenate(moved)


def game_data(run: FilePath, *, symmetries: bool = False) -> GameData:
    """The positions, moves and results of a run of `selfplay`, of its folder or of its games.csv.

    The random openings and any forfeited games are left out. `symmetries` gives eight rows for each
    move, as `with_symmetries` does.
    """
    import numpy as np

    planes, actions, results, games = _native.read_games(run)
    if symmetries:
        return GameData(*with_symmetries(planes, actions), np.tile(results, 8), np.tile(games, 8))
    return GameData(planes, actions, results, games)


def solved_data(
    positions: int | Positions,
    *,
    stones: int | Iterable[int] = range(20, 25),
    seed: int = 1,
    symmetries: bool = False,
    time: Time | None = None,
    threads: int | None = None,
) -> SolvedData:
    """Positions with their exact values, and those of all their actions.

    `positions` is how many to make from `stones` and `seed`, as `suite` does; or else a list of
    them, a file or a shipped suite. A finished game, or one that is not solved in `time`, is left
    out. A position takes milliseconds from 22 stones on, and seconds at 18; the more stones, the
    more of those that `suite` makes are ties.
    """
    import numpy as np

    if isinstance(positions, int | np.integer):
        positions = suite(int(positions), stones=stones, seed=seed)
    with as_suite(positions) as path:
        lines = json_lines("solve", positions=path, all_moves=True, time=time, threads=threads)
    solved = [record(Solution, fields) for fields in lines]
    solved = [found for found in solved if not found.finished and found.value != "unknown"]
    planes = np.array([found.position.planes() for found in solved], np.int8).reshape(-1, 6, 6, 2)
    values = np.array([_NUMBERS[found.value] for found in solved], np.int8)
    action_values = np.full((len(solved), 288), np.nan, np.float32)
    for row, found in zip(action_values, solved, strict=True):
        for move, value in (found.move_values or {}).items():
            # A placement that wins does so with each of its eight actions.
            row[move.action : move.action + (1 if move.twist else 8)] = _NUMBERS[value]
    if symmetries:
        (planes, action_values), values = with_symmetries(planes, action_values), np.tile(values, 8)
    return SolvedData(planes, values, action_values)
