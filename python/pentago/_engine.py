# mypy: no-implicit-reexport
"""Engines and their searches."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from pentago import _native
from pentago._command import FilePath, value_text
from pentago._move import Move
from pentago._native import Position
from pentago._record import Record, record
from pentago._script import Player, Script, is_player

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    _Heuristic: TypeAlias = Callable[[Position], float]
    _BatchHeuristic: TypeAlias = Callable[[NDArray[np.int8]], ArrayLike]
    _Network: TypeAlias = Callable[[NDArray[np.int8]], tuple[ArrayLike, ArrayLike]]


class Analysis(Record):
    """What a search found: the fields of `pentago analyze --json`. A count that an engine of
    somebody else's does not give is None.
    """

    position: Position
    engine: str
    best_move: Move
    value: int | str | None
    """For the side to move: a number, or "win in 3", "loss in 2", "win", "tie" or "loss"."""
    proved: bool
    line: list[Move]
    """The best move, and then the play that the search expects."""
    depth: int | None
    depth_unit: str
    partial_depth: int | None
    seconds: float
    nodes_visited: int | None
    nodes_expanded: int | None
    leaves: int | None
    ordering_evals: int | None
    cutoffs: int | None
    table_mib: int | None
    table_probes: int | None
    table_hits: int | None
    technique_counts: dict[str, int]
    nodes_by_depth: list[int]
    visits: NDArray[np.int64] | None = None
    """For `mcts`, the rounds that began with each action. Its shape is (288,)."""
    moves: list[Record] | None = None
    """With `top=`, the best moves, each with its `move`, `value`, `proved` and `line`."""
    terms: list[Record] | None = None
    """With `explain=True`, each `term` of the heuristic with its `count`, `weight` and `points`."""

    def __repr__(self) -> str:
        shown = ("best_move", "value", "depth", "nodes_visited")
        return f"Analysis({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)}, ...)"


class Engine:
    """A way to choose moves: one of ours, with or without a function of yours, or your own player.

    `spec` is what `--engine` takes, such as "alphabeta:depth=3" or "level:5", or else a `Player`.
    Further keywords are keys of the spec, as in `Engine("pvs", depth=3, killers=False, time=0.1)`;
    `pentago keys pvs` lists them. An engine takes at most one function:

    - `heuristic(position)` gives a whole number, which is high where the side to move stands well.
      It is at most a million from zero, and a finished game is not asked for. A name or a file may
      stand in its place.
    - `batch_heuristic(planes)` gives such numbers for many positions, whose planes have the shape
      (n, 6, 6, 2). It is given all the children of a node at once.
    - `network(planes)`, for `mcts`, gives priors of shape (n, 288), and n values from -1 to 1 for
      the side to move.

    `symmetric=True` promises that a heuristic gives the same value to a board's turned and mirrored
    images, which lets a search treat them as one.

    An engine can be pickled if its function can, and several threads may search with it at once.
    """

    def __init__(
        self,
        spec: str | Player | type[Player] = "best",
        *,
        heuristic: _Heuristic | FilePath | None = None,
        batch_heuristic: _BatchHeuristic | None = None,
        network: _Network | FilePath | None = None,
        symmetric: bool = False,
        **keys: Any,
    ) -> None:
        keys.update(heuristic=heuristic, batch_heuristic=batch_heuristic, network=network)
        keys = {key: value for key, value in keys.items() if value is not None}
        self._rebuild = partial(Engine, spec, symmetric=symmetric, **keys)
        if not isinstance(spec, str):
            if not is_player(spec):
                raise TypeError(f"an engine is a spec, or a class with a method choose: {spec!r}")
            spec, keys["player"] = "python", spec
        self._script = _take_script(keys, symmetric)
        if self._script and "name" not in keys and not re.search(r"[:,]\s*name\s*=", spec, re.I):
            keys["name"] = _default_name(spec, keys, self._script)
        self._spec = _with_keys(spec, keys)
        # A search takes an engine from here. One that fails does not put it back.
        self._idle = [_native.RunningEngine(self._spec_with(self._script))]
        self._name = self._idle[0].name

    @property
    def name(self) -> str:
        """The engine's name in results."""
        return self._name

    def search(
        self,
        position: Position | str,
        *,
        seed: int = 1,
        top: int | None = None,
        explain: bool = False,
        new_game: bool = True,
    ) -> Analysis:
        """Searches a position in which the game is not over, as `pentago analyze` does.

        `seed` is for an engine that uses chance. `top` ranks that many moves, and `explain` gives
        the terms of the heuristic. With `new_game=False` the engine keeps its tables and its seed
        from the search before, as it does within a game.
        """
        position = Position(position)
        if top is not None and top < 1:
            raise ValueError(f"top is 1 or more, not {top}")
        try:
            running = self._idle.pop()
        except IndexError:
            running, new_game = _native.RunningEngine(self._spec_with(self._script)), True
        line, by_depth, visits = running.search(position, seed if new_game else None, top, explain)
        self._idle.append(running)
        return record(Analysis, json.loads(line) | {"nodes_by_depth": by_depth, "visits": visits})

    def _spec_with(self, script: Script | None) -> str:
        return _with_keys(self._spec, {script.key: script.token}) if script else self._spec

    def __repr__(self) -> str:
        return f"Engine({self.name!r})"

    def __reduce__(self) -> tuple[Callable[[], Engine], tuple[()]]:
        return self._rebuild, ()


EngineLike: TypeAlias = Engine | str | Player | type[Player]


def _take_script(keys: dict[str, Any], symmetric: bool) -> Script | None:
    """Removes the key whose value is Python code, if there is one, and returns that code."""
    # A numpy number has a method choose too, so only the key can say that a value is a player.
    given = [
        key
        for key, value in keys.items()
        if callable(value) or (key == "player" and is_player(value))
    ]
    if "batch_heuristic" in keys and "batch_heuristic" not in given:
        raise TypeError(f"batch_heuristic= takes a function, not {keys['batch_heuristic']!r}")
    if len(given) > 1:
        raise TypeError(f"an engine takes one function, not {' and '.join(given)}")
    if not given:
        if symmetric:
            raise TypeError("symmetric= is for a function; a file says SYMMETRIC = True")
        return None
    key, is_batched = given[0].removeprefix("batch_"), given[0] == "batch_heuristic"
    if key not in ("heuristic", "prior", "network", "player"):
        raise TypeError(f"{given[0]}= takes no function")
    return Script(key, keys.pop(given[0]), is_batched=is_batched, is_symmetric=symmetric)


def _default_name(spec: str, keys: Mapping[str, object], script: Script) -> str:
    if script.key == "player":
        return _with_keys(script.name, keys)
    return _with_keys(spec, {**keys, script.key: script.name})


def _with_keys(spec: str, keys: Mapping[str, object]) -> str:
    for key, value in keys.items():
        text = value_text(key, value)
        if re.search("[,\"' ]", text):
            text = '"' + text.replace('"', '""') + '"'
        spec = f"{spec.rstrip(':, ')}{',' if ':' in spec.rstrip(': ') else ':'}{key}={text}"
    return spec


def spec_of(engine: EngineLike) -> tuple[str, Script | None]:
    """A spec that a command can read for as long as the script that comes with it is kept."""
    if isinstance(engine, str):
        return engine, None
    if not isinstance(engine, Engine):
        engine = Engine(engine)
    script = engine._script and engine._script.for_a_run()
    return engine._spec_with(script), script


def perft(position: Position | str, depth: int) -> int:
    """The leaves of the full tree to this depth. A game that ends sooner is one leaf."""
    return _native.perft(Position(position), depth)
