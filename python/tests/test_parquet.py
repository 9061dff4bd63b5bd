"""The command's Parquet, against pyarrow, pandas, Polars and DuckDB."""

import datetime
import decimal
import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from common import NINEFOLD, cells, run

ROWS = 300
PUZZLES = run(f"generate -n {ROWS} --seed 1")[0].split()
SOLUTIONS = run("solve", stdin="\n".join(PUZZLES).encode())[0].split()


def in_rows(values: Any) -> list[Any]:
    return [values[start : start + 9] for start in range(0, 81, 9)]


def with_nulls(value: Callable[[int], Any], kind: pa.DataType) -> pa.Array:
    return pa.array([None if row % 7 == 0 else value(row) for row in range(ROWS)], kind)


def dataset() -> pa.Table:
    """A column of each kind that a data frame may have."""
    noon = datetime.datetime(2020, 1, 1, 12, tzinfo=datetime.UTC)
    nested = pa.struct([("tags", pa.list_(pa.string())), ("score", pa.float32())])
    table = pa.table(
        {
            "id": pa.array(range(ROWS), pa.int32()),
            "puzzle": PUZZLES,
            "huge": with_nulls(lambda row: 2**64 - row, pa.uint64()),
            "ratio": with_nulls(lambda row: row / 3 if row > 1 else float("inf"), pa.float64()),
            "price": with_nulls(lambda row: decimal.Decimal(row) / 4, pa.decimal128(9, 2)),
            "flag": with_nulls(lambda row: row % 2 == 0, pa.bool_()),
            "name": with_nulls(lambda row: f'="José"\n{row}', pa.large_string()),
            "kind": with_nulls(lambda row: "abc"[row % 3], pa.string()).dictionary_encode(),
            "blob": with_nulls(lambda row: bytes([255, row % 256]), pa.binary()),
            "day": with_nulls(lambda row: datetime.date(2020, 1, 1 + row % 28), pa.date32()),
            "when": with_nulls(lambda _: noon, pa.timestamp("us", "Europe/Paris")),
            "took": with_nulls(lambda row: row, pa.duration("ms")),
            "meta": with_nulls(lambda row: {"tags": ["x", None][: row % 3], "score": 0.1}, nested),
            "map": with_nulls(lambda row: [(row, "a")], pa.map_(pa.int16(), pa.string())),
            "nothing": pa.nulls(ROWS),
        }
    )
    schema = table.schema.set(0, pa.field("id", pa.int32(), nullable=False))
    return table.cast(schema).replace_schema_metadata({"origin": "test"})


def stored(table: pa.Table, name: str, **options: Any) -> pa.Table:
    """Writes the table, and returns it as pyarrow itself reads it back."""
    pq.write_table(table, name, **options)
    return pq.read_table(name)


def assert_keeps(name: str, expected: pa.Table) -> pa.Table:
    found = pq.read_table(name)
    own = found.select(expected.column_names)
    assert own.schema.equals(expected.schema), (own.schema, expected.schema)
    assert own.to_pylist() == expected.to_pylist(), name
    return found


def assert_refused(inputs: str, column: str) -> None:
    Path("out.parquet").write_text("old")
    message = run(f"convert {inputs} -o out.parquet", status=2)[1]
    assert f'"{column}"' in message and Path("out.parquet").read_text() == "old", message


def test_columns_keep_their_types_and_ours_are_typed() -> None:
    for codec in ["none", "snappy", "gzip", "zstd", "lz4", "brotli"]:
        table = stored(dataset(), "in.parquet", compression=codec, row_group_size=64)
        run("solve in.parquet -o out.parquet")
        solved = assert_keeps("out.parquet", table)
        assert solved["solution"].to_pylist() == SOLUTIONS
    assert solved["line"].to_pylist() == list(range(1, ROWS + 1))
    assert solved.schema.metadata[b"origin"] == b"test"
    run("rate in.parquet --max-rating 2 -o rated.parquet")
    schema = pq.read_schema("rated.parquet")
    types = [schema.field(name).type for name in ["er", "exact", "level", "line"]]
    assert types == [pa.float64(), pa.bool_(), pa.string(), pa.int64()], types


def test_rows_keep_their_columns_in_any_order() -> None:
    table = stored(dataset(), "in.parquet", row_group_size=50)
    run("select in.parquet --sort clues -o out.parquet")
    by_clues = sorted(range(ROWS), key=lambda row: -PUZZLES[row].count("."))
    assert_keeps("out.parquet", table.take(by_clues))
    run("split in.parquet --into a=0.5,b=0.5 --seed 1 -o part-{}.parquet")
    parts = {name: pq.read_table(name)["id"].to_pylist() for name in Path().glob("part-*")}
    assert sorted(row for ids in parts.values() for row in ids) == list(range(ROWS))
    for name, ids in parts.items():
        assert_keeps(str(name), table.take(ids))


def test_a_puzzle_is_a_string_or_a_list_and_stays_one() -> None:
    forms: list[tuple[pa.DataType, Callable[[str], Any]]] = [
        (pa.large_string(), str),
        (pa.string_view(), str),
        (pa.dictionary(pa.int32(), pa.string()), str),
        (pa.binary(), str.encode),
        (pa.large_binary(), str.encode),
        (pa.binary_view(), str.encode),
        (pa.binary(81), str.encode),
        (pa.list_view(pa.int8()), cells),
        (pa.list_(pa.int8()), lambda line: [cell or None for cell in cells(line)]),
        (pa.list_(pa.int64()), cells),
        (pa.list_(pa.float32()), cells),
        (pa.list_(pa.uint8(), 81), cells),
        (pa.list_(pa.list_(pa.int8())), lambda line: in_rows(cells(line))),
        (pa.list_(pa.string()), in_rows),
        (pa.struct([("grid", pa.list_(pa.int8()))]), lambda line: {"grid": cells(line)}),
    ]
    shuffled = run("shuffle --seed 1", stdin="\n".join(PUZZLES).encode())[0].split()
    for kind, form in forms:
        flag = "--puzzle-column puzzle.grid" if pa.types.is_struct(kind) else ""
        stored(pa.table({"puzzle": pa.array(map(form, PUZZLES), kind)}), "in.parquet")
        assert run(f"solve in.parquet {flag}")[0].split() == SOLUTIONS, kind
        run(f"shuffle in.parquet --seed 1 -o out.parquet {flag}")
        expected = pa.table({"puzzle": pa.array(map(form, shuffled), kind)})
        assert_keeps("out.parquet", stored(expected, "expected.parquet"))


def test_shards_are_one_input() -> None:
    table = stored(dataset(), "whole.parquet")
    stored(table.slice(0, 100), "0.parquet")
    stored(table.slice(100).select(table.column_names[::-1]), "1.parquet")
    run("convert 0.parquet 1.parquet -o out.parquet")
    assert_keeps("out.parquet", table)
    stored(pa.table({"puzzle": PUZZLES[:1], "n": pa.array([1], pa.int8())}), "0.parquet")
    stored(pa.table({"n": [2.5], "puzzle": PUZZLES[1:2], "more": [True]}), "1.parquet")
    run("convert 0.parquet 1.parquet -o out.parquet")
    merged = {"puzzle": PUZZLES[:2], "n": [1.0, 2.5], "more": [None, True]}
    assert_keeps("out.parquet", pa.table(merged))


def test_json_keeps_its_types_both_ways() -> None:
    records = [
        {"puzzle": PUZZLES[0], "n": 1, "x": 1, "meta": {"tags": []}, "note": None},
        {"puzzle": PUZZLES[1], "n": None, "x": 2.5, "meta": {"tags": ["a"]}, "note": "é"},
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    run("convert in.jsonl -o out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == records
    piped = run("convert -f jsonl", stdin=Path("out.parquet").read_bytes())[0]
    assert [json.loads(line) for line in piped.splitlines()] == records


def test_a_time_with_a_zone_becomes_text_in_utc() -> None:
    noon, kind = datetime.datetime(2020, 1, 1, 12, tzinfo=datetime.UTC), pa.timestamp("ms", "CET")
    nested = pa.struct([("all", pa.list_(kind)), ("named", pa.map_(pa.string(), kind))])
    times = pa.array([{"all": [noon], "named": [("a", noon)]}], nested)
    table = pa.table({"puzzle": PUZZLES[:1], "at": pa.array([noon], kind), "times": times})
    stored(table, "in.parquet")
    row, text = json.loads(run("convert in.parquet -f jsonl")[0]), "2020-01-01T12:00:00Z"
    assert (row["at"], row["times"]) == (text, {"all": [text], "named": {"a": text}})


def test_a_missing_puzzle_keeps_its_row() -> None:
    table = stored(pa.table({"id": [1, 2, 3], "puzzle": [None, PUZZLES[0], "1"]}), "in.parquet")
    assert "in.parquet:3" in run("solve in.parquet -o out.parquet", status=1)[1]
    statuses = assert_keeps("out.parquet", table)["status"].to_pylist()
    assert statuses == ["unreadable", "unique", "unreadable"]


def test_damage_keeps_the_rows_before_it() -> None:
    stored(dataset(), "in.parquet", row_group_size=100, write_page_checksum=True)
    whole = Path("in.parquet").read_bytes()
    start = pq.read_metadata("in.parquet").row_group(2).column(1).dictionary_page_offset + 99
    Path("bad.parquet").write_bytes(whole[:start] + bytes(20) + whole[start + 20 :])
    solved, message = run("solve bad.parquet", status=2)
    assert solved.split() == SOLUTIONS[:200] and "row 201" in message, message

    stored(dataset(), "in.parquet", compression="none")
    whole, lots = Path("in.parquet").read_bytes(), random.Random(1)
    for _ in range(40):
        damaged = bytearray(whole)
        for place in lots.sample(range(4, len(whole)), 3):
            damaged[place] = lots.randrange(256)
        command = [str(NINEFOLD), "convert", "-o", "out.parquet"]
        done = subprocess.run(command, input=damaged, capture_output=True, check=False)
        assert done.returncode in (0, 1, 2) and b"panic" not in done.stderr, done.stderr


def test_a_small_file_cannot_unpack_without_limit() -> None:
    blobs = pa.array([bytes(30 << 20)] * 10, pa.large_binary())
    table = pa.table({"puzzle": PUZZLES[:10], "blob": blobs})
    pq.write_table(table, "in.parquet", compression="zstd", use_dictionary=False)
    assert "limit" in run("solve in.parquet", status=2)[1]


def test_a_few_large_rows_are_within_the_limit() -> None:
    table = pa.table({"puzzle": PUZZLES[:3], "text": ["a" * (70 << 20), "b", "c"]})
    pq.write_table(table, "in.parquet")
    assert run("solve in.parquet")[0].split() == SOLUTIONS[:3]


def test_a_flipped_bit_in_our_own_file_never_gives_other_puzzles() -> None:
    run("convert -o in.parquet", stdin="\n".join(PUZZLES[:20]).encode())
    whole, lots = Path("in.parquet").read_bytes(), random.Random(1)
    assert pq.read_table("in.parquet", page_checksum_verification=True).num_rows == 20
    for place in lots.sample(range(4, len(whole)), 60):
        damaged = bytearray(whole)
        damaged[place] ^= 1 << lots.randrange(8)
        done = subprocess.run([NINEFOLD, "convert"], input=damaged, capture_output=True)
        assert done.returncode == 2 or done.stdout.decode().split() == PUZZLES[:20], place


def random_type(lots: random.Random, depth: int) -> tuple[pa.DataType, Callable[[], Any]]:
    """A type, and a maker of its values."""
    leaves: list[tuple[pa.DataType, Callable[[], Any]]] = [
        (pa.bool_(), lambda: lots.random() < 0.5),
        (pa.int8(), lambda: lots.randrange(-128, 128)),
        (pa.uint64(), lambda: lots.getrandbits(64)),
        (pa.float32(), lambda: lots.choice([lots.random(), float("-inf")])),
        (pa.string(), lambda: lots.choice(["", 'é"\n', "x"])),
        (pa.binary(), lambda: lots.choice([b"ff", b"\xff"])),
        (pa.timestamp("us", "Asia/Tokyo"), lambda: lots.getrandbits(50)),
        (pa.duration("s"), lambda: lots.getrandbits(20)),
        (pa.decimal128(30, 4), lambda: decimal.Decimal(lots.randrange(-999, 999)) / 100),
    ]
    shape = lots.choice(["leaf", "list", "map", "struct"]) if depth else "leaf"
    if shape == "leaf":
        kind, make = lots.choice(leaves)
    elif shape == "struct":
        members = {name: random_type(lots, depth - 1) for name in "abc"[: lots.randint(1, 3)]}
        kind = pa.struct({name: member[0] for name, member in members.items()})
        make = lambda: {name: member[1]() for name, member in members.items()}  # noqa: E731
    else:
        (item, one), keys = random_type(lots, depth - 1), lots.choice(["xyz", [1, 2, 3]])
        if shape == "list":
            kind, make = pa.list_(item), lambda: [one() for _ in range(lots.randrange(3))]
        else:
            kind = pa.map_(pa.array(list(keys)).type, item)
            make = lambda: [(key, one()) for key in keys[: lots.randrange(3)]]  # noqa: E731
    return kind, lambda: None if lots.random() < 0.2 else make()


@pytest.mark.parametrize("seed", range(8))
def test_only_the_grids_of_a_struct_change(seed: int) -> None:
    lots, puzzles = random.Random(seed), PUZZLES[:40]
    others = {f"c{index}": random_type(lots, 3) for index in range(6)}
    rest = [{name: make() for name, (_, make) in others.items()} for _ in puzzles]
    kinds = {name: kind for name, (kind, _) in others.items()}
    kind = pa.struct({"puzzle": pa.string(), **kinds, "answers": pa.list_(pa.list_(pa.int8()))})

    def table(lines: list[str]) -> pa.Table:
        answers = run("solve", stdin="\n".join(lines).encode())[0].split()
        rows = zip(lines, rest, answers, strict=True)
        task = [{"puzzle": line, **own, "answers": [cells(answer)]} for line, own, answer in rows]
        return pa.table({"task": pa.array(task, kind)})

    stored(table(puzzles), "in.parquet", data_page_version=lots.choice(["1.0", "2.0"]))
    run("shuffle in.parquet --seed 1 --puzzle-column task.puzzle -o out.parquet")
    shuffled = [row["puzzle"] for row in pq.read_table("out.parquet")["task"].to_pylist()]
    assert not set(shuffled) & set(puzzles)
    assert_keeps("out.parquet", stored(table(shuffled), "expected.parquet"))
    assert duckdb.sql("FROM 'out.parquet' EXCEPT FROM 'expected.parquet'").shape[0] == 0


def test_polars_reads_what_it_wrote() -> None:
    frame = pl.from_arrow(dataset().drop_columns(["map"]))
    assert isinstance(frame, pl.DataFrame)
    level = pl.Series(["hard"] * ROWS, dtype=pl.Enum(["easy", "hard"]))
    frame = frame.with_columns(level=level)
    frame.write_parquet("in.parquet")
    run("solve in.parquet -o out.parquet")
    found = pl.read_parquet("out.parquet")
    assert found["solution"].to_list() == SOLUTIONS
    assert found.select(frame.columns).schema == frame.schema
    assert found.select(frame.columns).equals(frame)


def data_frame(index: Any) -> pd.DataFrame:
    levels = pd.Categorical(["hard", "easy", None] * 4, ["easy", "fair", "hard"], ordered=True)
    columns = {"level": levels, "tag": pd.Categorical(["b", "a"] * 6), "n": pd.array([1, None] * 6)}
    return pd.DataFrame({"puzzle": PUZZLES[:12], **columns}, index=index)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(101, 113, name="id"),
        pd.RangeIndex(12, name="id"),
        pd.RangeIndex(35, 0, -3),
        pd.RangeIndex(12, name="tag"),
        pd.Index(list("abcdefghijkl"), name="id"),
        pd.MultiIndex.from_product([["x", "y"], range(6)]),
    ],
)
def test_pandas_reads_each_row_as_it_was(index: Any) -> None:
    frame = data_frame(index)
    frame.to_parquet("in.parquet", row_group_size=5)
    run("select in.parquet --sort -clues -o out.parquet")
    expected = frame.iloc[sorted(range(12), key=lambda row: PUZZLES[row].count("."))]
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet")[frame.columns], expected)


def test_an_index_is_a_column_unless_it_only_counts_the_rows() -> None:
    data_frame(pd.RangeIndex(101, 113, name="id")).to_parquet("in.parquet")
    assert run("convert in.parquet -f csv")[0].split()[1] == f"{PUZZLES[0]},hard,b,1,101"
    frame = data_frame(None)
    frame.to_parquet("in.parquet")
    assert run("convert in.parquet -f csv")[0].split()[0] == "puzzle,level,tag,n"
    frame[:5].to_parquet("0.parquet")
    frame[5:].to_parquet("1.parquet")
    run("convert 1.parquet 0.parquet -o out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), pd.concat([frame[5:], frame[:5]]))


def test_pandas_opens_shards_whose_notes_differ() -> None:
    one = pd.DataFrame({"puzzle": PUZZLES[:2], "n": pd.array([1, None], "Int8"), 7: [1, 2]})
    two = pd.DataFrame({"puzzle": PUZZLES[2:4], "n": [0.5, 300], "id": ["a", "b"]})
    one.rename(columns=str).rename_axis("row").to_parquet("0.parquet")
    two.set_index("id").to_parquet("1.parquet")
    run("solve 0.parquet 1.parquet -o out.parquet")
    found = pd.read_parquet("out.parquet").fillna({"n": -1, "row": -1, "id": ""})
    assert found["n"].tolist() == [1, -1, 0.5, 300]
    assert (found["row"].tolist(), found["id"].tolist()) == ([0, 1, -1, -1], ["", "", "a", "b"])


def test_shards_that_cannot_be_joined_exactly_are_refused() -> None:
    def ordered(*names: str) -> pa.Array:
        return pa.DictionaryArray.from_arrays([0], names, ordered=True)

    for one, other in [
        (pa.array([2**53 + 1]), pa.array([0.5])),
        (pa.array([2**63], pa.uint64()), pa.array([-1])),
        (pa.array([1]), pa.array(["1"])),
        (pa.array([1], pa.duration("s")), pa.array([1], pa.duration("ms"))),
        (pa.array([1], pa.timestamp("us")), pa.array([1])),
        (ordered("easy", "hard"), ordered("hard", "easy")),
    ]:
        for name, column in [("0.parquet", one), ("1.parquet", other)]:
            pq.write_table(pa.table({"puzzle": PUZZLES[:1], "x": column}), name)
        assert_refused("0.parquet 1.parquet", "x")


def test_shards_that_differ_keep_every_value() -> None:
    noon = datetime.datetime(2020, 1, 1, 12)
    one = {"at": pa.nulls(1), "x": pa.array([0.1], pa.float32()), "meta": [{"at": noon}]}
    two = {"at": [noon], "x": [0.1], "meta": [{"n": 1, "at": noon}]}
    tables = [pa.table({"puzzle": PUZZLES[:1], **columns}) for columns in [one, two]]
    for index, table in enumerate(tables):
        pq.write_table(table, f"{index}.parquet")
    run("convert 0.parquet 1.parquet -o out.parquet")
    assert_keeps("out.parquet", pa.concat_tables(tables, promote_options="permissive"))


def test_class_labels_must_agree() -> None:
    def note(*names: str) -> dict[str, Any]:
        return {"info": {"features": {"level": {"names": list(names), "_type": "ClassLabel"}}}}

    table = pa.table({"puzzle": PUZZLES[:1], "level": [0]})
    for name, labels in [("a", note("easy", "hard")), ("b", note("hard", "easy"))]:
        metadata = {"huggingface": json.dumps(labels)}
        pq.write_table(table.replace_schema_metadata(metadata), f"{name}.parquet")
    run("solve a.parquet a.parquet -o out.parquet")
    assert json.loads(pq.read_schema("out.parquet").metadata[b"huggingface"]) == note(
        "easy", "hard"
    )
    assert_refused("a.parquet b.parquet", "level")


def test_a_small_dictionary_grows_and_takes_no_old_puzzle_along() -> None:
    kind = pa.dictionary(pa.int8(), pa.string())
    table = stored(pa.table({"puzzle": pa.array(PUZZLES[:100], kind)}), "in.parquet")
    run("select in.parquet -o out.parquet")
    assert_keeps("out.parquet", table)
    run("shuffle in.parquet -n 8 --seed 1 -o out.parquet")
    found, expected = (
        pd.read_parquet("out.parquet")["puzzle"],
        run("convert out.parquet -f line")[0],
    )
    assert found.tolist() == list(found.cat.categories) == expected.split() and len(found) == 800


def test_duckdb_finds_its_own_types() -> None:
    values = {
        "id": (
            "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::UUID",
            "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
        ),
        "age": ("INTERVAL '14 months 3 days 1.5 seconds'", "P14M3DT1.500S"),
        "meta": ("""'{"a": [1]}'::JSON""", {"a": [1]}),
        "never": ("'infinity'::TIMESTAMP", "infinity"),
        "always": ("'-infinity'::DATE", "-infinity"),
        "last": ("'9999-12-31 23:59:59.5'::TIMESTAMP", "9999-12-31T23:59:59.500"),
        "noon": ("'12:00:01'::TIME", "12:00:01"),
        "price": ("-0.05::DECIMAL(30, 3)", -0.05),
        "odd": ("'-inf'::DOUBLE", float("-inf")),
        "keyed": ("MAP {1: 'a'}", [{"key": 1, "value": "a"}]),
    }
    columns = ", ".join(f'{sql} AS "{name}"' for name, (sql, _) in values.items())
    duckdb.sql(f"COPY (SELECT '{PUZZLES[0]}' AS puzzle, {columns}) TO 'in.parquet'")
    run("select in.parquet -o out.parquet")
    before, after = duckdb.sql("FROM 'in.parquet'"), duckdb.sql("FROM 'out.parquet'")
    assert after.types == before.types and after.except_(before).shape[0] == 0
    row = json.loads(run("convert in.parquet -f jsonl")[0])
    assert row == {"puzzle": PUZZLES[0], **{name: text for name, (_, text) in values.items()}}


def test_the_times_of_spark_reach_any_year() -> None:
    table = pa.table({"puzzle": PUZZLES[:1], "at": [datetime.datetime(9999, 12, 31)]})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    run("select in.parquet -o out.parquet")
    assert pq.read_table("out.parquet", coerce_int96_timestamp_unit="us") == table
    assert json.loads(run("convert out.parquet -f jsonl")[0])["at"] == "9999-12-31T00:00:00"


def through_parquet(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    lines = (json.dumps({"puzzle": PUZZLES[0], **record}) for record in records)
    Path("in.jsonl").write_text("\n".join(lines))
    run("convert in.jsonl -o out.parquet")
    back = [json.loads(line) for line in run("convert out.parquet -f jsonl")[0].splitlines()]
    return [{key: value for key, value in row.items() if key != "puzzle"} for row in back]


def test_numbers_from_json_are_exact() -> None:
    lots = random.Random(1)
    records = [
        {"x": lots.random() * 10.0 ** lots.randint(-30, 30), "n": 2**53 + 1, "huge": 2**64 - 1}
        for _ in range(200)
    ]
    assert through_parquet(records) == records
    assert pq.read_table("out.parquet").drop_columns("puzzle").to_pylist() == records
    mixed = [{"n": 2**53 + 1, "vast": 10**40}, {"n": 0.5, "vast": 1}]
    assert through_parquet(mixed) == mixed
    odd = [{"x": float("nan"), "any": [float("inf"), "a"]}, {"x": float("-inf"), "any": []}]
    assert str(through_parquet(odd)) == str(odd)
    assert pq.read_schema("out.parquet").field("x").type == pa.float64()


def test_a_row_is_one_record_whatever_lists_it_holds() -> None:
    examples = [{"puzzle": puzzle, "n": 1} for puzzle in PUZZLES[1:3]]
    pq.write_table(pa.table({"id": [1], "tasks": [examples]}), "in.parquet")
    assert "could be in any of" in run("solve in.parquet", status=2)[1]
    assert run("solve in.parquet --puzzle-column tasks.1.puzzle")[0].split() == [SOLUTIONS[2]]
    pq.write_table(pa.table({"examples": [examples], "puzzle": PUZZLES[:1]}), "in.parquet")
    assert run("solve in.parquet")[0].split() == SOLUTIONS[:1]


def test_keys_and_types_that_turn_up_late_are_kept() -> None:
    early = {"n": 1, "mixed": 1, "meta": {"a": 1}}
    late = {"n": 0.5, "mixed": "1", "meta": {"a": 2, "b": [True]}, "new": "x"}
    back = through_parquet([early] * 5000 + [late])
    assert back[-2:] == [{**early, "meta": {"a": 1, "b": None}, "new": None}, late]
    keyed = [{"meta": {f"{row}-{key}": key for key in range(20)}} for row in range(400)]
    assert through_parquet(keyed) == keyed


def test_no_rows_keep_their_types() -> None:
    table = stored(dataset(), "in.parquet")
    run("select in.parquet --clues 0 -o none.parquet", status=None)
    run("select none.parquet -o out.parquet")
    assert_keeps("out.parquet", table.slice(0, 0))


def test_parquet_on_a_pipe_keeps_its_types() -> None:
    table = stored(dataset(), "in.parquet")
    run("select -o out.parquet", stdin=Path("in.parquet").read_bytes())
    assert_keeps("out.parquet", table)


def test_a_folder_of_parts_keeps_the_column_in_their_names() -> None:
    table = pa.table({"puzzle": PUZZLES[:3], "split": ["a/b é", "train", None]})
    pq.write_to_dataset(table, "data", partition_cols=["split"])
    Path("data/_SUCCESS").touch()
    run("convert data -o out.parquet")
    assert_keeps("out.parquet", table.take([2, 0, 1]))


def test_many_rows_cross_pages_and_row_groups() -> None:
    rows = range(6000)
    text = [None if row % 9 == 0 else [str(row) * 500] * (row % 5) for row in rows]
    columns = {"puzzle": PUZZLES * 20, "text": text, "odd": [row % 3 == 0 for row in rows]}
    table = stored(pa.table(columns), "in.parquet")
    run("select in.parquet -o out.parquet")
    assert pq.read_metadata("out.parquet").num_row_groups > 1
    assert_keeps("out.parquet", table)
    assert duckdb.sql("FROM 'out.parquet' EXCEPT FROM 'in.parquet'").shape[0] == 0
