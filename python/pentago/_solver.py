# mypy: no-implicit-reexport
"""Exact values, and positions to try them on."""

from __future__ import annotations

import csv
from collections.abc import Iterable

from pentago._command import Time, json_lines, output
from pentago._move import Move
from pentago._native import Position
from pentago._record import Record, record


class Solution(Record):
    """What the solver proved: the fields of `pentago solve --json`."""

    position: Position
    value: str
    """The result of perfect play for the side to move: "win", "tie", "loss" or "unknown"."""
    bound: str | None
    """For an unknown value, "at least a tie" or "at most a tie" if that much was proved."""
    best_move: Move | None
    seconds: float
    move_values: dict[Move, str] | None = None
    optimal_moves: list[Move] | None = None
    win_in_plies: int | None = None
    timed_out: bool = False
    finished: bool = False
    result: str | None = None


def solve(
    position: Position | str,
    *,
    all_moves: bool = False,
    within: int | None = None,
    time: Time | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Solution:
    """Finds the result of perfect play: always from 16 stones on, and earlier if a proof is near.

    `all_moves` also gives `move_values` and `optimal_moves`. `within` looks only for the shortest
    forced win within that many plies. `time` is in seconds, and `memory` in MiB.
    """
    (fields,) = json_lines(
        "solve",
        position=Position(position),
        all_moves=bool(all_moves),
        within=within,
        time=time,
        threads=threads,
        memory=memory,
    )
    return record(Solution, fields)


def suite(
    count: int, *, stones: int | Iterable[int], seed: int = 1, balanced: bool = False
) -> list[Position]:
    """Random positions with these numbers of stones, none with a forced win within six plies.

    They are those of `pentago suite`. With `balanced`, neither side is much ahead.
    """
    table = output("suite", count=count, stones=stones, seed=seed, balanced=balanced)
    return [Position(row["position"]) for row in csv.DictReader(table.splitlines())]
