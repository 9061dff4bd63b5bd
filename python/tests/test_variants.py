"""A variant is a string like any other puzzle, and `rules` makes one of a plain grid."""

import numpy as np
import pytest

import ninefold

THERMO = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R2C1_3~R2C3_1~R3C2_3"
SOLVED = "1234341243212143"
JIGSAW = ".Shape~5x5.Jigsaw~0000110111222223333434444"


def test_a_variant_is_solved_and_marked_by_its_rules():
    assert ninefold.solve(THERMO).solution == SOLVED
    solutions = ninefold.solve_many([THERMO, JIGSAW, ".Renban~R1C1~R1C2"]).solution
    assert solutions[0] == SOLVED and len(solutions[1]) == 25 and solutions[2] is None
    assert ninefold.check(THERMO, SOLVED).answer == "correct"
    assert "the thermometer at r1c1" in ninefold.check(THERMO, "1243341243212134").finding
    with pytest.raises(ValueError, match="Renban"):
        ninefold.solve(".Renban~R1C1~R1C2")


@pytest.mark.parametrize("empty", ["." * 16, [0] * 16, np.zeros((4, 4), int)])
def test_rules_are_added_to_a_grid_in_any_form(empty):
    assert ninefold.count(empty, rules="diagonal") == 48
    assert list(ninefold.count_many([empty] * 2, rules=["anti-knight"]).count) == [24, 24]
    with pytest.raises(ValueError, match="killer"):
        ninefold.count(empty, rules="killer")


def test_a_full_variant_keeps_its_rules() -> None:
    givens = "".join(f"~R{at // 4 + 1}C{at % 4 + 1}_{it}" for at, it in enumerate(SOLVED))
    full = f".Shape~4x4.Diagonal~1.{givens}"
    assert ".Diagonal" in ninefold.to_strings([full])[0]
    assert ".Diagonal" in ninefold.canon(full)
    assert ninefold.solve(full).solution == SOLVED
