"""A grid comes back as it came, and a bad one says why."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from common import CLASHING, PUZZLE, SOLUTION, cells, collection

import ninefold

PUZZLES = collection("minimal.txt", 700)
SOLUTIONS = [ninefold.solve(puzzle, strategy="dlx").solution for puzzle in PUZZLES]
ARRAY, SOLVED = (np.array([cells(line) for line in lines]) for lines in (PUZZLES, SOLUTIONS))


def in_rows(values):
    return [values[start : start + 9] for start in range(0, 81, 9)]


@pytest.mark.parametrize(
    "form",
    [
        str,
        cells,
        list,
        in_rows,
        lambda line: in_rows(cells(line)),
        lambda line: in_rows(list(line)),
    ],
)
def test_one_grid(form):
    assert ninefold.solve(form(PUZZLE)).solution == form(SOLUTION)
    assert ninefold.solve_many([form(PUZZLE), None]).solution == [form(SOLUTION), None]


def test_any_layout():
    drawn = "\n".join(" ".join(row) for row in in_rows(PUZZLE.replace(".", "0")))
    assert ninefold.solve(drawn).solution == SOLUTION
    assert list(ninefold.solve_many([drawn, PUZZLE]).solution) == [SOLUTION] * 2


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "i4", "u4", "i8", "u8"])
@pytest.mark.parametrize(
    "view",
    [
        lambda array: array,
        lambda array: array.reshape(-1, 9, 9),
        lambda array: array[::-3],
        lambda array: array.reshape(-1, 9, 9).transpose(0, 2, 1),
        lambda array: array[:0],
        np.asfortranarray,
    ],
)
def test_arrays(dtype, view):
    puzzles, expected = view(ARRAY.astype(dtype)), view(SOLVED.astype(dtype))
    np.testing.assert_array_equal(ninefold.solve_many(puzzles).solution, expected, strict=True)
    for puzzle, solution in zip(puzzles[:1], expected, strict=False):
        np.testing.assert_array_equal(ninefold.solve(puzzle).solution, solution, strict=True)


@pytest.mark.parametrize(
    "column",
    [
        pd.Series,
        lambda lines: pd.Series(lines, range(5, 5 + len(lines)), object, "quiz"),
        lambda lines: pd.Series(lines, dtype="string[python]"),
        lambda lines: pd.Series(lines, dtype=pd.ArrowDtype(pa.string())),
        pl.Series,
        lambda lines: pl.Series([line and cells(line) for line in lines]),
        pa.array,
        lambda lines: pa.array(lines, pa.string_view()),
        lambda lines: pa.array([line and cells(line) for line in lines], pa.list_(pa.int8())),
        lambda lines: pa.chunked_array([lines[:3], lines[3:]], pa.large_string()),
    ],
)
def test_columns_with_a_null(column):
    result = ninefold.solve_many(column([None, *PUZZLES]))
    assert type(result.solution) is type(column(PUZZLES))
    assert result.solution.equals(column([None, *SOLUTIONS]))
    assert list(result.status) == ["unreadable"] + ["unique"] * len(PUZZLES)


@pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table])
def test_results_make_a_table(table):
    for function in (ninefold.solve_many, ninefold.rate_many, ninefold.check_many):
        columns = function([PUZZLE, CLASHING, None])
        assert table(columns).shape == (3, len(columns))


def test_conversions():
    np.testing.assert_array_equal(ninefold.to_array(PUZZLES), ARRAY)
    assert ninefold.to_strings(ARRAY) == PUZZLES
    with pytest.raises(ValueError, match="row 1"):
        ninefold.to_array([PUZZLE, "123"])


def test_a_bad_row_costs_no_other():
    array = ARRAY.copy()
    array[3, 5], array[600, 0] = 256 + 1, -2
    result = ninefold.solve_many(array)
    bad = result.status == "unreadable"
    assert list(np.flatnonzero(bad)) == [3, 600]
    np.testing.assert_array_equal(result.solution, np.where(bad[:, None], 0, SOLVED))
    assert "r1c6" in ninefold.check_many(array).finding[3]
    odd = ninefold.solve_many([PUZZLE, 7, float("nan"), [[1], [2, 3]], "\udc80", {}, PUZZLE])
    assert odd.solution == [SOLUTION, *[None] * 5, SOLUTION]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ninefold.solve(PUZZLE[:80]), "80"),
        (lambda: ninefold.solve(PUZZLE.replace("9", "@", 1)), "@"),
        (lambda: ninefold.solve(None), "missing"),
        (lambda: ninefold.solve(ARRAY[0, :80]), "80"),
        (lambda: ninefold.solve(ARRAY[0] + 1), "subtract 1"),
        (lambda: ninefold.solve_many(ARRAY + 1), "subtract 1"),
        (lambda: ninefold.solve_many(ARRAY[:, :80]), "shape"),
        (lambda: ninefold.solve_many(ARRAY[0]), "shape"),
        (lambda: ninefold.check_many(PUZZLES, SOLUTIONS[1:]), "699 answers"),
        (lambda: ninefold.rate(CLASHING), "twice in row 1"),
        (lambda: ninefold.rate("." * 16), "more than one solution"),
        (lambda: ninefold.explain("." * 81), "solution"),
        (lambda: ninefold.solve(PUZZLE, strategy="magic"), "strategy"),
        (lambda: ninefold.solve_many(PUZZLES, threads=-1), "threads"),
        (lambda: ninefold.generate(1, clues=5), "clues"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("puzzles", [PUZZLE, ARRAY / 1, pd.DataFrame({"quiz": PUZZLES})])
def test_what_is_no_collection_is_refused(puzzles):
    with pytest.raises(TypeError):
        ninefold.solve_many(puzzles)
