# mypy: no-implicit-reexport
"""The JSON of the commands as Python objects."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeVar

from pentago._move import Move
from pentago._native import Position

R = TypeVar("R", bound="Record")


def _moves(texts: list[str]) -> list[Move]:
    return [Move(text) for text in texts]


# The fields that JSON can only give as text.
_READERS: dict[str, Callable[[Any], object]] = {
    "position": Position,
    "move": Move,
    "best_move": Move,
    "better_move": Move,
    "line": _moves,
    "better_line": _moves,
    "optimal_moves": _moves,
    "punishment": _moves,
    "solution": _moves,
    "move_values": lambda values: {Move(move): value for move, value in values.items()},
    "moves": lambda ranking: [record(Record, entry) for entry in ranking],
    "terms": lambda terms: [record(Record, term) for term in terms],
}


class Record(SimpleNamespace):
    """The fields of a line of JSON, as attributes. `vars(record)` gives them as a dict."""


def record(kind: type[R], fields: dict[str, Any]) -> R:
    for name in fields.keys() & _READERS.keys():
        if fields[name] is not None:
            fields[name] = _READERS[name](fields[name])
    return kind(**fields)
