"""The annotations: they are true, and a type checker can use them."""

import dataclasses
import typing
from pathlib import Path

import numpy as np
import pytest
from common import PUZZLE, SOLUTION
from mypy import api

import ninefold

PUZZLES, ANSWERS = [PUZZLE], [SOLUTION]
CALLS = {
    ninefold.solve_many: (PUZZLES,),
    ninefold.count_many: (PUZZLES,),
    ninefold.check_many: (PUZZLES, ANSWERS),
    ninefold.rate_many: (PUZZLES,),
    ninefold.minimize_many: (PUZZLES,),
    ninefold.canon_many: (PUZZLES, ANSWERS),
    ninefold.shuffle_many: (PUZZLES, ANSWERS),
    ninefold.dedupe: (PUZZLES,),
    ninefold.split: (PUZZLES, {"all": 1}),
    ninefold.select: (PUZZLES,),
    ninefold.read: (Path(__file__).parents[2] / "puzzles/examples/wikipedia.txt",),
}


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_a_table_has_the_columns_of_its_type(function):
    table = function(*CALLS[function])
    assert type(table).__name__ == function.__annotations__["return"]
    hints = typing.get_type_hints(type(table))
    assert set(table) == set(hints)
    for name, column in table.items():
        if isinstance(column, np.ndarray):
            assert hints[name] == np.typing.NDArray[column.dtype.type], name


def test_statistics_have_the_keys_of_their_type():
    assert list(ninefold.stats(PUZZLES)) == list(ninefold.Statistics.__annotations__)


def test_a_status_is_one_of_its_words():
    results = [
        ninefold.solve(PUZZLE),
        ninefold.solve(PUZZLE, first=True),
        ninefold.solve("." * 81),
        ninefold.solve("." * 81, max_nodes=0),
        ninefold.solve("11".ljust(81, ".")),
        ninefold.solve("12345678.........9".ljust(81, ".")),
    ]
    words = typing.get_args(dataclasses.fields(ninefold.Solved)[0].type)
    assert {result.status for result in results} == set(words)


def test_mypy_finds_each_slip_and_nothing_else(tmp_path, monkeypatch):
    slips = [
        "ninefold.rate_many(p).typo",
        'ninefold.generate(level="hrad")',
        'ninefold.select(p, level=["easy", "hrad"])',
        'ninefold.select(p, technique="xwnig")',
        'ninefold.solve(p[0], strategy="dxl")',
        'ninefold.solve(p[0]).status == "uniqeu"',
        'ninefold.stats(p)["puzzels"]',
        'ninefold.explain(p[0])[0].placements[0]["cel"]',
    ]
    sound = [
        "import ninefold",
        'p = ninefold.generate(3, level="hard", symmetry="mirror")',
        "mean: float = float(ninefold.rate_many(p).er.mean())",
        'kept = ninefold.select(p, level=["easy", "hard"], status="unique").kept',
    ]
    (tmp_path / "user.py").write_text("\n".join(sound + slips))
    monkeypatch.chdir(tmp_path)
    report, _, _ = api.run(["--strict", "user.py"])
    lines = {int(line.split(":")[1]) for line in report.splitlines() if ": error:" in line}
    assert lines == set(range(len(sound) + 1, len(sound) + len(slips) + 1)), report
