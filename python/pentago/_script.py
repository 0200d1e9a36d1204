# mypy: no-implicit-reexport
"""The Python code that a spec names: a file, or an object of this interpreter."""

from __future__ import annotations

import copy
import itertools
import re
import weakref
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, Protocol, SupportsIndex

from pentago._native import Position

if TYPE_CHECKING:
    from pentago._engine import Analysis

# What a file must define for each key. The first that it has is taken.
_NAMES = {
    "heuristic": ("evaluate", "evaluate_batch"),
    "prior": ("evaluate", "evaluate_batch"),
    "network": ("predict",),
    "player": ("Player",),
}
_serials = itertools.count(1)
_scripts: weakref.WeakValueDictionary[str, Script] = weakref.WeakValueDictionary()


class Choice(NamedTuple):
    """A player's move, with what it wants the reports to know of its search."""

    best_move: str | SupportsIndex
    value: int | None = None
    depth: int | None = None
    nodes_visited: int | None = None


class Player(Protocol):
    """Any class with a method `choose` is a player; it need not inherit from this one.

    If `choose` has a parameter named `depth`, `nodes` or `time` (in seconds), it is given the
    engine's limit of that name, where there is one. A method `new_game(seed)` is called before each
    game, if there is one. A run makes its own instances of a class, or deep copies of an instance.
    """

    def choose(self, position: Position, /) -> str | SupportsIndex | Choice | Analysis:
        """A legal move in a position in which the game is not over."""


def is_player(value: object) -> bool:
    return callable(getattr(value, "choose", None))


@dataclass
class Script:
    """Code for one key of a spec. The Rust half reads these fields, and calls the methods."""

    key: str
    function: Any
    _: KW_ONLY
    is_batched: bool = False
    is_symmetric: bool = False
    copies_player: bool = False
    name: str = field(init=False)
    token: str = field(init=False)
    """Stands for it in a spec. A run records its version in place of what follows the @."""

    def __post_init__(self) -> None:
        named = self.function.func if isinstance(self.function, partial) else self.function
        self.name = re.sub(r"\W", "", getattr(named, "__name__", type(named).__name__))
        self.token = f"python:{self.name}@{next(_serials)}"
        _scripts[self.token] = self

    def for_a_run(self) -> Script:
        """In a run, a player may have several games at once, and must start each run the same."""
        return replace(self, copies_player=True)

    def _instance(self) -> Any:
        if isinstance(self.function, type):
            return self.function()
        return copy.deepcopy(self.function) if self.copies_player else self.function

    def new_player(self) -> Callable[..., tuple[object, ...]]:
        import inspect

        player = self._instance()
        return partial(_choose, player, set(inspect.signature(player.choose).parameters))

    def version(self) -> str:
        from pentago import _fingerprint

        if self.key == "player":
            return _fingerprint.of_player(self._instance)
        kind = "network" if self.key == "network" else "batch" if self.is_batched else "single"
        return _fingerprint.of_function(self.function, kind, self.is_symmetric)


def _choose(
    player: Any, takes: set[str], position: Position, seed: int | None, *limits: float | None
) -> tuple[object, ...]:
    if seed is not None and hasattr(player, "new_game"):
        player.new_game(seed)
    given = zip(("depth", "nodes", "time"), limits, strict=True)
    found = player.choose(position, **{k: v for k, v in given if k in takes and v is not None})
    if not hasattr(found, "best_move"):
        return Choice(found)
    value = None if isinstance(found.value, str) else found.value
    return Choice(found.best_move, value, found.depth, found.nodes_visited)


class _Recorded(Script):
    """An object that a run's folder names. That is enough to merge shards, but not to search."""

    def __init__(self, key: str, token: str) -> None:
        def refuse(*_: object) -> NoReturn:
            raise ValueError(
                f"{token} was an object of the Python process that began this run. "
                "Give it to pentago.measure or pentago.selfplay again"
            )

        self.key, self.name, self.token, self.function = key, token, token, refuse
        self.is_symmetric = True

    def _instance(self) -> Any:
        self.function()

    def version(self) -> str:
        return self.token.rpartition("@")[2]


def load(key: str, name: str, text: bytes | None) -> Script:
    """The code that a spec calls `name`. A file comes with its text."""
    if text is None:
        script = _scripts.get(name)
        # A strong reference would keep an object that holds its own engine alive for ever.
        return weakref.proxy(script) if script else _Recorded(key, name)
    from pentago._source import run_file

    module = run_file(name, text)
    defined = [wanted for wanted in _NAMES[key] if callable(getattr(module, wanted, None))]
    if not defined:
        raise ValueError(f"{name} must define {' or '.join(_NAMES[key])}, for {key}=")
    return Script(
        key,
        getattr(module, defined[0]),
        is_batched=defined[0] == "evaluate_batch",
        is_symmetric=bool(getattr(module, "SYMMETRIC", False)),
    )
