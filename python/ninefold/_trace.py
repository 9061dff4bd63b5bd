"""Searches, event by event."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from _ninefold import native
from ninefold._arguments import Grid, Layout
from ninefold._names import Traceable
from ninefold._running import lone
from ninefold._steps import Candidate, framed

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Unpack


@dataclass(frozen=True)
class Event:
    """One thing that a search does, with the fields of `ninefold trace --format jsonl`."""

    strategy: str = field(repr=False)
    depth: int
    event: str
    reason: str = field(repr=False)
    text: str
    line: int = field(repr=False)
    cell: str | None = field(default=None, repr=False)
    digit: int | None = field(default=None, repr=False)
    unit: str | None = field(default=None, repr=False)
    by: str | None = field(default=None, repr=False)
    options: list[Candidate] | None = field(default=None, repr=False)
    solution: str | None = field(default=None, repr=False)
    # The rest belong to the last event of a search, `end`.
    cut_short: bool | None = field(default=None, repr=False)
    events: int | None = field(default=None, repr=False)
    placements: int | None = field(default=None, repr=False)
    nodes: int | None = field(default=None, repr=False)
    dead_ends: int | None = field(default=None, repr=False)
    solutions: int | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Trace(Sequence[Event]):
    """The events of each search of a puzzle in turn. It prints as text, and plays in a notebook."""

    events: tuple[Event, ...]
    _arguments: tuple[Any, ...] = field(compare=False)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | Sequence[Event]:
        return self.events[index]

    def __len__(self) -> int:
        return len(self.events)

    def __repr__(self) -> str:
        return f"<Trace events={len(self)}>"

    def __str__(self) -> str:
        return native.Traces(*self._arguments).text().rstrip()

    def html(self) -> str:
        """The page of `ninefold trace --html`."""
        return native.Traces(*self._arguments).html()

    def _repr_html_(self) -> str:
        return framed(self.html())


def trace(
    puzzle: Grid,
    *,
    strategy: Traceable | Sequence[Traceable] = "backtrack",
    limit: int = 1,
    max_events: int = 100_000,
    **layout: Unpack[Layout],
) -> Trace:
    """What `strategy` does on the way to `limit` solutions. Several strategies make a race."""
    return next(
        trace_many([puzzle], strategy=strategy, limit=limit, max_events=max_events, **layout)
    )


def trace_many(
    puzzles: Iterable[Grid],
    *,
    strategy: Traceable | Sequence[Traceable] = "backtrack",
    limit: int = 1,
    max_events: int = 100_000,
    **layout: Unpack[Layout],
) -> Iterator[Trace]:
    """The trace of each puzzle, made as it is asked for. `line` counts the puzzles from 1."""
    names = list(dict.fromkeys([strategy] if isinstance(strategy, str) else strategy))
    for line, puzzle in enumerate(puzzles, 1):
        arguments = (lone(puzzle)[0], names, limit, max_events, layout)
        rows = native.Traces(*arguments).jsonl(line).splitlines()
        yield Trace(tuple(Event(**json.loads(row)) for row in rows), arguments)
