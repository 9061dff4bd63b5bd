"""The operations on one puzzle."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from _ninefold.native import Job, one
from ninefold._arguments import Absent, Grid, Layout, seed_or_random
from ninefold._grids import TEXT, item
from ninefold._names import Strategy
from ninefold._results import Checked, Rated, Shuffled, Solutions, Solved
from ninefold._running import lone, marking

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    puzzle: Grid,
    *,
    strategy: Strategy | None = None,
    first: bool = False,
    max_nodes: int | None = None,
    **layout: Unpack[Layout],
) -> Solved:
    """Solve a puzzle, and prove whether the solution is unique.

    `strategy` is any that `ninefold solve -s` takes. `first` stops at the first solution, and
    `max_nodes` gives up after that many digits have been tried.
    """
    given, form = lone(puzzle)
    job = Job.solve(strategy, first, max_nodes)
    solved = Solved(*one(job, given, (), ("solution",) if form.has_cells else (), layout))
    if form is not TEXT:
        solved.solution = form.restore(solved.solution)
    return solved


def count(
    puzzle: Grid,
    limit: int | None = 1_000_000,
    *,
    strategy: Strategy | None = None,
    **layout: Unpack[Layout],
) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    found: int = one(Job.count(limit, strategy, None), lone(puzzle)[0], (), (), layout)[0]
    return found


def solutions(
    puzzle: Grid,
    limit: int | None = None,
    *,
    strategy: Strategy | None = None,
    **layout: Unpack[Layout],
) -> Solutions:
    """A list of the solutions, or of the first `limit`; its `exact` says whether those are all.

    The limit may be up to 1,000,000. Without one, more than 1,000 solutions raise `ValueError`.
    """
    (given, form), most = lone(puzzle), 1000 if limit is None else limit
    grids = one(Job.solutions(most, strategy), given, (), ["puzzle"] * form.has_cells, layout)
    if limit is None and len(grids) > most:
        raise ValueError(f"the puzzle has more than {most:,} solutions; pass a limit")
    found = Solutions(map(form.make, grids[:most]))
    found.exact = len(grids) <= most
    return found


def check(
    puzzle: Grid,
    answer: Grid | Absent | None = Absent.ANSWER,
    *,
    reference: Grid | None = None,
    strict: bool = False,
    max_nodes: int | None = None,
    **layout: Unpack[Layout],
) -> Checked:
    """Say what is wrong with a puzzle, and mark an answer to it.

    The answer may be a model's whole reply. What its `<answer>` tags hold is marked, or else,
    unless `strict`, the last grid or placements that it offers outside `<think>`. An answer that
    cannot be read is marked so, and raises nothing. A `reference` takes the place of the rules.
    """
    answers = [] if answer is Absent.ANSWER else [item(answer)]
    answers += [item(reference)] if answers and reference is not None else []
    given, form = lone(puzzle)
    as_cells = ("extracted",) if form.has_cells else ()
    values = one(Job.check(max_nodes), given, answers, as_cells, marking(layout, strict=strict))
    checked = Checked(*values)
    if form is not TEXT:
        checked.extracted = form.restore(checked.extracted)
    return checked


def rate(
    puzzle: Grid, *, nested: bool = True, max_work: int | None = None, **layout: Unpack[Layout]
) -> Rated:
    """Rate a puzzle. Unless it has exactly one solution, this raises `ValueError`.

    The very hardest can take seconds; `max_work` bounds that, and `nested=False` spares it.
    """
    return Rated(*one(Job.rate(nested, max_work), lone(puzzle)[0], (), (), layout))


def minimize(puzzle: Grid, *, max_nodes: int | None = None, **layout: Unpack[Layout]) -> Any:
    """The puzzle without its spare clues. It must have exactly one solution.

    If it is too dear to prove every clue that is left needed, as is usual at 25×25, this raises
    `RuntimeError`. `minimize_many` gives such a puzzle, with `minimal` False.
    """
    given, form = lone(puzzle)
    new, is_minimal, _ = one(
        Job.minimize(max_nodes), given, (), ["puzzle"] * form.has_cells, layout
    )
    if not is_minimal:
        raise RuntimeError("some clues were too dear to prove needed; minimize_many keeps them")
    return form.make(new)


def canon(puzzle: Grid, **layout: Unpack[Layout]) -> Any:
    """The form that all the disguises of a puzzle share. Up to 9×9 it is the minlex form."""
    return _changed(Job.canon(), puzzle, layout)


@overload
def shuffle(puzzle: Grid, *, seed: int | None = None, **layout: Unpack[Layout]) -> Any: ...
@overload
def shuffle(
    puzzle: Grid, answer: Grid, *, seed: int | None = None, **layout: Unpack[Layout]
) -> Shuffled: ...
def shuffle(
    puzzle: Grid,
    answer: Grid | Absent = Absent.ANSWER,
    *,
    seed: int | None = None,
    **layout: Unpack[Layout],
) -> Any:
    """An equivalent puzzle, with its digits relabelled and its lines moved.

    With an answer, the result has both, in the same disguise. It depends only on the puzzle and the
    seed, which is random by default.
    """
    job = Job.shuffle(seed_or_random(seed), 1)
    if answer is Absent.ANSWER:
        return _changed(job, puzzle, layout)
    (given, form), (given_answer, answer_form) = lone(puzzle), lone(answer)
    as_cells = ["puzzle"] * form.has_cells + ["answer"] * answer_form.has_cells
    new, new_answer, _ = one(job, given, (given_answer,), as_cells, layout)
    if new_answer is None:
        raise ValueError(check(puzzle, answer, **layout).finding)
    return Shuffled(form.make(new), answer_form.make(new_answer))


def _changed(job: Job, puzzle: Grid, layout: Layout) -> Any:
    given, form = lone(puzzle)
    return form.make(one(job, given, (), ["puzzle"] * form.has_cells, layout)[0])
