"""The arguments that several functions share."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any, TypeAlias, TypedDict

from numpy.typing import ArrayLike

Grid: TypeAlias = ArrayLike
Grids: TypeAlias = ArrayLike | Iterable[Any]
Progress: TypeAlias = Callable[[int], object] | None
Range: TypeAlias = float | str | range | tuple[float | None, float | None] | None
Names: TypeAlias = str | Iterable[str] | None


class Layout(TypedDict, total=False):
    """How puzzles are written, where that cannot be worked out from them."""

    size: int | None
    """The number of rows: 4, 6, 8, 9, 10, 12, 16 or 25."""
    box: tuple[int, int] | None
    """The rows and columns of a box. By default it is wider than tall."""
    symbols: str | None
    """The digits in order, such as "0123456789ABCDEF"."""
    blank: str | None
    """One more character that stands for a blank, and the one that is written."""
    rules: Names
    """Rules to add to every puzzle: "diagonal", "windoku", "anti-knight" or "anti-king"."""
    marks: bool
    """Whether pencil marks are givens, rather than a player's notes."""


class Absent(Enum):
    """The default of an answer. None would not do, since it is an answer that is missing."""

    ANSWER = "no answer"


def range_text(ends: Range) -> str | None:
    """The range as the command takes it."""
    if isinstance(ends, range):
        if ends.step != 1:
            raise ValueError(f"{ends} has gaps; give a pair such as (30, 40)")
        ends = (ends.start, ends.stop - 1)
    if isinstance(ends, tuple | list):
        least, most = ("" if end is None else end for end in ends)
        return f"{least}..{most}"
    return None if ends is None else str(ends)


def name_list(names: Names) -> list[str] | None:
    if isinstance(names, str):
        return names.split(",")
    return None if names is None else list(names)


def tests_among(arguments: Mapping[str, Any]) -> dict[str, object]:
    """The tests that `select` and `vary` share, from the `arguments` of either."""
    plain = ("symmetry", "technique", "minimal", "invert", "nested", "max_work", "max_nodes")
    return {
        **{name: arguments[name] for name in plain},
        **{name: range_text(arguments[name]) for name in ("clues", "rating", "ep", "ed")},
        **{name: name_list(arguments[name]) for name in ("status", "level")},
    }


def seed_or_random(seed: int | None) -> int:
    # The system's randomness differs in each forked worker, as a generator's own would not.
    return secrets.randbits(64) if seed is None else seed
