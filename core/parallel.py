"""Work on several cores, with results that do not depend on how many there are."""

import multiprocessing
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from core import progress

Shared = TypeVar("Shared")
Step = TypeVar("Step")
Result = TypeVar("Result")

# Starting a process and loading its libraries takes a second or two.
_SECONDS_WORTH_SHARING = 3.0
_RATINGS_WORTH_THREADS = 500_000
_MOST_CORES = 4


def one_thread() -> AbstractContextManager[object]:
    """Sums that are split over threads round differently, and our many small products only wait on each other."""
    limited: AbstractContextManager[object] = _controller().limit(limits=1)
    return limited


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    # The controller knows only the libraries that are loaded when it is made.
    import_module("sklearn.cluster")
    return ThreadpoolController()


def exit_with_parent() -> None:
    """Make this child process end when its parent does, even if the parent is killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def map_on_threads(work: Callable[[Step], Result], steps: Iterable[Step], size: int) -> Iterator[Result]:
    """`map(work, steps)`, for work inside NumPy or SciPy. Threads join in if its `size` in ratings pays for them."""
    if size < _RATINGS_WORTH_THREADS:
        yield from map(work, steps)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_CORES)) as pool:
        yield from pool.map(work, steps)


def map_on_cores(
    work: Callable[[Shared, Step], Result],
    shared: Shared,
    steps: Sequence[Step],
    noun: str,
    most_cores: int = _MOST_CORES,
) -> list[Result]:
    """`[work(shared, step) for step in steps]`. Other processes join in once the first step shows that it pays."""
    results: dict[int, Result] = {}
    waiting = deque(enumerate(steps))

    def work_here(place: int, step: Step) -> None:
        done = len(results)
        with progress.stage(done / len(steps), (done + 1) / len(steps), f"{noun} {done + 1} of {len(steps)}"):
            results[place] = work(shared, step)

    with one_thread():
        started = time.perf_counter()
        work_here(*waiting.popleft())
        pays = (time.perf_counter() - started) * len(waiting) > _SECONDS_WORTH_SHARING
        extra = min(os.cpu_count() or 1, most_cores, _MOST_CORES, len(waiting)) - 1 if pays else 0
        assistants = [_Assistant(work, shared, waiting, results) for _ in range(extra)]
        try:
            while (taken := _take(waiting)) is not None:
                work_here(*taken)
            for assistant in assistants:
                assistant.finish_step()
        finally:
            for assistant in assistants:
                assistant.dismiss()
        # A step that failed elsewhere is run here, where its error can be raised.
        for place, step in enumerate(steps):
            if place not in results:
                work_here(place, step)
    return [results[place] for place in range(len(steps))]


def _take(waiting: deque[tuple[int, Step]]) -> tuple[int, Step] | None:
    with suppress(IndexError):
        return waiting.popleft()
    return None


class _Assistant:
    """A process, and the thread that hands it steps."""

    def __init__(self, work: Any, shared: Any, waiting: deque[tuple[int, Any]], results: dict[int, Any]) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, their_end = context.Pipe()
        self._process = context.Process(target=_assist, args=(their_end,), daemon=True)
        self._process.start()
        their_end.close()
        self._busy = threading.Lock()
        self._thread = threading.Thread(target=self._feed, args=(work, shared, waiting, results), daemon=True)
        self._thread.start()

    def _feed(self, work: Any, shared: Any, waiting: deque[tuple[int, Any]], results: dict[int, Any]) -> None:
        with suppress(EOFError, OSError):
            self._pipe.send((work, shared))
            self._pipe.recv()
            with self._busy:
                while (taken := _take(waiting)) is not None:
                    self._pipe.send(taken[1])
                    results[taken[0]] = self._pipe.recv()

    def finish_step(self) -> None:
        with self._busy:
            pass

    def dismiss(self) -> None:
        self._process.kill()
        self._process.join()
        self._thread.join()
        self._pipe.close()


def _assist(pipe: Connection) -> None:
    exit_with_parent()
    with suppress(Exception), one_thread():
        work, shared = pipe.recv()
        pipe.send("ready")
        while True:
            pipe.send(work(shared, pipe.recv()))
