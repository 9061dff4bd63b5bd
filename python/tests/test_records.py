"""Only the puzzle changes, and nothing goes missing without an error or a field that says so."""

import gzip
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from common import PUZZLE, SOLUTION, cells

import ninefold

SMALL = "1..4.4....4.4.21"
MARKS = "".join(
    "123456789" if cell == "." else cell.rjust(int(cell), ".").ljust(9, ".") for cell in PUZZLE
)


def frame(text):
    return re.sub(r"\d", "#", text)


def test_a_prompt_and_its_reply_keep_their_words():
    prompt = f"Solve: {PUZZLE.replace('.', '0')} Use tags."
    reply = f"It is forced. <answer>{np.reshape(cells(SOLUTION), (9, 9)).tolist()}</answer>"
    many = ninefold.shuffle_many([PUZZLE, None, prompt], [SOLUTION, None, reply], copies=2, seed=1)
    one = ninefold.shuffle(prompt, reply, seed=1)
    for new, answer in [
        *zip(many.puzzle[4:], many.answer[4:], strict=True),
        (one.puzzle, one.answer),
    ]:
        assert new != prompt and (frame(new), frame(answer)) == (frame(prompt), frame(reply))
        assert ninefold.check(new, answer).answer == "correct"
    for new in ninefold.canon(prompt), ninefold.minimize_many([prompt]).puzzle[0]:
        assert new != prompt and frame(new) == frame(prompt)


def test_each_row_has_its_own_size_and_boxes():
    [tall] = ninefold.generate(1, seed=1, box=(3, 2))
    puzzles = [PUZZLE, SMALL, None, tall, MARKS, PUZZLE] * 3
    alone = [puzzle and ninefold.solve(puzzle).solution for puzzle in puzzles]
    assert tall.endswith(" box=3x2") and alone[3].endswith(" box=3x2")
    assert ninefold.solve_many(puzzles).solution == alone
    assert list(ninefold.dedupe(puzzles, by="exact").kept).count(True) in (3, 4)
    assert ninefold.solve_many([cells(PUZZLE), cells(SMALL)]).solution == [*map(cells, alone[:2])]


@pytest.mark.parametrize("blank", [-1, None, pd.NA])
def test_other_blanks_are_read_and_kept(blank):
    puzzle = [cell or blank for cell in cells(PUZZLE)]
    assert ninefold.solve(puzzle).solution == cells(SOLUTION)
    assert ninefold.solve_many([puzzle]).solution == [cells(SOLUTION)]
    assert sum(str(cell) == str(blank) for cell in ninefold.canon(puzzle)) == PUZZLE.count(".")


def test_arrays_of_other_cells():
    signed = np.array([[cell or -1 for cell in cells(PUZZLE)]], np.int8)
    assert (ninefold.canon_many(signed).puzzle == -1).sum() == PUZZLE.count(".")
    nullable = pd.DataFrame(signed).astype("Int64").replace(-1, pd.NA)
    assert list(ninefold.solve_many(nullable).status) == ["unique"]
    letters = np.frombuffer(PUZZLE.encode(), "S1").reshape(9, 9)
    assert ninefold.solve(letters).solution.tobytes() == SOLUTION.encode()
    assert ninefold.canon(letters).tobytes() == ninefold.canon(PUZZLE).encode()
    assert list(ninefold.solve_many(np.stack([letters] * 2)).status) == ["unique"] * 2


def test_nothing_goes_missing_in_silence():
    Path("cut.gz").write_bytes(gzip.compress(f"{PUZZLE}\n".encode() * 50_000)[:-200])
    Path("names.csv").write_bytes(b"by,puzzle\nRen\xe9," + PUZZLE.encode())
    for call, cause in [
        (lambda: ninefold.read("cut.gz"), "cut.gz"),
        (lambda: ninefold.read("names.csv", columns="by"), "encoding"),
        (lambda: ninefold.to_array([MARKS]), "pencil marks"),
        (lambda: ninefold.to_array([PUZZLE, SMALL, PUZZLE]), "row 1: .* sizes"),
        (lambda: ninefold.solutions("." * 81), "pass a limit"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
    assert [ninefold.solutions("." * 16, limit).exact for limit in (287, 288)] == [False, True]
    statuses = ninefold.shuffle_many([PUZZLE] * 3, [SOLUTION, SOLUTION[1:], None]).status
    assert list(statuses) == ["ok", "unreadable-answer", "ok"]
    Path("noted.txt").write_text(f"{PUZZLE}\n7 {PUZZLE} by EF\n")
    assert list(ninefold.read("noted.txt", columns="note").note) == ["", "7 by EF"]


def test_a_folder_is_read_as_its_shards(tmp_path: Path) -> None:
    for split, puzzle in [("train", PUZZLE), ("test", SOLUTION)]:
        (tmp_path / f"split={split}").mkdir()
        (tmp_path / f"split={split}" / "0.csv").write_text(f"id,puzzle\n1,{puzzle}\n")
    (tmp_path / "_SUCCESS").touch()
    table = ninefold.read(tmp_path, columns="split")
    assert table.puzzle == [SOLUTION, PUZZLE]
    assert list(table.split) == ["test", "train"]
