"""New puzzles: from nothing, or from the neighbours of others."""

from __future__ import annotations

import os
import warnings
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


def _gather(search: Callable[[Callable[[_Rows], None]], object], progress: Progress) -> Found:
    found, unproven = Found(), 0
    found.family = []

    def take(rows: _Rows) -> None:
        nonlocal unproven
        puzzles, families, doubts = zip(*rows, strict=True)
        found.extend(puzzles)
        found.family += families
        unproven += sum(doubts)
        if progress:
            progress(len(rows))

    try:
        search(take)
    except (KeyboardInterrupt, RuntimeError) as stop:
        vars(stop)["partial"] = found
        raise
    if unproven:
        warnings.warn(f"{unproven} of the puzzles may have a clue to spare", stacklevel=3)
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
    options = {
        "n": n,
        "remove": remove,
        "add": add,
        "keep_pattern": keep_pattern,
        "rounds": rounds,
        "status": name_list(status),
        "clues": range_text(clues),
        "symmetry": symmetry,
        "rating": range_text(rating),
        "ep": range_text(ep),
        "ed": range_text(ed),
        "level": name_list(level),
        "technique": technique,
        "minimal": minimal,
        "answer": None,
        "invert": invert,
        "nested": nested,
        "max_work": max_work,
        "max_nodes": max_nodes,
        "threads": threads,
    }
    rows = column_of([seeds] if isinstance(seeds, str) else seeds).rows
    known = column_of(() if against is None else against).rows

    def search(take: Callable[[_Rows], None]) -> None:
        if in_doubt := native.vary(rows, known, options, layout, take):
            note = (
                f"for {in_doubt} of the puzzles, a lower bound leaves the test of the rating open"
            )
            warnings.warn(note, stacklevel=4)

    return _gather(search, progress)
