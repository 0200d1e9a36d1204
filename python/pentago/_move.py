# mypy: no-implicit-reexport
"""Moves."""

from __future__ import annotations

from typing import SupportsIndex

from pentago import _native


class Move(str):
    """A placement and the twist after it. It is its own text, such as "3/8 1R".

    That text is the block and the place in it, and then the block that turns, left or right. A
    placement that wins has no twist. `Move(10)` is the move with that action number.
    """

    __slots__ = ()

    def __new__(cls, move: str | SupportsIndex) -> Move:
        return _native.read_move(move)

    @property
    def action(self) -> int:
        """OpenSpiel's number, from 0 to 287. A move without a twist has its cell's first."""
        return _native.action_of(self)

    @property
    def cell(self) -> tuple[int, int]:
        """The row and the column where the stone is placed, from 0 at the top left."""
        return divmod(self.action // 8, 6)

    @property
    def twist(self) -> str | None:
        """Such as "1R", or None for a placement that wins."""
        return self.partition(" ")[2] or None

    def __repr__(self) -> str:
        return f"Move('{self}')"

    def __reduce__(self) -> tuple[type[Move], tuple[str]]:
        return Move, (str(self),)
