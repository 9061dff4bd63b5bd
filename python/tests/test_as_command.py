"""The package gives what the command gives."""

import json
import math
from pathlib import Path

import pytest
from common import CLASHING, PUZZLE, ROOT, SOLUTION, collection, output, rows, run

import ninefold

UNIQUE = collection("minimal.txt", 300)
MIXED = [*UNIQUE[:20], *collection("multiple.txt", 5), CLASHING, PUZZLE[:80], *UNIQUE[20:]]
MIXED += collection("examples/unsolvable.txt")


def assert_same(columns, expected):
    assert {len(column) for column in columns.values()} == {len(expected)}
    for name, column in columns.items():
        for value, row in zip(column, expected, strict=True):
            is_nan = isinstance(value, float) and math.isnan(value)
            assert (None if is_nan else value or None) == (row[name] or None), (name, row)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("function", "keywords", "command"),
    [
        (ninefold.solve_many, {}, "solve"),
        (ninefold.solve_many, {"strategy": "dlx", "first": True}, "solve -s dlx --first"),
        (ninefold.solve_many, {"strategy": "mrv", "max_nodes": 99}, "solve -s mrv --max-nodes 99"),
        (ninefold.count_many, {"limit": 5}, "count --limit 5"),
        (ninefold.rate_many, {}, "rate"),
    ],
)
def test_results_are_the_commands_rows(function, keywords, command, threads):
    assert_same(function(MIXED, threads=threads, **keywords), rows(command, MIXED))


@pytest.mark.parametrize("name", ["4x4", "6x6", "12x12", "16x16", "pencil-marks"])
def test_other_sizes_and_marks(name):
    puzzles = collection(f"sizes/{name}.txt", 3)
    expected = rows("solve", puzzles)
    assert_same(ninefold.solve_many(puzzles), expected)
    assert ninefold.solve(puzzles[0]).solution == expected[0]["solution"]


def test_marking():
    wrong = SOLUTION[:2] + SOLUTION[3] + SOLUTION[2] + SOLUTION[4:]
    answers = [SOLUTION, wrong, PUZZLE, f"<answer>{SOLUTION}</answer>", "no idea"]
    records = [json.dumps({"puzzle": PUZZLE, "solution": answer}) for answer in answers]
    marks = ninefold.check_many([PUZZLE] * len(answers), answers)
    assert_same(marks, rows("check", records))
    assert [ninefold.check(PUZZLE, answer).answer for answer in answers] == list(marks.answer)


def test_one_puzzle_has_many_replies():
    replies = [f"<answer>{SOLUTION}</answer>", SOLUTION, f"<think>{SOLUTION}", SOLUTION[:72]]
    cells = [
        [int(cell) for cell in PUZZLE.replace(".", "0")[at : at + 9]] for at in range(0, 81, 9)
    ]
    for puzzle in (PUZZLE, cells):
        marks = ninefold.check_many(puzzle, replies)
        assert list(marks.answer) == ["correct", "correct", "unreadable", "incomplete"]
    assert list(ninefold.check_many(PUZZLE, replies, strict=True).score) == [1, 0, 0, 0]
    assert ninefold.check(PUZZLE, replies[3]).extracted == SOLUTION[:72].ljust(81, ".")


def test_a_reference_takes_the_place_of_the_rules():
    other = SOLUTION.translate(str.maketrans("12", "21"))
    replies = [f"<answer>{grid}</answer>" for grid in (SOLUTION, other)]
    marks = ninefold.check_many("." * 81, replies, reference=SOLUTION, strict=True)
    assert list(marks.answer) == ["correct", "different"]
    assert ninefold.check("." * 81, replies[1], reference=SOLUTION, strict=True).score == 63 / 81


def test_a_prediction_out_of_range_is_one_wrong_cell():
    predictions = [[10 if cell == 2 else int(digit) for cell, digit in enumerate(SOLUTION)]]
    assert list(ninefold.check_many([PUZZLE], predictions).cells_right) == [80]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, ""),
        ({"clues": 40}, "--clues 40"),
        ({"clues": range(36, 46), "level": "easy"}, "--clues 36..45 --level easy"),
        ({"rating": (2, None), "symmetry": "half-turn"}, "--rating 2.. --symmetry half-turn"),
        ({"size": 6}, "--size 6"),
    ],
)
def test_generate(keywords, flags):
    expected = run(f"generate -n 20 --seed 1 {flags}")[0].split()
    assert ninefold.generate(20, seed=1, **keywords) == expected


def test_variants_are_made_and_disguised():
    for rules, size in [("jigsaw", 7), ("killer,diagonal", 9)]:
        new = ninefold.generate(3, seed=1, rules=rules.split(","), size=size)
        assert new == run(f"generate -n 3 --seed 1 --rules {rules} --size {size}")[0].split()
        shuffled = ninefold.shuffle_many(new, copies=3, seed=5)
        assert shuffled.puzzle == output("shuffle -n 3 --seed 5", new).split()
        assert {ninefold.canon(copy) for copy in shuffled.puzzle} == set(
            output("canon", new).split()
        )
        assert ninefold.minimize_many(new).puzzle == new


def test_changes_to_puzzles():
    easy = collection("easy.txt", 30)
    assert ninefold.minimize_many(easy).puzzle == output("minimize", easy).split()
    assert ninefold.canon_many(easy).puzzle == output("canon", easy).split()
    shuffled = ninefold.shuffle_many(easy, copies=3, seed=5)
    assert shuffled.puzzle == output("shuffle -n 3 --seed 5", easy).split()
    assert [ninefold.canon(new) for new in shuffled.puzzle] == [
        ninefold.canon(easy[source]) for source in shuffled.source
    ]
    assert ninefold.minimize(easy[0]) == output("minimize", easy[:1]).strip()


def test_an_answer_is_disguised_with_its_puzzle():
    new = ninefold.shuffle(PUZZLE, SOLUTION, seed=1)
    assert new.puzzle != PUZZLE
    assert ninefold.solve(new.puzzle).solution == new.answer


def test_counting_and_listing():
    assert ninefold.count("." * 16) == len(set(ninefold.solutions("." * 16))) == 288
    assert ninefold.count("." * 81, limit=1000) == 1000
    assert ninefold.count(CLASHING) == 0


def kept(puzzles, flags):
    return [puzzle for puzzle, flag in zip(puzzles, flags, strict=True) if flag]


def test_dedupe_and_leaks():
    puzzles = [*UNIQUE[:10], ninefold.shuffle(UNIQUE[3], seed=1), None, *UNIQUE[10:20]]
    held_out = [PUZZLE, ninefold.shuffle(UNIQUE[12], seed=2)]
    Path("test.txt").write_text("\n".join(held_out))
    fates = ninefold.dedupe(puzzles, against=held_out)
    expected = output("dedupe --against test.txt", filter(None, puzzles)).split()
    assert kept(puzzles, fates.kept) == expected
    assert [(fates.status[row], fates.first[row]) for row in (10, 11, 14)] == [
        ("repeated", 3),
        ("unreadable", 11),
        ("leaked", 1),
    ]


def test_a_shared_solution_is_a_leak():
    fates = ninefold.dedupe([SOLUTION, PUZZLE, UNIQUE[5]], against=[UNIQUE[6], PUZZLE])
    assert list(fates.status) == ["leaked", "leaked", "kept"]
    assert (list(fates.same), list(fates.first)) == (["solution", "puzzle", ""], [1, 1, 2])
    assert ninefold.dedupe([SOLUTION], against=[PUZZLE], by="puzzle").kept[0]

    cousins = ninefold.minimize_many(ninefold.shuffle_many([SOLUTION] * 40, seed=1).puzzle).puzzle
    with pytest.raises(ValueError, match='by="puzzle"'):
        ninefold.split(cousins, {"a": 0.5, "b": 0.5})
    assert set(ninefold.split(cousins, {"a": 0.5, "b": 0.5}, by="puzzle").part) == {"a", "b"}


def test_copies_go_by_the_row_whatever_stands_before():
    rows = ninefold.shuffle_many([PUZZLE] * 3, seed=1).puzzle
    assert len(set(rows)) == 3
    assert ninefold.shuffle_many([PUZZLE, None, PUZZLE], seed=1).puzzle == [rows[0], None, rows[2]]


def test_select_split_and_stats():
    chosen = ninefold.select(UNIQUE, rating=(2, 4), clues="..24").kept
    assert kept(UNIQUE, chosen) == output("select --rating 2..4 --clues ..24", UNIQUE).split() != []
    output("split --into a=0.7,b=0.3 --seed 4 -o {}.txt", UNIQUE)
    parts = ninefold.split(UNIQUE, {"a": 0.7, "b": 0.3}, seed=4).part
    assert kept(UNIQUE, parts == "b") == Path("b.txt").read_text().split()
    assert ninefold.stats(MIXED, sample=50) == json.loads(
        output("stats -f json --sample 50", MIXED)
    )


def test_nested_rating():
    inkala = collection("examples/inkala.txt")
    assert ninefold.rate(inkala[0]).er == 10.7
    assert not ninefold.rate(inkala[0], nested=False).exact
    expected = rows("rate --max-work 100000", inkala)
    assert_same(ninefold.rate_many(inkala, max_work=100_000), expected)


def test_other_sizes_get_levels_and_steps():
    small = collection("sizes/6x6.txt")[:20]
    assert_same(ninefold.rate_many(small), rows("rate", small))
    letters = "A..D.D....D.D.BA"
    assert (ninefold.rate(letters).er, ninefold.rate(letters).level) == (None, "easy")
    assert ninefold.explain(letters)[0].grid == letters
    assert "Your A at r1c2" in ninefold.hint(letters, "AA.D.D....D.D.BA").mistakes[0].text


def test_steps():
    puzzle = collection("levels/diabolical.txt")[0]
    steps = ninefold.explain(puzzle)
    for step, row in zip(steps, rows("explain --states", [puzzle]), strict=True):
        assert all(
            getattr(step, name) == row[name] for name in row.keys() - {"line", "file", "puzzle"}
        )
    assert str(steps) in output("explain", [puzzle])
    assert [step.text for step in ninefold.hint(puzzle)] == [
        row["text"] for row in rows("hint", [puzzle])
    ]
    (mistake,) = ninefold.hint(PUZZLE, "531" + PUZZLE[3:]).mistakes
    assert (mistake.kind, mistake.cell) == ("wrong-entry", "r1c3")


@pytest.mark.parametrize("name", ["in.txt", "in.csv.gz", "in.jsonl.zst", "in.parquet"])
def test_read(name):
    output(f"convert -o {name}", UNIQUE)
    assert ninefold.read(Path(name)).puzzle == UNIQUE


def test_read_keeps_columns_and_warns_of_bad_records():
    Path("in.csv").write_text(f"id;quiz;solution\na;{PUZZLE};{SOLUTION}\nb;{PUZZLE[:80]};\n")
    with pytest.warns(UserWarning, match="line 3"):
        table = ninefold.read("in.csv", columns="id")
    assert (table.puzzle, table.solution) == ([PUZZLE, None], [SOLUTION, None])
    assert list(table.id) == ["a", "b"]
    with pytest.raises(FileNotFoundError):
        ninefold.read(ROOT / "no such file")


def test_traces_are_the_commands_events():
    puzzles = ["1..4.4....4.4..1", "................"]
    expected = rows("trace -s mrv,dlx --limit 2", puzzles)
    traces = list(ninefold.trace_many(puzzles, strategy=["mrv", "dlx"], limit=2))
    events = [event for trace in traces for event in trace]
    assert events == [ninefold.Event(**row) for row in expected]
    assert "The race, by digits written" in str(traces[0]) and "<iframe" in traces[0]._repr_html_()
    with pytest.raises(ValueError, match="appears twice"):
        ninefold.trace("11..............")
