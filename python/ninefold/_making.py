"""New puzzles: from nothing, or from the neighbours of others."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from _ninefold import native
from ninefold._arguments import (
    Grids,
    Layout,
    Names,
    Progress,
    Range,
    name_list,
    range_text,
    seed_or_random,
    tests_among,
)
from ninefold._columns import column_of
from ninefold._names import Level, Status, Symmetry, Technique

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Rows = list[tuple[str, int, bool]]


class Found(list[str]):
    """A list of new puzzles."""

    family: list[int]
    """For each of them, a number that only its relatives share."""
    minimal: list[bool]
    """For each of them, whether `generate` has proved that it has no clue, or with a symmetry no
    set of them, to spare. Above 9×9 and for variants, that may be too dear."""
    in_doubt: int
    """How many neighbours `vary` has left out because it could not settle a test."""


def _gather(search: Callable[[Callable[[_Rows], None]], int | None], progress: Progress) -> Found:
    found = Found()
    found.family, found.minimal, found.in_doubt = [], [], 0

    def take(rows: _Rows) -> None:
        puzzles, families, minimal = zip(*rows, strict=True)
        found.extend(puzzles)
        found.family += families
        found.minimal += minimal
        if progress:
            progress(len(rows))

    try:
        found.in_doubt = search(take) or 0
    except (KeyboardInterrupt, RuntimeError) as stop:
        vars(stop)["partial"] = found
        raise
    return found


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    rules: Names = None,
    clues: Range = None,
    level: Level | None = None,
    rating: Range = None,
    technique: Technique | None = None,
    symmetry: Symmetry = "none",
    pattern: str | os.PathLike[str] | None = None,
    size: int | None = None,
    box: tuple[int, int] | None = None,
    max_attempts: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Found:
    """`n` different puzzles with exactly one solution: those that the command gives for the seed.

    `clues` and `rating` are a number, a `range`, or a pair of ends, both included, of which either
    may be None. `rules` asks for variants, such as `"killer"` or `["jigsaw", "diagonal"]`.
    `pattern` is a text or a file with x or a digit in each cell that is to hold a clue.

    After `max_attempts` failures or repeats in a row, this raises `RuntimeError`. That, and a
    `KeyboardInterrupt`, have what was found as their attribute `partial`.
    """
    if pattern is not None and (not isinstance(pattern, str) or os.path.isfile(pattern)):
        pattern = Path(pattern).read_text(encoding="utf-8")
    wishes = {
        "count": n,
        "seed": seed_or_random(seed),
        "rules": ",".join(name_list(rules) or ()) or None,
        "clues": range_text(clues),
        "level": level,
        "rating": range_text(rating),
        "technique": technique,
        "symmetry": symmetry,
        "pattern": pattern,
        "size": size,
        "box": box,
        "max_attempts": max_attempts,
        "threads": threads,
    }
    return _gather(lambda take: native.generate(wishes, take), progress)


def vary(
    seeds: Grids,
    n: int | None = None,
    *,
    remove: int | None = None,
    add: int | None = None,
    keep_pattern: bool = False,
    rounds: int = 1,
    against: Grids | None = None,
    status: Status | Iterable[Status] | None = None,
    clues: Range = None,
    symmetry: Symmetry | None = None,
    rating: Range = None,
    ep: Range = None,
    ed: Range = None,
    level: Level | Iterable[Level] | None = None,
    technique: Technique | None = None,
    minimal: bool = False,
    invert: bool = False,
    nested: bool = True,
    max_work: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **layout: Unpack[Layout],
) -> Found:
    """The puzzles with one solution that `remove` clues out and `add` in make of the `seeds`.

    Both are 1 by default. There is one of each class, and none of those of `seeds` or `against`,
    where a bad row raises. The tests are those of `select`, and each further round goes on from
    what has passed. It stops at `n`. A puzzle's `family` is the number of its seed, from 1.

    A `KeyboardInterrupt` has what was found as its attribute `partial`.
    """
    options = tests_among(locals()) | {
        "n": n,
        "remove": remove,
        "add": add,
        "keep_pattern": keep_pattern,
        "rounds": rounds,
        "threads": threads,
        "layout": layout,
    }
    rows = column_of([seeds] if isinstance(seeds, str) else seeds).rows
    known = column_of(() if against is None else against).rows
    return _gather(lambda take: native.vary(rows, known, options, take), progress)
