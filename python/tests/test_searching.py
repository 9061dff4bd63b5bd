"""The searches give what the command gives."""

import pickle

import pytest
from common import PUZZLE, SOLUTION, collection, rows

import ninefold

SEEDS = collection("minimal.txt", 5)


def assert_same(found, expected):
    assert found and found == [row["puzzle"] for row in expected]
    assert found.family == [row["family"] for row in expected]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"keep_pattern": True, "remove": 2}, "--keep-pattern --remove 2"),
        ({"n": 300, "rounds": 2, "minimal": True}, "-n 300 --rounds 2 --minimal"),
        ({"ep": (1.5, None), "ed": (None, 2)}, "--ep 1.5.. --ed ..2"),
    ],
)
def test_vary(keywords, flags):
    assert_same(ninefold.vary(SEEDS, **keywords), rows(f"vary {flags}", SEEDS))


def test_vary_takes_any_form_and_refuses_a_bad_row():
    found = ninefold.vary(ninefold.to_array(SEEDS))
    first = {p for p, family in zip(found, found.family, strict=True) if family == 1}
    assert set(ninefold.vary(SEEDS[0])) == first
    assert set(ninefold.vary(SEEDS, against=found[2:])) == set(found[:2])
    with pytest.raises(ValueError, match="row 1 of against"):
        ninefold.vary(SEEDS, against=[PUZZLE, "oops"])
    with pytest.raises(ValueError, match="same number"):
        ninefold.vary(SEEDS, keep_pattern=True, remove=2, add=1)


def test_generate(tmp_path):
    found = ninefold.generate(9, seed=1, pattern=SEEDS[0])
    assert_same(found, rows(f"generate -n 9 --seed 1 --pattern {SEEDS[0]}", []))
    (tmp_path / "shape").write_text(SEEDS[0])
    assert ninefold.generate(9, seed=1, pattern=tmp_path / "shape") == found
    assert pickle.loads(pickle.dumps(found)).family == found.family
    assert_same(
        ninefold.generate(5, seed=1, clues=20), rows("generate -n5 --seed 1 --clues 20", [])
    )


def test_what_was_found_outlives_an_interruption():
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as stop:
        ninefold.generate(10**9, seed=1, pattern=PUZZLE, progress=interrupt)
    partial = stop.value.partial
    assert partial and partial == ninefold.generate(len(partial), seed=1, pattern=PUZZLE)


def test_split_keeps_groups_together():
    puzzles = [*collection("minimal.txt", 200), PUZZLE, SOLUTION, "oops"]
    groups = [at % 50 for at in range(200)] + [1.0, "2", None]
    parts = ninefold.split(puzzles, {"a": 0.5, "b": 0.5}, groups=groups).part
    assert list(parts[:200]) == list(parts[:50]) * 4 and set(parts[:50]) == {"a", "b"}
    assert parts[1] == parts[2] == parts[200] == parts[201]
    with pytest.raises(ValueError, match="but 2 groups"):
        ninefold.split(puzzles, {"a": 1}, groups=[1, 2])


def test_a_budget_leaves_a_row_without_a_part():
    hard = collection("examples/inkala.txt")
    assert list(ninefold.split(hard, {"a": 1}, max_nodes=2).status) == ["gave-up"]
    with pytest.raises(ValueError, match="budget"):
        ninefold.dedupe([PUZZLE], against=hard, max_nodes=2)
