# mypy: no-implicit-reexport
"""A search, node by node."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any, Literal

from pentago import _native
from pentago._engine import EngineLike, spec_of
from pentago._move import Move
from pentago._native import Position
from pentago._notebook import frame


class Trace:
    """A recorded search, or two side by side. It prints as text, and draws itself in a notebook.

    The properties are those of `pentago trace --json`, for the first search.
    """

    def __init__(self, recorded: _native.Traces, for_mover: bool) -> None:
        self._recorded, self._for_mover = recorded, for_mover

    def render(self, format: Literal["txt", "json", "dot", "svg", "html"]) -> str:
        """What `pentago trace --out` writes to a file with this extension."""
        return self._recorded.render(format, self._for_mover)

    @cached_property
    def _fields(self) -> Any:
        return json.loads(self.render("json").partition("\n")[0])

    @property
    def engine(self) -> str:
        """The engine's name."""
        return str(self._fields["engine"])

    @property
    def position(self) -> Position:
        """The root."""
        return Position(self._fields["position"])

    @property
    def nodes_visited(self) -> int:
        """The positions that the search reached, the root included."""
        return int(self._fields["nodes_visited"])

    @property
    def value(self) -> int | str:
        """For the side to move."""
        value: int | str = self._fields["value"]
        return value

    @property
    def line(self) -> list[Move]:
        """The best move, and then the play that the search expects."""
        return [Move(move) for move in self._fields["line"]]

    @property
    def passes(self) -> list[dict[str, Any]]:
        """The root of each iteration, with its `children`, `alpha`, `beta`, `value` and so on."""
        return list(self._fields["passes"])

    def __str__(self) -> str:
        return self.render("txt")

    def __repr__(self) -> str:
        return f"<Trace of {self.engine}: {self.nodes_visited} nodes>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.render("svg")
        except ValueError:
            return None

    def _repr_html_(self) -> str | None:
        """A tree that is too wide for a picture gets the page to step through."""
        return None if self._repr_svg_() else frame(self.render("html"), "A search, step by step")


def trace(
    position: Position | str,
    engine: EngineLike,
    other: EngineLike | None = None,
    *,
    values: Literal["max", "mover"] = "max",
    seed: int = 1,
    max_nodes: int = 100_000,
) -> Trace:
    """Records a tree search, and that of an `other` engine to compare it with.

    The keys `width=3,merge=on` make a tree small enough to draw. `values` says whose side they are
    shown from: the first player's, as in textbooks, or each node's side to move.
    """
    if values not in ("max", "mover"):
        raise ValueError(f'values is "max" or "mover", not {values!r}')
    if not 1 <= max_nodes <= 2_000_000:
        raise ValueError(f"max_nodes is from 1 to 2,000,000, not {max_nodes}")
    entered = [spec_of(given) for given in (engine, other) if given is not None]
    recorded = _native.Traces(Position(position), [spec for spec, _ in entered], seed, max_nodes)
    return Trace(recorded, for_mover=values == "mover")
