"""Solve, check, rate and generate Sudoku puzzles, one at a time or by the million.

A puzzle is a string in any layout, nested lists or an integer array. Many are a sequence of those,
an N×81 or N×9×9 array, or a pandas, Polars or Arrow column. A grid comes back in the form in which
it came.

One unreadable puzzle raises `ValueError`. Among many, it gets the status "unreadable".

Functions that read puzzles take the keywords of `Layout`. Those for many take `threads`, which is
one for each core by default, and `progress`, which is called with each number of puzzles done.
"""

from _ninefold.native import VERSION
from ninefold._arguments import Layout
from ninefold._books import book, pictures
from ninefold._collections import (
    dedupe,
    read,
    select,
    split,
    stats,
    to_array,
    to_strings,
)
from ninefold._making import Found, generate, vary
from ninefold._many import (
    canon_many,
    check_many,
    count_many,
    minimize_many,
    rate_many,
    shuffle_many,
    solve_many,
)
from ninefold._names import Level, Mark, Sameness, Status, Strategy, Symmetry, Technique
from ninefold._one import canon, check, count, minimize, rate, shuffle, solutions, solve
from ninefold._results import Checked, Rated, Shuffled, Solutions, Solved
from ninefold._steps import Explanation, Mistake, Puzzle, Step, explain, hint
from ninefold._tables import (
    CanonColumns,
    CheckedColumns,
    Columns,
    CountedColumns,
    DedupedColumns,
    MinimizedColumns,
    RatedColumns,
    ReadColumns,
    SelectedColumns,
    ShuffledColumns,
    SolvedColumns,
    SplitColumns,
    Statistics,
)
from ninefold._trace import Event, Trace, trace, trace_many

__version__ = VERSION

__all__ = [
    "CanonColumns",
    "Checked",
    "CheckedColumns",
    "Columns",
    "CountedColumns",
    "DedupedColumns",
    "Event",
    "Explanation",
    "Found",
    "Layout",
    "Level",
    "Mark",
    "MinimizedColumns",
    "Mistake",
    "Puzzle",
    "Rated",
    "RatedColumns",
    "ReadColumns",
    "Sameness",
    "SelectedColumns",
    "Shuffled",
    "ShuffledColumns",
    "Solutions",
    "Solved",
    "SolvedColumns",
    "SplitColumns",
    "Statistics",
    "Status",
    "Step",
    "Strategy",
    "Symmetry",
    "Technique",
    "Trace",
    "book",
    "canon",
    "canon_many",
    "check",
    "check_many",
    "count",
    "count_many",
    "dedupe",
    "explain",
    "generate",
    "hint",
    "minimize",
    "minimize_many",
    "pictures",
    "rate",
    "rate_many",
    "read",
    "select",
    "shuffle",
    "shuffle_many",
    "solutions",
    "solve",
    "solve_many",
    "split",
    "stats",
    "to_array",
    "to_strings",
    "trace",
    "trace_many",
    "vary",
]

# Pickles name a class by its module, and the private ones may be renamed.
for _class in (
    Checked,
    Columns,
    Explanation,
    Found,
    Mistake,
    Puzzle,
    Rated,
    Shuffled,
    Solutions,
    Solved,
    Step,
):
    _class.__module__ = __name__
