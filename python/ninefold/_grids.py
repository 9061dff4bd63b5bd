"""One grid: from the user's form to the native module's, and back."""

import json
import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Item: TypeAlias = str | list[int] | None


class Form(NamedTuple):
    """How to give a grid back."""

    has_cells: bool
    """Whether it is made from the bytes of its cells, rather than from a line."""
    make: Callable[[Any], Any]

    def restore(self, grid: object) -> Any:
        return None if grid is None else self.make(grid)


TEXT = Form(False, str)


def item(grid: Any) -> Item:
    """Text, the numbers of the cells, or None. The native module judges whether it is a grid."""
    if grid is None or isinstance(grid, str):
        return grid
    if isinstance(grid, bytes):
        return grid.decode(errors="replace")
    cells = _regular(grid)
    if cells is None:
        return json.dumps(grid, default=_plain)
    if cells.ndim == 0:
        return str(grid)
    if cells.dtype.kind in "iu" and (cells.ndim == 1 or cells.shape == (len(cells),) * 2):
        numbers: list[int] = cells.ravel().tolist()
        return numbers
    return json.dumps(cells.tolist(), default=_plain).replace("NaN", "null")


def form_of(grid: Any) -> Form:
    """The form of a grid that is like `grid`."""
    like = None if grid is None or isinstance(grid, str | bytes) else _regular(grid)
    if like is None or like.size <= 1:
        return TEXT
    is_array = hasattr(grid, "__array__")
    blank = [0] if like.dtype.kind in "US" else blank_of(like)

    def from_cells(cells: bytes | NDArray[np.uint8]) -> Any:
        new = np.frombuffer(cells, np.uint8)
        if like.ndim == 2 or new.size == like.size:
            new = new.reshape(like.shape if new.size == like.size else (math.isqrt(new.size), -1))
        if str(blank[0]) != "0":
            new = np.where(new == 0, np.array(blank, object), new)
        return new.astype(like.dtype) if is_array else new.tolist()

    def from_line(line: str) -> Any:
        cells = line.partition(" box=")[0]
        width, spare = divmod(len(cells), like.size)
        if line.startswith("["):
            parts = np.array(json.loads(line))
        elif spare:
            return line
        else:
            starts = range(0, len(cells), width)
            parts = np.reshape([cells[at : at + width] for at in starts], like.shape)
        parts = parts.astype(like.dtype.kind)
        return parts if is_array else parts.tolist()

    return Form(False, from_line) if like.dtype.kind in "US" else Form(True, from_cells)


def blank_of(cells: NDArray[Any]) -> list[Any]:
    """What the first of `cells` have for a blank, in a list: -1, None or `pd.NA`, or else 0."""
    first = cells.flat[:625].tolist() if cells.dtype.kind in "iO" else []
    return [cell for cell in first if cell is None or str(cell) in ("-1", "<NA>")][:1] or [0]


def require_integers(array: NDArray[Any]) -> None:
    if array.dtype.kind in "bfc":
        raise TypeError(f"cells are integers, and not {array.dtype}; convert with astype(int)")


def side_of(shape: tuple[int, ...]) -> int | None:
    """The number of rows, if `shape` is that of a flat or a square grid."""
    side = math.isqrt(math.prod(shape))
    return side if side >= 4 and shape in ((side * side,), (side, side)) else None


def unmasked(cells: Any) -> NDArray[Any]:
    """An array in which masked cells are blank."""
    return np.asarray(cells.filled(0) if hasattr(cells, "filled") else cells)


def _regular(grid: Any) -> NDArray[Any] | None:
    try:
        return unmasked(grid)
    except ValueError:
        return None


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if str(value) == "<NA>":
        return None
    return value.tolist() if hasattr(value, "tolist") else str(value)
