"""What the functions for one puzzle return. The names are the command's fields."""

from dataclasses import dataclass
from typing import Any

from ninefold._names import Level, Mark, Status, Technique


class Solutions(list[Any]):
    """The solutions of a puzzle."""

    exact: bool
    """Whether it has no others."""


@dataclass(slots=True)
class Solved:
    """What a search made of a puzzle."""

    status: Status
    """It is "solved" if only the first solution was wanted."""
    solution: Any
    """The first solution found, or None."""
    clues: int
    nodes: int
    """How many digits the search wrote into cells."""


@dataclass(slots=True)
class Checked:
    """The verdict on a puzzle, and on any answer to it."""

    status: Status
    answer: Mark | None
    cells_right: int | None
    finding: str | None
    """What is wrong, in words."""
    blanks: int
    blanks_right: int | None
    score: float | None
    """The share of blanks that are right, or 0 if a given was changed."""
    extracted: Any
    """The grid that was taken from the answer, in the form of the puzzle, or None."""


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
    level: Level
    technique: Technique | None
    status: Status


@dataclass(slots=True)
class Shuffled:
    """A puzzle in disguise, and its answer in the same disguise."""

    puzzle: Any
    answer: Any
