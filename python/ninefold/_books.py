"""Books, worksheets and pictures."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Literal

from _ninefold import native
from ninefold._arguments import Grids, Layout, name_list
from ninefold._collections import to_strings

if TYPE_CHECKING:
    from typing_extensions import Unpack


def book(
    puzzles: Grids | Mapping[str, Grids],
    *,
    format: Literal["pdf", "html"] = "pdf",
    title: str = "Sudoku",
    subtitle: str = "",
    title_page: bool = False,
    names: Iterable[object] | None = None,
    paper: str | None = None,
    gutter: str | None = None,
    per_page: Literal[1, 2, 4, 6] | None = None,
    start: int = 1,
    level_names: str | Sequence[str] | None = None,
    answers: bool = True,
    max_nodes: int | None = None,
    threads: int | None = None,
    **layout: Unpack[Layout],
) -> bytes:
    """The file that `ninefold print` writes: numbered puzzles, and then their answers.

    A mapping gives chapters, under its keys. `names` has one for each puzzle of the whole book.
    `paper` is such as "a5" or "6x9in", and `gutter` such as "8mm". `level_names` is your own four,
    or "none". A puzzle that does not have exactly one solution raises `ValueError`, and puzzles
    that share a solution bring a warning.
    """
    parts = puzzles.items() if isinstance(puzzles, Mapping) else [("", puzzles)]
    chapters = [(heading, to_strings(grids, **layout)) for heading, grids in parts]
    if not chapters or not all(lines for _, lines in chapters):
        raise ValueError("a book, and each chapter of it, needs a puzzle")
    count = sum(len(lines) for _, lines in chapters)
    captions = [""] * count if names is None else [str(name) for name in names]
    if len(captions) != count:
        raise ValueError(f"there are {count} puzzles, but {len(captions)} names")
    levels = None if level_names == "none" else name_list(level_names)
    if levels is not None and len(levels) != 4:
        raise ValueError('level_names is four names, or "none"')
    design = {
        "format": format,
        "has_pictures": False,
        "title": title,
        "subtitle": subtitle,
        "title_page": title_page,
        "paper": paper,
        "gutter": gutter,
        "per_page": None if per_page is None else str(per_page),
        "start": start,
        "is_rated": level_names != "none",
        "level_names": levels,
        "answers": answers,
        "max_nodes": max_nodes,
        "threads": threads,
        "layout": layout,
    }
    rest = iter(captions)
    named = [(heading, lines, list(islice(rest, len(lines)))) for heading, lines in chapters]
    (file,), remarks = native.print(named, design)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return file


def pictures(
    puzzles: Grids,
    *,
    format: Literal["svg", "pdf"] = "svg",
    answers: bool = False,
    paper: str | None = None,
    title: str = "Sudoku",
    start: int = 1,
    max_nodes: int | None = None,
    threads: int | None = None,
    **layout: Unpack[Layout],
) -> list[bytes]:
    """A file for each puzzle, or with `answers` for its solution, which needs no font.

    Cells are 10 mm wide, unless `paper` gives the picture's size, such as "80x80mm". `title` and
    `start` name it in its metadata. A puzzle without exactly one solution raises `ValueError`.
    """
    lines = to_strings(puzzles, **layout)
    design = {
        "format": format,
        "has_pictures": True,
        "title": title,
        "subtitle": "",
        "title_page": False,
        "paper": paper,
        "start": start,
        "is_rated": False,
        "answers": answers,
        "max_nodes": max_nodes,
        "threads": threads,
        "layout": layout,
    }
    return native.print([("", lines, [""] * len(lines))], design)[0]
