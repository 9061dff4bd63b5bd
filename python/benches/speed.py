"""Times the package against the engine, on one thread: `cargo xtask python --bench [FILE]`."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

import ninefold

ROWS = 500_000
LONE_ROWS = 5000
MEMORY_ROWS = 10_000_000
TURNS = 5


def microseconds(work: Callable[[], object], rows: int) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1e6 / rows


def engine(puzzles: list[str]) -> float:
    flags = ["--strategies=simd", f"--sample={ROWS}", "--repeat=1", "--format=json", "--quiet"]
    command = [sys.executable, "-m", "ninefold", "compare", *flags]
    output = subprocess.check_output(command, input="\n".join(puzzles), text=True)
    return float(json.loads(output)[0]["microseconds_per_puzzle"])


def peak_megabytes() -> float:
    kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return kilobytes / (1e6 if sys.platform == "darwin" else 1e3)


def memory(originals: list[str]) -> None:
    # Made without a temporary, which would raise the peak beforehand.
    puzzles = np.repeat(ninefold.to_array(originals), MEMORY_ROWS // len(originals), axis=0)
    before = peak_megabytes()
    results = ninefold.solve_many(puzzles, threads=1)
    output = sum(column.nbytes for column in results.values()) / 1e6
    extra = peak_megabytes() - before - output
    print(f"{len(puzzles):,} rows: {extra:.0f} MB beyond the input and {output:.0f} MB of output\n")


def speed(originals: list[str]) -> None:
    lines = [ninefold.shuffle(originals[row % len(originals)], seed=row) for row in range(ROWS)]

    def many(puzzles: Any) -> Callable[[], float]:
        return lambda: microseconds(lambda: ninefold.solve_many(puzzles, threads=1), ROWS)

    def one_by_one() -> object:
        return [ninefold.solve(puzzle) for puzzle in lines[:LONE_ROWS]]

    contenders: dict[str, Callable[[], float]] = {
        "the engine": lambda: engine(lines),
        "solve_many, uint8 array": many(ninefold.to_array(lines)),
        "solve_many, Arrow strings": many(pa.array(lines)),
        "solve_many, list of strings": many(lines),
        "solve, one string": lambda: microseconds(one_by_one, LONE_ROWS),
    }
    turns = [[measure() for measure in contenders.values()] for _ in range(TURNS)]
    best = np.min(turns, axis=0)
    print(f"Microseconds a puzzle, the best of {TURNS} turns")
    for name, each in zip(contenders, best, strict=True):
        print(f"{name:30}{each:8.3f}{each / best[0]:8.2f} times the engine's")


if __name__ == "__main__":
    collection = [puzzle for puzzle in ninefold.read(sys.argv[1]).puzzle if puzzle]
    memory(collection)
    speed(collection)
