"""What the functions for many puzzles return. The names are the command's fields."""

from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ninefold._names import Level, Symmetry, Technique

Text: TypeAlias = NDArray[np.object_]
Integers: TypeAlias = NDArray[np.int64]
Numbers: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
LikeInput: TypeAlias = Any
"""Grids, in the form in which they came: a list, an array, or a pandas, Polars or Arrow column."""


class Columns(dict[str, Any]):
    """Results for many puzzles: a dictionary of equally long columns, which are attributes too.

    Any DataFrame can be made from it. Grids are in the form in which the puzzles came, and the rest
    are NumPy arrays. Where a row has no value, text is "", integers and cells are 0, ratings are
    NaN, flags are False, and a grid among others in a sequence is None.
    """

    # A type checker that saw this would let any attribute pass.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in self:
                raise AttributeError(f"there is no column {name!r}, only {', '.join(self)}")
            return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        rows = len(next(iter(self.values()), ()))
        return f"<Columns {', '.join(self)}: {rows:,} rows>"

    def prefixed(self, prefix: str = "ninefold_") -> dict[str, Any]:
        """The columns under names that will not replace those of a DataFrame's own."""
        return {prefix + name: column for name, column in self.items()}


class SolvedColumns(Columns):
    status: Text
    solution: LikeInput
    clues: Integers
    nodes: Integers


class CountedColumns(Columns):
    count: Integers
    exact: Flags
    status: Text


class CheckedColumns(Columns):
    status: Text
    answer: Text
    cells_right: Integers
    finding: Text
    blanks: Integers
    blanks_right: Integers
    score: Numbers
    extracted: LikeInput


class RatedColumns(Columns):
    er: Numbers
    ep: Numbers
    ed: Numbers
    exact: Flags
    level: Text
    technique: Text
    status: Text


class MinimizedColumns(Columns):
    puzzle: LikeInput
    minimal: Flags
    status: Text


class CanonColumns(Columns):
    puzzle: LikeInput
    answer: LikeInput
    """Only if answers were given."""
    status: Text


class ShuffledColumns(CanonColumns):
    source: Integers


class DedupedColumns(Columns):
    status: Text
    kept: Flags
    first: Integers
    same: Text


class SplitColumns(Columns):
    part: Text
    status: Text


class SelectedColumns(Columns):
    kept: Flags
    in_doubt: Flags
    status: Text


class ReadColumns(Columns):
    """The file's own columns are keys, such as `table["id"]`."""

    puzzle: list[str | None]
    solution: list[str | None]
    line: Integers
    finding: Text


class Statistics(TypedDict):
    """What `ninefold stats -f json` writes. Each dictionary counts the puzzles by one trait."""

    puzzles: int
    repeats: int
    repeats_exact: bool
    sampled: int
    status: dict[str, int]
    size: dict[str, int]
    clues: dict[str, int]
    symmetry: dict[Symmetry, int]
    level: dict[Level, int]
    rating: dict[str, int]
    technique: dict[Technique, int]
    minimal: dict[str, int]
