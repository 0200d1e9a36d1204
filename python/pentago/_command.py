# mypy: no-implicit-reexport
"""Runs the commands within this process, with keyword arguments for their flags."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeAlias

from pentago import _native
from pentago._native import Position

FilePath: TypeAlias = str | os.PathLike[str]
Time: TypeAlias = float | str | timedelta
"""Seconds, or a text such as "100ms"."""
Positions: TypeAlias = FilePath | Position | Iterable[Position | str]
"""A shipped suite's name, a suite's file, or the positions themselves."""

_TIMES = ("time", "time_cap")


def value_text(key: str, value: object) -> str:
    """The value of a flag or of a spec's key, as it would be typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, str | os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, Iterable):
        return ",".join(value_text(key, item) for item in value)
    return f"{value:.6f}".rstrip("0").rstrip(".") + "s" if key in _TIMES else str(value)


def flags(options: Mapping[str, object]) -> Iterator[str]:
    """None and False leave a flag out."""
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if value is True:
            yield flag
        elif value is not None and value is not False:
            yield f"{flag}={value_text(key, value)}"


def output(command: str, *words: str, **options: object) -> str:
    return _native.run_command([command, *flags(options), *words], on_this_thread=False)[0]


def json_lines(command: str, *words: str, **options: object) -> list[dict[str, Any]]:
    return [json.loads(line) for line in output(command, *words, json=True, **options).splitlines()]


@contextmanager
def as_file(name: str, lines: Iterable[object]) -> Iterator[Path]:
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        yield path


@contextmanager
def as_suite(positions: Positions | None) -> Iterator[FilePath | None]:
    if positions is None or isinstance(positions, str | os.PathLike):
        yield positions
        return
    given = [positions] if isinstance(positions, Position) else positions
    with as_file("positions", map(Position, given)) as path:
        yield path
