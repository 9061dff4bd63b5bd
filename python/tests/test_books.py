"""Books and pictures are the command's."""

import numpy as np
import pytest
from common import PUZZLE, run

import ninefold

EASY, HARD = (ninefold.generate(3, seed=1, level=level) for level in ("easy", "hard"))
KILLERS = ninefold.generate(2, seed=1, size=6, rules="killer")


def test_a_book_has_the_bytes_of_the_command(tmp_path):
    for name, puzzles in {"Été": EASY, "Hard": HARD, "Sums": KILLERS}.items():
        rows = [f"{puzzle},{name} {index}" for index, puzzle in enumerate(puzzles)]
        (tmp_path / f"{name}.csv").write_text("\n".join(["puzzle,name", *rows]), "utf-8")
    inputs = " ".join(f"{tmp_path}/{name}.csv" for name in ("Été", "Hard", "Sums"))
    flags = "--chapters --subtitle Jo --paper a5 --gutter 9mm --start 5 --level-names a,b,c,d"
    run(f"print {inputs} {flags} -o {tmp_path}/book.pdf")
    book = ninefold.book(
        {"Été": EASY, "Hard": ninefold.to_array(HARD), "Sums": KILLERS},
        names=[f"{name} {index}" for name in ("Été", "Hard", "Sums") for index in range(3)][:8],
        subtitle="Jo",
        paper="a5",
        gutter="9mm",
        start=5,
        level_names=["a", "b", "c", "d"],
    )
    assert book == (tmp_path / "book.pdf").read_bytes()


def test_pictures_have_the_bytes_of_the_command(tmp_path):
    run(f"print {' '.join(EASY)} --answers -o {tmp_path}/{{}}.svg")
    files = [(tmp_path / f"{number}.svg").read_bytes() for number in (1, 2, 3)]
    assert ninefold.pictures(EASY, answers=True) == files


def test_a_shared_solution_is_a_warning():
    with pytest.warns(UserWarning, match="puzzles 1 and 2 have the same solution"):
        assert b"Answer 2" in ninefold.book([PUZZLE, PUZZLE], format="html")


def test_what_cannot_be_printed_is_named():
    with pytest.raises(ValueError, match=r'row 0 of "Two": .* more than one solution'):
        ninefold.book({"One": EASY, "Two": np.zeros((1, 81), int)})
    with pytest.raises(ValueError, match=r"U\+6570"):
        ninefold.book(EASY, title="数独")
    with pytest.raises(ValueError, match="paper: "):
        ninefold.pictures(EASY, paper="large")
    with pytest.raises(ValueError, match="3 puzzles, but 1 names"):
        ninefold.book(EASY, names=["a"])
    with pytest.raises(ValueError, match="needs a puzzle"):
        ninefold.book([])
