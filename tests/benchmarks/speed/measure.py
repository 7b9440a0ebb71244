"""Clocks, made-up files, and the rows of the table."""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.support import SHARED

FILES = Path(tempfile.gettempdir()) / "commonground-bench"


def timed(work, *arguments):
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def best_of(runs, work, *arguments):
    return min(timed(work, *arguments)[0] for _ in range(runs))


def peak_gigabytes():
    # getrusage would inherit the parent's peak on Linux.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e9
    import resource  # Windows has none, and the tests import this module

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9


def in_new_process(work, *arguments):
    """So that its peak of memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def ratings_file(count, *kind):
    """`kind` may be "dated"."""
    path = FILES / "".join((str(count), *kind, ".csv"))
    if not path.exists():
        FILES.mkdir(exist_ok=True)
        subprocess.run([sys.executable, SHARED / "make_ratings.py", FILES / "draft.csv", str(count), *kind], check=True)
        (FILES / "draft.csv").rename(path)
    return path


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def row(work, baseline, ours, result="", target="", is_met=None):
    return work, baseline, ours, result, target, {True: "yes", False: "**no**", None: ""}[is_met]


def growth_row(small, large):
    """From the seconds and gigabytes at 1 and at 10 million."""
    longer, larger = (after / before for before, after in zip(small, large, strict=True))
    result, is_met = f"{longer:.1f} × the time, {larger:.1f} × the memory", longer <= 12 and larger <= 10
    return row("Ten times the data", "1 million", "10 million", result, "at most 12 ×, 10 ×", is_met)
