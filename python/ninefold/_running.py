"""Runs a native job, and gives its results the forms that the user expects."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from _ninefold.native import Job, many
from ninefold._arguments import Layout, Progress
from ninefold._columns import ArraySink, Column, Sink
from ninefold._grids import TEXT, Form, Item, form_of, item, require_integers
from ninefold._tables import Columns

Table = TypeVar("Table", bound=Columns)


def lone(grid: Any) -> tuple[Item, Form]:
    """One grid for the native module, and the form in which to give others back."""
    if isinstance(grid, str):
        return grid, TEXT
    if isinstance(grid, np.ndarray):
        require_integers(grid)
    return item(grid), form_of(grid)


def array_of(piece: Any) -> NDArray[Any]:
    """A piece of a column that holds no grids. Text comes as codes and their words."""
    if isinstance(piece, tuple):
        codes, words = piece
        piece = np.array(words, object).take(codes)
    return np.asarray(piece)


class ValueSink(ArraySink):
    def add(self, piece: Any) -> None:
        super().add(array_of(piece))


class Gatherer:
    """Takes the pieces of a table of `length` rows. The first says what the columns are."""

    def __init__(
        self,
        length: int,
        grids: Mapping[str, Sink | None],
        report: Callable[[int], object] | None = None,
    ) -> None:
        self.length, self.grids, self.report = length, grids, report
        self.sinks: dict[str, Sink] = {}

    def __call__(self, pieces: dict[str, Any]) -> None:
        if not self.sinks:
            sinks = {name: self._sink(name, piece) for name, piece in pieces.items()}
            self.sinks = {name: sink for name, sink in sinks.items() if sink}
        for name, sink in self.sinks.items():
            sink.add(pieces[name])
        # Every table has some text, whose codes say how long the piece is.
        rows = next(len(piece[0]) for piece in pieces.values() if isinstance(piece, tuple))
        if self.report and rows:
            self.report(rows)

    def _sink(self, name: str, piece: Any) -> Sink | None:
        if name in self.grids:
            return self.grids[name]
        return ValueSink((self.length,), array_of(piece).dtype)

    def finish(self, kind: type[Table]) -> Table:
        return kind({name: sink.finish() for name, sink in self.sinks.items()})


def marking(layout: Layout, *, strict: bool = False) -> Layout:
    """The same layout, for answers that are to be marked."""
    return cast("Layout", {**layout, "_marking": strict})


def run_many(
    kind: type[Table],
    job: Job,
    puzzles: Column,
    answers: Column | None,
    grids: Mapping[str, Column | None],
    threads: int | None,
    progress: Progress,
    layout: Layout,
    references: Column | None = None,
) -> Table:
    """`grids` has the column that each field of grids should be like, or None to drop it."""
    copies = job.rows_each
    sinks = {name: like.sink(copies) if like else None for name, like in grids.items()}
    as_cells = [name for name, like in grids.items() if like is None or like.has_cells]
    report = (lambda rows: progress(rows // copies)) if progress else None
    gatherer = Gatherer(puzzles.length * copies, sinks, report)
    columns = [column.rows for column in (puzzles, answers, references) if column]
    many(job, columns, {"as_cells": as_cells, "layout": layout, "threads": threads}, gatherer)
    return gatherer.finish(kind)
