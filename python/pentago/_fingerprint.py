# mypy: no-implicit-reexport
"""Tells two versions of a function or a player apart, so that no run is continued with another.

A fingerprint covers the code, and all the code and data of the user's that it refers to. What the
function itself changes as it runs, such as a counter or a cache, is left out. For a function it
also covers the answers in a hundred positions, which reveal what is read from elsewhere.
"""

from __future__ import annotations

import dis
import hashlib
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeAlias

import numpy as np

from pentago._native import Position

Description: TypeAlias = str | dict[str, "Description"] | None

_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, type(...))
# A longer chain, such as a linked list, would overflow the stack.
_MOST_DEPTH = 60
_CHANCE = (random.Random, np.random.Generator, np.random.RandomState)
# What Python keeps in a class or a module, and is no part of what it does.
_NOTES = {"__doc__", "__firstlineno__", "__slotnames__", "__annotations__", "_abc_impl"}


def of_function(function: Callable[[Any], Any], kind: str, is_symmetric: bool) -> str:
    """`kind` is "single", "batch" or "network"."""
    positions = list(_positions(random.Random(1), games=4))
    # The first calls may load or prepare something.
    answers = _answers(function, kind, positions)
    before = _describe(function)
    # Answers that are left to chance tell nothing.
    if _answers(function, kind, positions) != answers:
        answers = []
    # Positions that it has never seen make a cache show itself.
    _answers(function, kind, list(_positions(random.Random(), games=1)))
    return _digest(repr((_unchanged(before, _describe(function)), answers, is_symmetric)).encode())


def of_player(make: Callable[[], object]) -> str:
    """A move may take long, so a player is not asked for any."""
    first, second = make(), make()
    return _digest(repr(_unchanged(_describe(first), _describe(second))).encode())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _positions(chance: random.Random, games: int) -> Iterator[Position]:
    for _ in range(games):
        position = Position()
        while position.result is None:
            yield position
            actions = position.legal_actions()
            position = position.play(actions[int(chance.random() * len(actions))])


def _answers(function: Callable[[Any], Any], kind: str, positions: list[Position]) -> list[str]:
    def answer(argument: object) -> str:
        try:
            given = function(argument)
            if kind == "network":
                priors, values = given
                given = np.append(np.asarray(priors) @ np.linspace(0, 1, 288), np.asarray(values))
            # The last digits differ from one processor to another.
            return repr((np.asarray(given, dtype=float).round(3) + 0.0).tolist())
        except Exception as error:
            # It may be meant for other positions. If not, the search will raise this too.
            return type(error).__name__

    if kind == "single":
        return [answer(position) for position in positions]
    return [answer(np.stack([position.planes() for position in positions]))]


def _unchanged(before: Description, after: Description) -> Description:
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        return {key: _unchanged(before[key], after[key]) for key in before}
    return before if before == after else None


def _describe(root: object) -> Description:
    return _Walk(str(getattr(root, "__module__", "")).partition(".")[0]).describe(root)


class _Walk:
    """Describes an object and all that it leads to, with no address or line number."""

    def __init__(self, package: str) -> None:
        self.package, self.depth = package, 0
        # They are kept, so that no other object gets their ids.
        self.seen: dict[int, object] = {}

    def describe(self, value: Any) -> Description:
        if type(value) in _PLAIN:
            return repr(value)
        if isinstance(value, _CHANCE):
            return "chance"
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return f"{value.dtype} {value.shape} {_digest(value.tobytes())}"
        if type(value) in (tuple, frozenset):
            # Whether two equal ones are one object is up to the interpreter.
            return self.contents(value)
        if id(value) in self.seen:
            return "seen"
        if self.depth == _MOST_DEPTH:
            return "deep"
        self.seen[id(value)] = value
        self.depth += 1
        description = self.contents(value)
        self.depth -= 1
        return description

    def contents(self, value: Any) -> Description:
        if type(value) in (list, tuple):
            return self.each(enumerate(value))
        if type(value) in (set, frozenset):
            return repr(sorted(repr(self.describe(item)) for item in value))
        if type(value) is dict:
            pairs = [(repr(self.describe(key)), item) for key, item in value.items()]
            if len(dict(pairs)) < len(pairs):
                return self.each(enumerate(pairs))
            return self.each(sorted(pairs))
        if isinstance(value, CodeType):
            return self.describe((value.co_code, value.co_consts, value.co_names))
        if isinstance(value, FunctionType):
            return self.function(value)
        if isinstance(value, ModuleType):
            names = [name for name in vars(value) if self.is_users(value) and name[:2] != "__"]
            return self.each((name, vars(value)[name]) for name in sorted(names)) or value.__name__
        if isinstance(value, type):
            if not self.is_users(sys.modules.get(value.__module__)):
                return f"{value.__module__}.{value.__qualname__}"
            members = {name: item for name, item in vars(value).items() if name not in _NOTES}
            return self.describe((members | {"__module__": None}, value.__bases__))
        if isinstance(value, property):
            return self.describe(value.fget)
        return self.instance(value)

    def each(self, items: Iterable[tuple[object, object]]) -> Description:
        return {str(key): self.describe(item) for key, item in items}

    def function(self, function: FunctionType) -> Description:
        parts: dict[str, object] = {"defaults": (function.__defaults__, function.__kwdefaults__)}
        for name, cell in zip(
            function.__code__.co_freevars, function.__closure__ or (), strict=True
        ):
            try:
                parts[f"closure {name}"] = cell.cell_contents
            except ValueError:
                continue
        if self.is_users(sys.modules.get(function.__globals__.get("__name__", ""))):
            parts["code"] = function.__code__
            for name in _global_names(function.__code__):
                parts[f"global {name}"] = function.__globals__.get(name)
        else:
            parts["name"] = function.__qualname__
        return self.each(parts.items())

    def instance(self, value: Any) -> Description:
        """What pickle would keep of it, or else its attributes."""
        if hasattr(type(value), "__array__") and hasattr(value, "tolist"):
            return _digest(repr(value.tolist()).encode())
        # A method has its function there, and so has what a decorator returns.
        inner = [getattr(value, name, None) for name in ("__func__", "__wrapped__")]
        try:
            kept = value.__reduce_ex__(4)
            kept = [list(part) if isinstance(part, Iterator) else part for part in kept]
        except Exception:
            kept = getattr(value, "__dict__", None)
        return self.describe((type(value), inner, kept))

    def is_users(self, module: ModuleType | None) -> bool:
        """Whether a module is part of neither Python nor an installed library but the root's."""
        package = module.__name__.partition(".")[0] if module else "__main__"
        if package in sys.stdlib_module_names or package == "pentago":
            return False
        path = getattr(module, "__file__", None)
        return package in ("__main__", self.package) or bool(path and "-packages" not in path)


def _global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
