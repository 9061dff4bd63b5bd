"""Many grids: from the user's column to the native module's rows, and back.

pandas, Polars and Arrow are only ever looked up among the modules that are already loaded.
"""

import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from _ninefold.native import Lines
from ninefold._grids import (
    TEXT,
    Form,
    Item,
    blank_of,
    form_of,
    item,
    require_integers,
    side_of,
    unmasked,
)


class Sink(Protocol):
    """Gathers one column of results, piece by piece."""

    def add(self, piece: Any) -> None: ...

    def finish(self) -> Any: ...


@dataclass
class Column:
    """A column of grids."""

    rows: Any
    """What the native module reads."""
    length: int
    has_cells: bool
    """Whether its sink takes arrays of cells, rather than `Lines`."""
    sink: Callable[[int], Sink]
    """Makes a column like it, with this many rows for each of its own."""


class ArraySink:
    def __init__(self, shape: tuple[int, ...], dtype: Any, blank: int = 0) -> None:
        self.array: NDArray[Any] = np.empty(shape, dtype)
        self.filled, self.blank = 0, blank

    def add(self, piece: NDArray[Any]) -> None:
        part = self.array[self.filled : self.filled + len(piece)]
        part[...] = piece.reshape(part.shape)
        if self.blank:
            part[part == 0] = self.blank
        self.filled += len(piece)

    def finish(self) -> NDArray[Any]:
        return self.array


class ListSink:
    def __init__(self, form: Form = TEXT, wrap: Callable[[list[Any]], Any] | None = None) -> None:
        self.grids: list[Any] = []
        self.form, self.wrap = form, wrap

    def add(self, piece: Any) -> None:
        if self.form.has_cells:
            self.grids += (self.form.make(cells) if cells.any() else None for cells in piece)
        else:
            lines = piece.take_list()
            self.grids += lines if self.form is TEXT else map(self.form.restore, lines)

    def finish(self) -> Any:
        return self.wrap(self.grids) if self.wrap else self.grids


class ArrowSink:
    def __init__(self, wrap: Callable[[Any], Any]) -> None:
        self.lines: Any = None
        self.wrap = wrap

    def add(self, piece: Lines) -> None:
        if self.lines is None:
            self.lines = piece
        else:
            self.lines.extend(piece)

    def finish(self) -> Any:
        return self.wrap(self.lines.take_arrow())


class _Items:
    """A sequence whose slices the native module can read."""

    def __init__(self, length: int, part: Callable[[slice], Any]) -> None:
        self.length, self.part = length, part

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, rows: slice) -> list[Item]:
        return [grid if type(grid) is str else item(grid) for grid in self.part(rows)]


def column_of(grids: Any) -> Column:
    if isinstance(grids, str | bytes):
        raise TypeError("expected many puzzles, and not a string; `read` takes the name of a file")
    if _is(grids, "pandas", "Series"):
        return _of_pandas(grids)
    if _is(grids, "polars", "Series"):
        return _of_polars(grids)
    if _is(grids, "pyarrow", "Array") or _is(grids, "pyarrow", "ChunkedArray"):
        return _of_arrow(grids)
    if isinstance(grids, Mapping):
        raise TypeError("expected many puzzles, and not a mapping; pass one of its columns")
    if hasattr(grids, "__array__"):
        return _of_array(unmasked(grids), is_table=hasattr(grids, "columns"))
    held = grids if isinstance(grids, list | tuple) else list(grids)
    return _of_items(len(held), held.__getitem__, lambda new, _: new)


def column_for(grids: Any, answers: Column | None) -> Column:
    """The column of `grids`, or of one grid that is repeated for each of the `answers`."""
    is_one = isinstance(grids, str)
    if not is_one and isinstance(grids, list | tuple | np.ndarray) and 0 < len(grids) <= 625:
        # Sixteen rows of sixteen may as well be sixteen small puzzles.
        is_square = all(np.shape(row) == np.shape(grids[0]) for row in grids if _is_numbers(row))
        is_numbers = is_square and all(map(_is_numbers, grids))
        is_one = is_numbers and np.shape(grids) != (16, 16) and bool(side_of(np.shape(grids)))
    return column_of([grids] * answers.length if is_one and answers else grids)


def _is_numbers(row: Any) -> bool:
    is_flat = isinstance(row, list | tuple) and all(isinstance(it, int | float) for it in row)
    return is_flat or isinstance(row, int | float | np.number | np.ndarray)


def _is(value: object, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _of_items(
    length: int, part: Callable[[slice], Iterable[Any]], wrap: Callable[[list[Any], int], Any]
) -> Column:
    """Grids in any forms. Results are like the first that is a grid of numbers or is text."""
    pieces = (part(slice(start, start + 100)) for start in range(0, length, 100))
    present = (grid for piece in pieces for grid in piece if _is_whole(grid))
    form = form_of(next(present, None))
    return Column(
        _Items(length, part),
        length,
        form.has_cells,
        lambda copies: ListSink(form, lambda new: wrap(new, copies)),
    )


def _is_whole(grid: Any) -> bool:
    if isinstance(grid, str | bytes):
        return True
    native = item(grid)
    if isinstance(native, list):
        return side_of((len(native),)) is not None
    return form_of(grid) is not TEXT


def _of_array(array: NDArray[Any], *, is_table: bool) -> Column:
    if array.ndim == 0 or (is_table and array.dtype.kind in "OUS" and array.shape[1] < 16):
        raise TypeError("expected many puzzles; from a table, pass the column that holds them")
    if array.dtype.kind in "OUST" or array.shape == (0,):
        return _of_items(len(array), array.__getitem__, lambda new, _: _like_array(new, array))
    require_integers(array)
    side = side_of(array.shape[1:])
    if side is None:
        raise ValueError(f"many puzzles have the shape N×81 or N×9×9, and not {array.shape}")
    [blank] = blank_of(array)
    rows = np.require(array, array.dtype.newbyteorder("="), "A").reshape(len(array), side, side)
    return Column(
        rows,
        len(array),
        True,
        lambda copies: ArraySink((len(array) * copies, *array.shape[1:]), array.dtype, blank),
    )


def _like_array(grids: list[Any], like: NDArray[Any]) -> NDArray[Any]:
    if like.dtype.kind == "O" or like.ndim > 1:
        return np.fromiter(grids, object, len(grids))
    return np.array([grid or "" for grid in grids], like.dtype.kind.replace("T", "U"))


def _of_strings(strings: Any, wrap: Callable[[Any, int], Any]) -> Column:
    return Column(
        strings, len(strings), False, lambda copies: ArrowSink(lambda new: wrap(new, copies))
    )


def _holds_strings(kind: Any) -> bool:
    return str(kind) in ("string", "large_string", "string_view")


def _of_arrow(column: Any) -> Column:
    arrow = sys.modules["pyarrow"]

    def wrap(new: Any, _: int) -> Any:
        new = _cast(arrow.array(new), column.type)
        return arrow.chunked_array([new]) if isinstance(column, arrow.ChunkedArray) else new

    if _holds_strings(column.type):
        return _of_strings(column, wrap)
    return _of_items(len(column), lambda rows: column[rows].to_pylist(), wrap)


def _cast(array: Any, kind: Any) -> Any:
    """`array` as `kind`, unless that is too small for it."""
    arrow = sys.modules["pyarrow"]
    try:
        return array.cast(kind)
    except (arrow.ArrowInvalid, arrow.ArrowNotImplementedError):
        return array


def _of_polars(series: Any) -> Column:
    polars = sys.modules["polars"]
    if series.dtype == polars.String:
        return _of_strings(series, lambda new, _: polars.Series(new).alias(series.name))
    dtype = series.dtype if series.dtype.is_nested() else polars.String
    return _of_items(
        len(series),
        lambda rows: series[rows].to_list(),
        lambda new, _: polars.Series(series.name, new, dtype),
    )


def _of_pandas(series: Any) -> Column:
    pandas = sys.modules["pandas"]

    def wrap(new: Any, copies: int, dtype: Any) -> Any:
        index = series.index.repeat(copies) if copies > 1 else series.index
        return pandas.Series(new, index, dtype, series.name, copy=False)

    if str(getattr(series.dtype, "storage", "")).startswith("pyarrow"):
        arrow = sys.modules["pyarrow"]
        column = series.array.__arrow_array__()
        if _holds_strings(column.type):
            from_arrow = series.dtype.__from_arrow__
            return _of_strings(
                column, lambda new, copies: wrap(from_arrow(arrow.array(new)), copies, None)
            )
    dtype = series.dtype if isinstance(series.dtype, pandas.StringDtype) else object
    values = series.to_numpy(object, na_value=None)
    return _of_items(len(values), values.__getitem__, lambda new, copies: wrap(new, copies, dtype))
