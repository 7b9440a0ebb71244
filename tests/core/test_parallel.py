import multiprocessing
import operator
import os
import time
from functools import partial
from multiprocessing.connection import wait

import pytest

from core import parallel
from core.errors import InputError
from core.parallel import map_on_cores


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(parallel, "_SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr(parallel.os, "cpu_count", lambda: 2)
    before = set(multiprocessing.active_children())
    yield
    for process in set(multiprocessing.active_children()) - before:
        # Its pool may be collecting the exit status at this moment, which leaves `is_alive` unreliable.
        assert wait([process.sentinel], 10)


def work(shared, step):
    """Slow at home until the other process has shown itself, so that both are sure to take part."""
    folder, home, elsewhere = shared
    if os.getpid() != home:
        (folder / "joined").touch()
        elsewhere()
    elif not (folder / "joined").exists():
        time.sleep(0.05)
    return step * step, os.getpid()


def fail():
    raise LookupError("only elsewhere")


def die():
    os._exit(1)


def test_two_processes_give_the_results_in_order(tmp_path):
    squares, processes = zip(
        *map_on_cores(partial(work, (tmp_path, os.getpid(), int)), range(2000), "Step"), strict=True
    )
    assert (squares, len(set(processes))) == (tuple(step * step for step in range(2000)), 2)


@pytest.mark.parametrize(("elsewhere", "error", "words"), [(fail, LookupError, "only"), (die, InputError, "outside")])
def test_what_goes_wrong_in_the_other_process_is_raised(tmp_path, elsewhere, error, words):
    with pytest.raises(error, match=words):
        map_on_cores(partial(work, (tmp_path, os.getpid(), elsewhere)), range(2000), "Step")


def test_work_that_ends_before_the_other_process_has_started_leaves_nothing_behind():
    assert map_on_cores(partial(operator.getitem, bytes(5_000_000)), range(3), "Step") == [0, 0, 0]
