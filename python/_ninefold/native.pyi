from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias, final

__all__ = [
    "VERSION",
    "Job",
    "Lines",
    "Steps",
    "Traces",
    "command",
    "dedupe",
    "generate",
    "many",
    "one",
    "print",
    "read",
    "stats",
    "svg",
    "vary",
]

_Item: TypeAlias = str | list[int] | None
_Keywords: TypeAlias = Mapping[str, object]
_Take: TypeAlias = Callable[[dict[str, Any]], object]
_Found: TypeAlias = Callable[[list[tuple[str, int, bool]]], object]
_Progress: TypeAlias = Callable[[int], object] | None

VERSION: str

@final
class Job:
    @property
    def rows_each(self) -> int: ...
    @staticmethod
    def solve(strategy: str | None, first: bool, max_nodes: int | None) -> Job: ...
    @staticmethod
    def count(limit: int | None, strategy: str | None, max_nodes: int | None) -> Job: ...
    @staticmethod
    def solutions(limit: int, strategy: str | None) -> Job: ...
    @staticmethod
    def check(max_nodes: int | None) -> Job: ...
    @staticmethod
    def rate(nested: bool, max_work: int | None) -> Job: ...
    @staticmethod
    def minimize(max_nodes: int | None) -> Job: ...
    @staticmethod
    def canon() -> Job: ...
    @staticmethod
    def shuffle(seed: int, copies: int) -> Job: ...
    @staticmethod
    def convert() -> Job: ...
    @staticmethod
    def split(puzzles: object, options: _Keywords, layout: _Keywords) -> Job: ...
    @staticmethod
    def select(keywords: _Keywords) -> Job: ...

@final
class Lines:
    def __len__(self) -> int: ...
    def extend(self, other: Lines) -> None: ...
    def take_list(self) -> list[str | None]: ...
    def take_arrow(self) -> object: ...

@final
class Steps:
    @property
    def mistakes(self) -> list[tuple[Any, str, str]]: ...
    @staticmethod
    def explain(puzzle: _Item, layout: _Keywords) -> Steps: ...
    @staticmethod
    def hint(
        puzzle: _Item, grid: _Item, technique: str | None, every: bool, layout: _Keywords
    ) -> Steps: ...
    def rows(self) -> list[tuple[str, str]]: ...
    def text(self) -> str: ...
    def html(self, index: int | None) -> str: ...

@final
class Traces:
    def __new__(
        cls,
        puzzle: _Item,
        strategies: Sequence[str],
        limit: int,
        max_events: int,
        layout: _Keywords,
    ) -> Traces: ...
    def jsonl(self, line: int) -> str: ...
    def text(self) -> str: ...
    def html(self) -> str: ...

def command(arguments: Sequence[str]) -> int: ...
def dedupe(
    puzzles: object,
    against: object,
    options: _Keywords,
    layout: _Keywords,
    threads: int | None,
    progress: _Progress,
    take: _Take,
) -> None: ...
def generate(wishes: _Keywords, take: _Found) -> None: ...
def many(
    job: Job,
    columns: Sequence[object],
    as_cells: Sequence[str],
    layout: _Keywords,
    threads: int | None,
    take: _Take,
) -> None: ...
def one(
    job: Job, puzzle: _Item, answers: Sequence[_Item], as_cells: Sequence[str], layout: _Keywords, /
) -> list[Any]: ...
def print(
    chapters: Sequence[tuple[str, Sequence[str], Sequence[str]]],
    design: _Keywords,
    layout: _Keywords,
    threads: int | None,
) -> tuple[list[bytes], list[str]]: ...
def read(path: str | PathLike[str], choices: _Keywords, layout: _Keywords, take: _Take) -> None: ...
def stats(
    puzzles: object, study: _Keywords, layout: _Keywords, threads: int | None, progress: _Progress
) -> str: ...
def svg(puzzle: _Item, layout: _Keywords) -> str: ...
def vary(
    seeds: object, against: object, options: _Keywords, layout: _Keywords, take: _Found
) -> int: ...
