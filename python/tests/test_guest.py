"""Living in someone else's process."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest
from common import PUZZLE, SOLUTION, collection

import ninefold

PUZZLES = collection("minimal.txt", 1000)

# Each would run for hours, so the timeouts below only guard against a hang.
ENDLESS = [
    "ninefold.count('.' * 81, limit=None)",
    "ninefold.count_many(['.' * 81] * 4, limit=None)",
    "ninefold.count('.' * 256, limit=None, strategy='sat')",
    "ninefold.generate(10**12)",
    f"ninefold.rate_many({collection('examples/inkala.txt')} * 10**6)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_the_call(call):
    script = f"""
import os, signal, threading, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
try:
    {call}
except KeyboardInterrupt:
    print(ninefold.solve({PUZZLE!r}).solution)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )
    assert done.stdout.strip() == SOLUTION, done.stderr


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker_can_use_threads_after_its_parent_has():
    expected = ninefold.solve_many(PUZZLES, threads=2).solution
    with multiprocessing.get_context("fork").Pool(2) as pool:
        result = pool.apply_async(ninefold.solve_many, (PUZZLES,), {"threads": 2}).get(60)
    assert result.solution == expected


def test_results_pickle():
    steps = ninefold.explain(PUZZLE)
    results = [ninefold.solve(PUZZLE), ninefold.rate(PUZZLE), ninefold.check(PUZZLE, SOLUTION)]
    for result in [*results, steps, steps[0], ninefold.Puzzle(PUZZLE)]:
        copy = pickle.loads(pickle.dumps(result))
        assert (type(copy), copy) == (type(result), result)


def test_progress_adds_up_on_the_callers_thread():
    seen = []
    ninefold.rate_many(PUZZLES, progress=lambda done: seen.append((done, threading.get_ident())))
    assert len(seen) > 1
    assert sum(done for done, _ in seen) == len(PUZZLES)
    assert {thread for _, thread in seen} == {threading.get_ident()}


def test_an_error_in_progress_ends_the_call():
    with pytest.raises(ZeroDivisionError):
        ninefold.generate(10**12, progress=lambda _: 1 / 0)


def test_only_numpy_is_imported():
    script = "import sys, ninefold; ninefold.solve_many(['.' * 81]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "polars", "pyarrow", "typing_extensions"} & set(loaded)


def test_notebook_pictures():
    picture = ElementTree.fromstring(ninefold.Puzzle(PUZZLE)._repr_svg_())
    digits = [text.text for text in picture.findall(".//{*}text")]
    assert "".join(digits) == PUZZLE.replace(".", "")
    steps = ninefold.explain(PUZZLE)
    assert steps[-1].text in steps._repr_html_()
    assert steps[-1].text not in steps[0]._repr_html_()
    assert steps[0].text in steps[0]._repr_html_()


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_no_thread_outlives_a_call():
    def ours():
        tasks = Path("/proc/self/task")
        # The kernel lists a thread for a moment after it is joined, but then it has no memory.
        return sum(_has_memory(task) for task in tasks.iterdir())

    before = ours()
    for _ in range(50):
        ninefold.rate_many(PUZZLES[:8], threads=8)
        assert ours() <= before


def _has_memory(task):
    try:
        return "VmSize" in (task / "status").read_text()
    except OSError:
        return False
