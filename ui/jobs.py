"""Long work runs in worker processes, so that the window never waits and Cancel can always end it."""

import itertools
import multiprocessing
import queue
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ParamSpec

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal

from core.errors import InputError
from ui.worker_process import Channel, Reply, serve

P = ParamSpec("P")

# A job that is asked to stop does so at its next progress report, which keeps the worker's fitted models.
# Past these waits the worker is replaced instead.
_CANCEL_WAIT_MS = 400
_SUPERSEDE_WAIT_MS = 3000
_SLOW_AFTER_MS = 250
_COMPUTING = ("pandas", "scipy.sparse", "sklearn.cluster", "scipy.optimize")
_DRAWING = ("matplotlib.figure", "matplotlib.backends.backend_agg", "scipy.sparse", "scipy.linalg")
_numbers = itertools.count()


@dataclass(eq=False)
class _Job:
    task: "Task | None"  # None once nobody wants its result
    worker: "Worker"
    work: Callable[..., object]
    arguments: tuple[object, ...]
    number: int = field(default_factory=_numbers.__next__)


class _Process:
    """One worker process, and the thread that talks to it."""

    def __init__(
        self, libraries: Sequence[str], gives_way: bool, deliver: Callable[[_Job, Reply, object], None]
    ) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, their_pipe = context.Pipe()
        their_stops, self._stops = context.Pipe(duplex=False)
        arguments = their_pipe, their_stops, libraries, gives_way
        self._process = context.Process(target=serve, args=arguments, daemon=True)
        self._process.start()
        their_pipe.close()
        their_stops.close()
        self.jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._talk, args=(deliver,), daemon=True)
        self._thread.start()

    @property
    def is_usable(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def ask_to_stop(self, job: _Job) -> None:
        with suppress(OSError):
            self._stops.send(job.number)

    def end(self, wait: bool = False) -> None:
        self._process.kill()
        self.jobs.put(None)
        self._stops.close()
        if wait:
            self._thread.join()
            self._process.join()

    def _talk(self, deliver: Callable[[_Job, Reply, object], None]) -> None:
        channel = Channel(self._pipe)
        with self._pipe:
            while (job := self.jobs.get()) is not None:
                try:
                    channel.send((job.number, job.work, job.arguments))
                    while (answer := channel.receive())[0] is Reply.PROGRESS:
                        deliver(job, *answer)
                except (EOFError, OSError):
                    lost = "The work was ended from outside, perhaps for lack of memory. Your session is unharmed."
                    answer = Reply.REFUSED, InputError(lost)
                    self._pipe.close()
                except Exception:
                    answer = Reply.CRASHED, traceback.format_exc()
                    self._pipe.close()
                deliver(job, *answer)


class Worker(QObject):
    """A worker runs jobs one after another in a process that stays warm."""

    crashed = Signal(str)
    task_started = Signal(object)
    _replied = Signal(object, object, object)

    def __init__(
        self, libraries: Sequence[str] = _COMPUTING, parent: QObject | None = None, gives_way: bool = False
    ) -> None:
        """One that `gives_way` gets the processor only when the others can spare it."""
        super().__init__(parent)
        self._libraries, self.gives_way = libraries, gives_way
        self._process: _Process | None = None
        self._waiting: deque[_Job] = deque()
        self._running: _Job | None = None
        self._deadline = QTimer(self, singleShot=True)
        self._deadline.timeout.connect(self._replace_process)
        self._replied.connect(self._on_reply, Qt.ConnectionType.QueuedConnection)

    @property
    def is_idle(self) -> bool:
        return self._running is None and not self._waiting

    def has_work_besides(self, *kinds: Callable[..., object]) -> bool:
        """Whether a job with any other function is running or waiting."""
        return any(job.work not in kinds for job in (self._running, *self._waiting) if job is not None)

    def warm_up(self) -> _Process:
        if self._process is not None and not self._process.is_usable:
            self._process.end()
            self._process = None
        if self._process is None:
            self._process = _Process(self._libraries, self.gives_way, self._replied.emit)
        return self._process

    def shut_down(self) -> None:
        self._waiting.clear()
        self._running = None
        self._deadline.stop()
        if self._process is not None:
            self._process.end(wait=True)
            self._process = None

    def submit(self, job: _Job) -> None:
        self._waiting.append(job)
        self._start_next()

    def withdraw(self, job: _Job) -> None:
        job.task = None
        if job in self._waiting:
            self._waiting.remove(job)
        elif job is self._running and self._process is not None:
            self._process.ask_to_stop(job)
            self._deadline.start(_SUPERSEDE_WAIT_MS)

    def hurry(self) -> None:
        """Shorten the wait for a withdrawn job to stop, as the user has cancelled."""
        if self._deadline.remainingTime() > _CANCEL_WAIT_MS:
            self._deadline.start(_CANCEL_WAIT_MS)

    def _start_next(self) -> None:
        if self._running is None and self._waiting:
            self._running = self._waiting.popleft()
            self.warm_up().jobs.put(self._running)

    def _replace_process(self) -> None:
        if self._process is not None:
            self._process.end()
        self._process = self._running = None
        self.warm_up()
        self._start_next()

    def _on_reply(self, job: _Job, reply: Reply, value: Any) -> None:
        if job is not self._running:
            return
        if reply is not Reply.PROGRESS:
            self._running = None
            self._deadline.stop()
            self._start_next()
        if job.task is not None:
            job.task.receive(reply, value)


class Workers(QObject):
    """Four workers, so that a long evaluation holds up neither the lists nor the charts.

    The one for drawing gets only short jobs, so it can also stand in while the one for exploring is held up.
    """

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.exploring = Worker(parent=self)
        self.evaluating = Worker(parent=self)
        self.drawing = Worker(_DRAWING, self)
        self.background = Worker(parent=self, gives_way=True)
        self.all = self.exploring, self.evaluating, self.drawing, self.background

    def shut_down(self) -> None:
        for worker in self.all:
            worker.shut_down()


awaited: list[object] = []  # whatever the window is waiting for in the middle of a step


def pause(loop: QEventLoop, cause: object) -> None:
    """Run the loop until it quits. Meanwhile the window paints but takes no input."""
    awaited.append(cause)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    awaited.pop()


class Task(QObject):
    """One kind of request. A newer one discards an older one's result."""

    finished = Signal(object)
    failed = Signal(object)  # with an InputError, whose message is for the user
    cancelled = Signal()
    dropped = Signal()
    progressed = Signal(str, float, str)  # what it is doing, the share done, and the time left in words
    turned_slow = Signal()  # it has run long enough for the user to notice
    ended = Signal()  # in any way; this comes before the signal that says how

    def __init__(self, worker: Worker, parent: QObject, label: str = "") -> None:
        """With a `label`, the window's status bar shows its progress and a Cancel button."""
        super().__init__(parent)
        self.label = label
        self.worker = worker  # of the next request
        # In a list, so that it can still be withdrawn when this object has been destroyed.
        self._job: list[_Job] = []
        self._last: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self._slow = QTimer(self, singleShot=True, interval=_SLOW_AFTER_MS)
        self._slow.timeout.connect(self.turned_slow)
        pending = self._job
        self.destroyed.connect(lambda: _abandon(pending))

    @property
    def is_running(self) -> bool:
        return bool(self._job)

    @property
    def is_slow(self) -> bool:
        return self.is_running and not self._slow.isActive()

    @property
    def place_in_line(self) -> int:
        return self._job[0].number

    @property
    def arguments(self) -> tuple[Any, ...]:
        """The arguments of the latest request. A result is shown with these, as the document may have moved on."""
        return self._last[1] if self._last else ()

    def run(self, work: Callable[P, object], *arguments: P.args, **unused: P.kwargs) -> None:
        """Start `work`, which must be a plain function with positional arguments."""
        if self._job:
            _abandon(self._job)
        else:
            self._slow.start()
            self.worker.task_started.emit(self)
        self._last = work, arguments
        self._job.append(_Job(self, self.worker, work, arguments))
        self.worker.submit(self._job[0])

    def follow(self, work: Callable[P, object], *arguments: P.args, **unused: P.kwargs) -> None:
        """Run the work, unless it is what was last asked for."""
        if self._last != (work, arguments):
            self.run(work, *arguments, **unused)

    def retry(self, *arguments: object) -> None:
        """Run the last work again, with the same arguments unless others are given."""
        if self._last is not None:
            self.run(self._last[0], *(arguments or self.arguments))

    def wait(self, most_ms: int | None = None) -> None:
        """Wait until the task has ended, or for `most_ms`. Meanwhile the window paints but takes no input."""
        loop = QEventLoop()
        self.ended.connect(loop.quit)
        if most_ms is not None:
            QTimer.singleShot(most_ms, loop, loop.quit)
        if self.is_running:
            pause(loop, self)

    def cancel(self) -> None:
        """Stop the work at the user's wish."""
        if self._job:
            worker = self._job[0].worker
            self._withdraw()
            worker.hurry()
            self.cancelled.emit()

    def drop(self) -> None:
        """Stop the work quietly, as the result is no longer wanted. The same request would then be run again."""
        self._last = None
        if self._job:
            self._withdraw()
        self.dropped.emit()

    def receive(self, reply: Reply, value: Any) -> None:
        if reply is Reply.PROGRESS:
            self.progressed.emit(*value)
            return
        self._job.clear()
        self._slow.stop()
        self.ended.emit()
        if reply is Reply.RESULT:
            self.finished.emit(value)
        elif reply is Reply.REFUSED:
            self.failed.emit(value)
        else:
            self.failed.emit(InputError("Something unexpected went wrong. Your session is unharmed."))
            self.worker.crashed.emit(value)

    def _withdraw(self) -> None:
        _abandon(self._job)
        self._slow.stop()
        self.ended.emit()


def _abandon(pending: list[_Job]) -> None:
    # At exit the worker may have been destroyed first.
    with suppress(RuntimeError):
        while pending:
            job = pending.pop()
            job.worker.withdraw(job)
