"""Reading, converting and curating whole collections."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from _ninefold import native
from _ninefold.native import Job
from ninefold._arguments import (
    Grids,
    Layout,
    Names,
    Progress,
    Range,
    name_list,
    tests_among,
)
from ninefold._columns import ArraySink, ListSink, column_of
from ninefold._names import Level, Mark, Sameness, Status, Symmetry, Technique
from ninefold._running import Gatherer, array_of, marking, run_many
from ninefold._tables import (
    Columns,
    DedupedColumns,
    ReadColumns,
    SelectedColumns,
    SplitColumns,
    Statistics,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def read(
    path: str | PathLike[str],
    *,
    columns: Names = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    encoding: str | None = None,
    **layout: Unpack[Layout],
) -> ReadColumns:
    """Read any file or folder that the command reads, into puzzle, solution, line and finding.

    Grids are strings. A record that cannot be read has None, and a finding that says why, and there
    is a warning. A file that cannot be read to its end raises `ValueError`. `columns` names others
    of the file's own to keep, as text; what stands around a puzzle on its line is its "note".
    """
    grids = {"puzzle": ListSink(), "solution": ListSink()}
    others: dict[str, list[NDArray[Any]]] = {}

    def take(pieces: dict[str, Any]) -> None:
        for name, piece in pieces.items():
            if name in grids:
                grids[name].add(piece)
            else:
                others.setdefault(name, []).append(array_of(piece))

    choices = {
        "columns": name_list(columns) or [],
        "puzzle_column": puzzle_column,
        "solution_column": solution_column,
        "encoding": encoding,
        "layout": layout,
    }
    native.read(path, choices, take)
    table = ReadColumns({name: sink.finish() for name, sink in grids.items()})
    table.update({name: np.concatenate(pieces) for name, pieces in others.items()})
    if unreadable := table.puzzle.count(None):
        first = table.puzzle.index(None)
        cause = f"line {table.line[first]}: {table.finding[first]}"
        note = f"{unreadable} of the records cannot be read; the first is on {cause}"
        warnings.warn(f"{path}: {note}", stacklevel=2)
    return table


def to_array(puzzles: Grids, **layout: Unpack[Layout]) -> NDArray[np.uint8]:
    """The digits of the grids as an N×81 array, with 0 for a blank. A bad row raises."""
    column = column_of(puzzles)
    sinks: list[ArraySink] = []

    def take(pieces: dict[str, Any]) -> None:
        if not sinks:
            sinks.append(ArraySink((column.length, pieces["puzzle"].shape[1]), np.uint8))
        _require_readable(array_of(pieces["finding"]), sinks[0].filled)
        for row in np.flatnonzero(pieces["marks"]):
            raise ValueError(f"row {sinks[0].filled + row}: an array cannot hold pencil marks")
        if len(pieces["puzzle"]) and pieces["puzzle"].shape[1] != sinks[0].array.shape[1]:
            raise ValueError(f"row {sinks[0].filled}: an array cannot hold grids of several sizes")
        sinks[0].add(pieces["puzzle"])

    native.many(Job.convert(), [column.rows], {"as_cells": ["puzzle"], "layout": layout}, take)
    return sinks[0].finish()


def to_strings(puzzles: Grids, **layout: Unpack[Layout]) -> list[str]:
    """The grids as lines of text. A bad row raises."""
    column = column_of(puzzles)
    lines = replace(column, has_cells=False, sink=lambda _: ListSink())
    table = run_many(Columns, Job.convert(), column, None, {"puzzle": lines}, None, None, layout)
    _require_readable(table["finding"], 0)
    strings: list[str] = table["puzzle"]
    return strings


def _require_readable(findings: NDArray[Any], first_row: int) -> None:
    for row in np.flatnonzero(findings):
        raise ValueError(f"row {first_row + row}: {findings[row]}")


def dedupe(
    puzzles: Grids,
    *,
    against: Grids | None = None,
    by: Sameness | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> DedupedColumns:
    """Find repeats, and leaks from `against`. The columns are status, kept, first and same.

    The status is kept, repeated or leaked, or else what is wrong with the row. `first` is the index
    of the row that it repeats, or for a leak of the row in `against`, or else its own. `same` says
    what the two have in common, in the words of `by`.

    By "puzzle", disguised copies are the same; by "solution", so are puzzles with equivalent
    solutions. By default repeats go by puzzle, and above 6×6 a shared solution is a leak too.
    """
    column = column_of(puzzles)
    others = None if against is None else column_of(against).rows
    gatherer = Gatherer(column.length, {})
    options = {"by": by, "max_nodes": max_nodes, "layout": layout}
    running = {"threads": threads, "progress": progress}
    native.dedupe(column.rows, others, options | running, gatherer)
    return gatherer.finish(DedupedColumns)


def split(
    puzzles: Grids,
    parts: Mapping[str, float],
    *,
    by: Sameness = "solution",
    groups: Iterable[object] | None = None,
    seed: int = 0,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> SplitColumns:
    """Deal puzzles to parts like `{"train": 0.8, "test": 0.2}`, in the columns part and status.

    Puzzles with equivalent solutions always get the same part: the one that the command gives, in
    any release. One of 6×6 or less, or without exactly one solution, goes by "puzzle", which keeps
    only disguised copies together. If one solution swamps the shares, this raises `ValueError`.

    Puzzles with equal `groups`, such as a `family`, stay together too; None or NaN is no group.
    One that is not solved within `max_nodes`, by default about a minute's work, gets no part.
    """
    column = column_of(puzzles)
    options = {
        "parts": list(parts.items()),
        "by": by,
        "groups": None if groups is None else [_group_name(group) for group in groups],
        "seed": seed,
        "max_nodes": max_nodes,
        "threads": threads,
        "layout": layout,
    }
    job = Job.split(column.rows, options)
    return run_many(SplitColumns, job, column, None, {}, threads, progress, layout)


def _group_name(group: object) -> str:
    """The value as a file would have it. A column of integers with gaps often holds floats."""
    if isinstance(group, float) and group.is_integer():
        group = int(group)
    text = str(group)
    return "" if not isinstance(group, str) and text in ("None", "nan", "<NA>") else text


def select(
    puzzles: Grids,
    answers: Grids | None = None,
    *,
    status: Status | Iterable[Status] | None = None,
    clues: Range = None,
    symmetry: Symmetry | None = None,
    rating: Range = None,
    ep: Range = None,
    ed: Range = None,
    level: Level | Iterable[Level] | None = None,
    technique: Technique | None = None,
    minimal: bool = False,
    answer: Mark | Iterable[Mark] | None = None,
    invert: bool = False,
    nested: bool = True,
    max_work: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> SelectedColumns:
    """Test puzzles as `ninefold select` does. The columns are kept, in_doubt and status.

    It is quicker than rating every puzzle in full. A row is in doubt, and is never kept, if its
    rating is a lower bound that leaves the test open, or it is too dear to prove minimal.
    """
    if (answer is None) != (answers is None):
        raise ValueError("answers, and the answer marks to keep, go together")
    tests = tests_among(locals()) | {"answer": name_list(answer)}
    given = None if answers is None else column_of(answers)
    return run_many(
        SelectedColumns,
        Job.select(tests),
        column_of(puzzles),
        given,
        {},
        threads,
        progress,
        marking(layout),
    )


def stats(
    puzzles: Grids,
    *,
    sample: int | None = None,
    nested: bool = True,
    max_work: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> Statistics:
    """What a collection holds, as `ninefold stats -f json` gives it.

    The slow figures, such as ratings, come from a `sample` of 10,000 puzzles by default.
    """
    study = {"sample": sample, "nested": nested, "max_work": max_work, "max_nodes": max_nodes}
    running = {"layout": layout, "threads": threads, "progress": progress}
    text = native.stats(column_of(puzzles).rows, study | running)
    figures: Statistics = json.loads(text)
    return figures
