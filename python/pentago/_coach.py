# mypy: no-implicit-reexport
"""Reviews of games, and puzzles."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Literal, SupportsIndex

from pentago._command import FilePath, as_file, json_lines
from pentago._move import Move
from pentago._native import Position
from pentago._record import Record, record


class ReviewedMove(Record):
    """A move of a game as `pentago replay --review --json` judges it."""

    ply: int
    side: str
    position: Position
    """Before the move."""
    move: Move
    value_before: int | str
    white_score_after: float
    score_is_proved: bool
    mark: str | None
    """What kind of mistake it was. For any other move, this and the fields below are None."""
    mark_is_proved: bool | None
    better_move: Move | None
    better_line: list[Move] | None
    punishment: list[Move] | None
    better_line_is_cut_short: bool | None
    punishment_is_cut_short: bool | None


class Puzzle(Record):
    """A forced win or an only defence: the fields of `pentago puzzle --json`."""

    position: Position
    theme: str
    grade: int
    plies: int
    solution: list[Move]
    seed: int | None

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def review(
    moves: Iterable[str | SupportsIndex] | FilePath,
    *,
    start: Position | str | None = None,
    game: int | None = None,
) -> list[ReviewedMove]:
    """Finds the moves of a game that threw away a win or a tie, and better ones.

    `moves` are played from `start`, or from the empty board. They may also be any file that
    `pentago replay` reads, or a run; `game` is then the number of one of its games.
    """
    if not isinstance(moves, str | os.PathLike):
        lines: list[object] = [position := Position(start)]
        for move in moves:
            position = position.play(move)
            lines.append(Move(move))
        if len(lines) == 1:
            return []
        with as_file("game", lines) as path:
            return review(path)
    if start is not None:
        raise TypeError("start= goes with a list of moves; a file has its own start")
    (fields,) = json_lines("replay", "--", os.fspath(moves), review=True, game=game)
    turns = zip([fields["start"], *fields["positions"]], fields["review"], strict=False)
    return [record(ReviewedMove, move | {"position": before}) for before, move in turns]


def puzzles(
    count: int = 5,
    *,
    theme: Literal["win", "defence"] | None = None,
    grade: int | None = None,
    seed: int | None = None,
) -> list[Puzzle]:
    """Makes puzzles with their solutions. Grades 1 to 5 are wins in 1 to 9 plies."""
    found = json_lines("puzzle", count=count, theme=theme, grade=grade, seed=seed)
    return [record(Puzzle, fields) for fields in found]
