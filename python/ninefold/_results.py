"""What the functions return. The names are the command's fields."""

from dataclasses import dataclass
from typing import Any


class Columns(dict[str, Any]):
    """Results for many puzzles: a dictionary of equally long columns, which are attributes too.

    Any DataFrame can be made from it. Grids are in the form in which the puzzles came, and the rest
    are NumPy arrays. Where a row has no value, text is "", integers and cells are 0, ratings are
    NaN, flags are False, and a grid among others in a sequence is None.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no column {name!r}, only {', '.join(self)}")
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        rows = len(next(iter(self.values()), ()))
        return f"<Columns {', '.join(self)}: {rows:,} rows>"


class Solutions(list[Any]):
    """The solutions of a puzzle."""

    exact: bool
    """Whether it has no others."""


@dataclass(slots=True)
class Solved:
    """What a search made of a puzzle."""

    status: str
    """unique, multiple, unsolvable, invalid or gave-up; or solved, if only the first was wanted."""
    solution: Any
    """The first solution found, or None."""
    clues: int
    nodes: int
    """How many digits the search wrote into cells."""


@dataclass(slots=True)
class Checked:
    """The verdict on a puzzle, and on any answer to it."""

    status: str
    """unique, multiple, unsolvable, invalid or gave-up."""
    answer: str | None
    """correct, changed-given, clash, incomplete or unreadable."""
    cells_right: int | None
    finding: str | None
    """What is wrong, in words."""
    blanks: int
    blanks_right: int | None


@dataclass(slots=True)
class Rated:
    """A rating on the Sudoku Explainer scale. Other sizes than 9×9 have no `er`, `ep` or `ed`."""

    er: float | None
    """The hardest step of the whole solve."""
    ep: float | None
    """The hardest step up to the first digit."""
    ed: float | None
    """The first step."""
    exact: bool
    """If not, `nested=False` or `max_work` stopped the solve, and `er` is a lower bound."""
    level: str
    technique: str | None
    status: str


@dataclass(slots=True)
class Shuffled:
    """A puzzle in disguise, and its answer in the same disguise."""

    puzzle: Any
    answer: Any
