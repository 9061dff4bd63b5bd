"""The operations on many puzzles, each with a row of results."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from _ninefold.native import Job
from ninefold._arguments import Grid, Grids, Layout, Progress, seed_or_random
from ninefold._columns import column_for, column_of
from ninefold._names import Strategy
from ninefold._running import Table, marking, run_many
from ninefold._tables import (
    CanonColumns,
    CheckedColumns,
    CountedColumns,
    MinimizedColumns,
    RatedColumns,
    ShuffledColumns,
    SolvedColumns,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve_many(
    puzzles: Grids,
    *,
    strategy: Strategy | None = None,
    first: bool = False,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> SolvedColumns:
    """Like `solve`, with the columns status, solution, clues and nodes."""
    job, column = Job.solve(strategy, first, max_nodes), column_of(puzzles)
    return run_many(
        SolvedColumns, job, column, None, {"solution": column}, threads, progress, layout
    )


def count_many(
    puzzles: Grids,
    limit: int | None = 1_000_000,
    *,
    strategy: Strategy | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> CountedColumns:
    """Like `count`, with the columns count, exact and status."""
    job = Job.count(limit, strategy, max_nodes)
    return run_many(CountedColumns, job, column_of(puzzles), None, {}, threads, progress, layout)


def check_many(
    puzzles: Grids | Grid,
    answers: Grids | None = None,
    *,
    reference: Grids | Grid | None = None,
    strict: bool = False,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> CheckedColumns:
    """Like `check`, with a column for each of its results. One puzzle may have all the answers.

    The finding also says why a row is unreadable.
    """
    given = None if answers is None else column_of(answers)
    column = column_for(puzzles, given)
    truths = None if reference is None or given is None else column_for(reference, given)
    if truths and truths.length != column.length:
        raise ValueError(f"there are {column.length} puzzles, but {truths.length} references")
    job, grids, layout = Job.check(max_nodes), {"extracted": column}, marking(layout, strict=strict)
    return run_many(CheckedColumns, job, column, given, grids, threads, progress, layout, truths)


def rate_many(
    puzzles: Grids,
    *,
    nested: bool = True,
    max_work: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> RatedColumns:
    """Like `rate`, with the columns er, ep, ed, exact, level, technique and status."""
    job = Job.rate(nested, max_work)
    return run_many(RatedColumns, job, column_of(puzzles), None, {}, threads, progress, layout)


def minimize_many(
    puzzles: Grids,
    *,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> MinimizedColumns:
    """Like `minimize`, with the columns puzzle, minimal and status.

    On a large board a clue may be kept because its removal is too dear to prove. Then minimal is
    False.
    """
    column = column_of(puzzles)
    job = Job.minimize(max_nodes)
    return run_many(
        MinimizedColumns, job, column, None, {"puzzle": column}, threads, progress, layout
    )


def canon_many(
    puzzles: Grids,
    answers: Grids | None = None,
    *,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> CanonColumns:
    """Like `canon`, with the columns puzzle, status and, if there are answers, answer."""
    return _disguise(CanonColumns, Job.canon(), puzzles, answers, threads, progress, layout)


def shuffle_many(
    puzzles: Grids,
    answers: Grids | None = None,
    *,
    copies: int = 1,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> ShuffledColumns:
    """Like `shuffle`, with the columns puzzle, status, source and, if there are answers, answer.

    Each puzzle gets `copies` rows, up to 1,000,000, and source is the index of the row it was in.
    Where an answer holds no grid, the status is unreadable-answer.
    The copies depend on that index too, so a puzzle that stands twice gets other ones.
    """
    job = Job.shuffle(seed_or_random(seed), copies)
    columns = _disguise(ShuffledColumns, job, puzzles, answers, threads, progress, layout)
    columns["source"] = np.arange(len(columns.status))
    columns["source"] //= copies
    return columns


def _disguise(
    kind: type[Table],
    job: Job,
    puzzles: Grids,
    answers: Grids | None,
    threads: int | None,
    progress: Progress,
    layout: Layout,
) -> Table:
    column, given = column_of(puzzles), None if answers is None else column_of(answers)
    grids = {"puzzle": column, "answer": given}
    return run_many(kind, job, column, given, grids, threads, progress, layout)
