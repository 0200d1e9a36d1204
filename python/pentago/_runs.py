# mypy: no-implicit-reexport
"""Experiments: `measure` and `selfplay`, and the folders that they fill."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pentago import _native
from pentago._command import FilePath, Positions, Time, as_suite, flags, output, value_text
from pentago._engine import EngineLike, spec_of
from pentago._native import Position
from pentago._notebook import frame

if TYPE_CHECKING:
    import pandas  # type: ignore[import-untyped, import-not-found, unused-ignore]

# The columns that hold a user's text. A ' before one keeps a spreadsheet from running it.
_TEXT_COLUMNS = ("engine", "white", "black", "position_id", "forfeit_reason")


class Run:
    """The folder of a run. It prints as the command's tables, and is its report in a notebook.

    `Run(folder)` opens one that was made before, by Python or by the command.
    """

    def __init__(self, folder: FilePath, *, _printed: str | None = None) -> None:
        self.folder = Path(folder).absolute()
        self.kind: Literal["measure", "selfplay"] = json.loads(self._read("run.json"))["kind"]
        self._printed = _printed

    def _read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def _report(self, name: str) -> str:
        # A run that was interrupted has its rows, but no report yet.
        if not (self.folder / name).exists():
            output("report", str(self.folder))
        return self._read(name)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """summary.json: the verdict, and the figures behind it with their intervals."""
        return dict(json.loads(self._report("summary.json")))

    def to_pandas(
        self, log: Literal["games", "moves", "measurements"] | None = None
    ) -> pandas.DataFrame:
        """A row for each game or search, or with "moves" for each move if they were logged.

        It needs the extra `pentago-lab[pandas]`.
        """
        import pandas

        name = log or ("games" if self.kind == "selfplay" else "measurements")
        frame = pandas.read_csv(
            self.folder / f"{name}.csv",
            dtype=dict.fromkeys(_TEXT_COLUMNS, "string"),
            keep_default_na=False,
            na_values=[""],
            low_memory=False,
        )
        for column in frame.columns.intersection(list(_TEXT_COLUMNS)):
            frame[column] = frame[column].str.replace(r"^'(?=[=+\-@'])", "", regex=True)
        return frame

    def __fspath__(self) -> str:
        return str(self.folder)

    def __str__(self) -> str:
        text = self._printed or f"{self.summary['verdict'] or ''}\n\n{self._report('tables.txt')}"
        return text.strip("\n")

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r})"

    def _repr_html_(self) -> str:
        return frame(self._report("report.html"), f"The report in {self.folder.name}")


def selfplay(
    engines: Iterable[EngineLike] | None = None,
    *,
    games: int | None = None,
    out: FilePath | None = None,
    seed: int | None = None,
    openings: Positions | None = None,
    sprt: tuple[float, float] | None = None,
    jobs: int | None = None,
    log_moves: bool = False,
    grid: Mapping[str, Iterable[object]] | None = None,
    experiment: FilePath | None = None,
    force: bool = False,
    **options: object,
) -> Run:
    """Plays engines against each other and says which is stronger, as `pentago selfplay` does.

    An engine is a spec, an `Engine` or a `Player`. `games` is for each pairing. A folder `out` that
    holds the same run is continued; if a function has changed since, that raises ValueError, unless
    `force` starts afresh. `grid` tries each engine with each value, as in `{"depth": [1, 2]}`.
    Any other flag of the command is a keyword too, as in `gauntlet=True` or `shard="1/4"`.
    """
    with as_suite(openings) as suite:
        options.update(games=games, out=out, seed=seed, openings=suite, sprt=sprt, jobs=jobs)
        return _run(
            "selfplay", engines, experiment, grid, log_moves=log_moves, force=force, **options
        )


def measure(
    engines: Iterable[EngineLike] | None = None,
    *,
    depths: int | Iterable[int] | None = None,
    positions: Positions | None = None,
    out: FilePath | None = None,
    repeats: int | None = None,
    time_cap: Time | None = None,
    seed: int | None = None,
    grid: Mapping[str, Iterable[object]] | None = None,
    experiment: FilePath | None = None,
    force: bool = False,
    **options: object,
) -> Run:
    """Measures nodes, time and accuracy at each depth, as `pentago measure` does.

    `positions` is a list of them, a file, or a shipped suite such as "middle". One with exact
    values, such as "hard", also gives the accuracy against perfect play. The other arguments are
    as for `selfplay`, and `readme="Readme.txt"` writes the assignment's table.
    """
    if isinstance(positions, Position):
        options["position"], positions = positions, None
    with as_suite(positions) as suite:
        options.update(depths=depths, positions=suite, out=out, repeats=repeats, time_cap=time_cap)
        return _run("measure", engines, experiment, grid, seed=seed, force=force, **options)


def _run(
    command: str,
    engines: Iterable[EngineLike] | None,
    experiment: FilePath | None,
    grid: Mapping[str, Iterable[object]] | None,
    **options: object,
) -> Run:
    if isinstance(engines, str) or not isinstance(engines, Iterable | None):
        raise TypeError(f"{command} takes a list of engines, as in [{engines!r}]")
    entered = [spec_of(engine) for engine in engines or ()]
    if engines is not None and not entered:
        raise ValueError("the list of engines is empty")
    words = [command, *flags(options), *(f"--engine={spec}" for spec, _ in entered)]
    words += [f"--grid={key}={value_text(key, values)}" for key, values in (grid or {}).items()]
    if experiment is not None:
        words += ["--", os.fspath(experiment)]
    calls_back = any(script for _, script in entered)
    printed, folder = _native.run_command(words, calls_back and options.get("jobs") in (None, 1))
    assert folder is not None
    run = Run(folder, _printed=printed)
    # It is read now, as a later run may take the folder over.
    _ = run.summary
    return run
