"""Explanations and hints, and the pictures that notebooks show."""

from __future__ import annotations

import html
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, overload

from _ninefold import native
from ninefold._arguments import Grid, Layout
from ninefold._names import Technique
from ninefold._running import lone

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack


class Puzzle(str):
    """A puzzle in any form, as a line that draws itself in a notebook."""

    _layout: Layout

    def __new__(cls, puzzle: Grid, **layout: Unpack[Layout]) -> Self:
        line = native.one(native.Job.convert(), lone(puzzle)[0], (), (), layout)[0]
        new = super().__new__(cls, line)
        new._layout = layout
        return new

    def __reduce__(self) -> tuple[Any, ...]:
        return str.__new__, (type(self), str(self)), self.__dict__

    def _repr_svg_(self) -> str:
        return native.svg(self, self._layout)


class _Recipe(NamedTuple):
    """How some steps were found. It stands in for their page, which is large and seldom wanted."""

    method: str
    arguments: tuple[Any, ...]

    def steps(self) -> native.Steps:
        steps: native.Steps = getattr(native.Steps, self.method)(*self.arguments)
        return steps

    def frame(self, index: int | None) -> str:
        return framed(self.steps().html(index))


def framed(page: str) -> str:
    """A whole page, as a part of a notebook."""
    style = "width:100%;height:46rem;border:0"
    return f'<iframe title="Step by step" style="{style}" srcdoc="{html.escape(page)}"></iframe>'


class Candidate(TypedDict):
    """A digit, counted from 1, in a cell such as "r1c2"."""

    cell: str
    digit: int


class Group(TypedDict):
    """A digit in one of some cells."""

    cells: list[str]
    digit: int


Link = TypedDict("Link", {"from": Candidate, "to": Candidate, "strong": bool})
GroupLink = TypedDict("GroupLink", {"from": Group, "to": Group, "strong": bool})


@dataclass(frozen=True)
class Step:
    """One deduction, with the fields of `ninefold explain --format jsonl`."""

    step: int
    technique: Technique
    text: str
    placements: list[Candidate] = field(repr=False)
    eliminations: list[Candidate] = field(repr=False)
    cells: list[str] = field(repr=False)
    units: list[str] = field(repr=False)
    links: list[Link] = field(repr=False)
    eureka: str | None = field(repr=False)
    details: list[str] = field(repr=False)
    group_links: list[GroupLink] = field(repr=False)
    grid: str = field(repr=False)
    """The position before the step."""
    candidates: list[str] = field(repr=False)
    _prose: str = field(repr=False, compare=False)
    _recipe: _Recipe = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._prose.rstrip()

    def _repr_html_(self) -> str:
        return self._recipe.frame(self.step - 1)


@dataclass(frozen=True)
class Mistake:
    """Something that a player has got wrong."""

    kind: Literal["wrong-entry", "lost-mark"]
    cell: str
    text: str


@dataclass(frozen=True)
class Explanation(Sequence[Step]):
    """A sequence of steps. It prints as text, and plays in a notebook."""

    steps: tuple[Step, ...]
    mistakes: tuple[Mistake, ...]
    """What had to be mended before the steps, in a hint."""
    _prose: str = field(compare=False)
    _recipe: _Recipe = field(compare=False)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self.steps[index]

    def __len__(self) -> int:
        return len(self.steps)

    def __repr__(self) -> str:
        return f"<Explanation steps={len(self)} mistakes={len(self.mistakes)}>"

    def __str__(self) -> str:
        return self._prose.rstrip()

    def _repr_html_(self) -> str:
        notes = "".join(f"<p>{html.escape(mistake.text)}</p>" for mistake in self.mistakes)
        return notes + self._recipe.frame(None)


def explain(puzzle: Grid, **layout: Unpack[Layout]) -> Explanation:
    """The steps by which a person would solve a puzzle, which must have one solution."""
    return _explanation(_Recipe("explain", (lone(puzzle)[0], layout)))


def hint(
    puzzle: Grid,
    grid: Grid | None = None,
    *,
    technique: Technique | None = None,
    every: bool = False,
    **layout: Unpack[Layout],
) -> Explanation:
    """The mistakes in a player's `grid`, and the steps to the next digit once they are mended.

    `technique` asks for the simplest step of that kind, and `every` for all that are available.
    """
    progress = None if grid is None else lone(grid)[0]
    return _explanation(_Recipe("hint", (lone(puzzle)[0], progress, technique, every, layout)))


def _explanation(recipe: _Recipe) -> Explanation:
    found = recipe.steps()
    names = [each.name for each in fields(Step) if not each.name.startswith("_")]
    rows = [(json.loads(row), prose) for row, prose in found.rows()]
    steps = tuple(
        Step(**{name: row[name] for name in names}, _prose=prose, _recipe=recipe)
        for row, prose in rows
    )
    mistakes = tuple(Mistake(*mistake) for mistake in found.mistakes)
    if recipe.method == "explain":
        return Explanation(steps, mistakes, found.text(), recipe)
    lines = [mistake.text for mistake in mistakes] + [str(step) for step in steps]
    return Explanation(steps, mistakes, "\n".join(lines), recipe)
