# mypy: no-implicit-reexport
"""Tells two versions of a function or a player apart, so that no run is continued with another.

A fingerprint covers the code, and all the code, data and files of the user's that it refers to.
What the function itself changes as it runs, such as a counter or a cache, is left out. For a
function it also covers the answers in a hundred positions, which reveal what comes from elsewhere.
"""

from __future__ import annotations

import dis
import hashlib
import os
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePath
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
# Files that code is likely to write, and not to read.
_LOGS = (".log", ".out", "log.txt", "log.csv", "output.txt")


def of_function(function: Callable[[Any], Any], kind: str, is_symmetric: bool) -> str:
    """`kind` is "single", "batch" or "network"."""
    positions = list(_positions(random.Random(1), games=4))
    # The first calls may load or prepare something.
    answers = _answers(function, kind, positions)
    before = _describe(function)
    # Answers that are left to chance tell nothing.
    if _answers(function, kind, positions) != answers:
        answers = []
    # Positions that it has never seen make a cache show itself. Their number is fixed, so that a
    # function with a seeded generator goes on to play the same games each time.
    _answers(function, kind, list(islice(_positions(random.Random(), games=4), 30)))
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
        # The keys that lead from the root to what is being described.
        self.keys: list[str] = []
        # Where each object was first met. It is kept, so that no other object gets its id.
        self.seen: dict[int, tuple[str, object]] = {}
        # Where a file's name may start: the current folder, and that of the code that has it.
        self.folders = [""]

    def describe(self, value: Any) -> Description:
        if (type(value) is str or isinstance(value, PurePath)) and (files := self.files(value)):
            return {"name": str(value), "files": repr(files)}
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
            return f"seen at {self.seen[id(value)][0]}"
        if self.depth == _MOST_DEPTH:
            return "deep"
        self.seen[id(value)] = "/".join(self.keys), value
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
            return self.describe((value.co_code, value.co_consts, repr(value.co_names)))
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
        described = {}
        for key, item in items:
            self.keys.append(str(key))
            described[str(key)] = self.describe(item)
            self.keys.pop()
        return described

    def files(self, name: str | PurePath) -> list[str]:
        """The digests of the files that a text may name."""
        paths = [os.path.join(folder, name) for folder in {"", self.folders[-1]}]
        digests = set()
        for path in filter(os.path.isfile, paths):
            if not path.lower().endswith(_LOGS):
                with suppress(OSError):
                    digests.add(_digest(Path(path).read_bytes()))
        return sorted(digests)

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
            parts |= {"code": function.__code__, "attributes": vars(function)}
            parts["imports"] = list(_imported(function))
            for name in _global_names(function.__code__):
                parts[f"global {name}"] = function.__globals__.get(name)
        else:
            parts["name"] = function.__qualname__
        self.folders.append(os.path.dirname(function.__globals__.get("__file__") or ""))
        described = self.each(parts.items())
        self.folders.pop()
        return described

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


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _global_names(code: CodeType) -> list[str]:
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    names = [step.argval for step in _instructions(code) if step.opname in loads]
    # Where the code lies, and what else its file holds, makes no other version.
    return [name for name in names if name != "__file__"]


def _imported(function: FunctionType) -> Iterator[object]:
    """The modules that a function imports in its own body, other than Python's."""
    steps = list(_instructions(function.__code__))
    # The two constants before an import are the number of its dots, and the names that it takes.
    for dots, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME" and (
            dots.argval or step.argval.partition(".")[0] not in sys.stdlib_module_names
        ):
            load = function.__builtins__["__import__"]
            # The function may do without it. If not, the search will raise this too.
            with suppress(Exception):
                yield load(step.argval, function.__globals__, None, names.argval, dots.argval)
