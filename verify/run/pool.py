"""Workers that can be killed, so that one stuck or crashed task costs only itself."""

from __future__ import annotations

import multiprocessing
import os
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future
from dataclasses import dataclass
from types import TracebackType
from typing import Any, Self, TypeVar

import pebble

from verify.options import Options

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
Progress = Callable[[int, int], None]  # tasks done, and tasks in all

_QUEUED_PER_WORKER = 64  # enough to keep the others busy behind a slow task, without holding all the input


@dataclass(frozen=True, slots=True)
class Failure:
    """Stands in for the outcome of a task that gave none. Being stuck is the input's doing; a crash is ours."""

    reason: str
    crashed: bool


class Workers:
    """Processes that last for several rounds of tasks, and so import each engine once."""

    def __init__(self, options: Options, most: int | None = None) -> None:
        self._timeout = options.timeout
        self._count = max(1, min(options.jobs or _cores(), most or sys.maxsize))
        # pebble's defaults would add a tenth of a second to each run, and three seconds to each kill.
        pebble.CONSTS.sleep_unit, pebble.CONSTS.term_timeout = 0.01, 0.2
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self._pool: Any = pebble.ProcessPool(self._count, initializer=_leave_with_parent, context=context)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self._pool.stop()
        self._pool.join()

    def map(self, function: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome | Failure]:
        """The outcomes, in the order of the tasks. `function` is a module's own, and tasks must pickle."""
        pending: deque[Future[Any]] = deque()
        for task in tasks:
            pending.append(self._pool.schedule(_guarded, (function, task), timeout=self._timeout))
            if len(pending) >= _QUEUED_PER_WORKER * self._count:
                yield self._outcome(pending.popleft())
        while pending:
            yield self._outcome(pending.popleft())

    def _outcome(self, future: Future[Any]) -> Any:
        try:
            return future.result()
        except TimeoutError:
            return Failure(f"it was stuck, and was stopped after {self._timeout:g} seconds", crashed=False)
        except pebble.ProcessExpired as error:
            return Failure(f"its worker died, with exit code {error.exitcode}", crashed=True)
        except Exception as error:  # the task or its outcome did not pickle
            return _crash(error)


def run_tasks(
    function: Callable[[Task], Outcome], tasks: Iterable[Task], options: Options, progress: Progress | None = None
) -> Iterator[Outcome | Failure]:
    """One round of tasks on workers of its own. No worker starts if there is no task."""
    total = len(tasks) if isinstance(tasks, Sized) else None
    with Workers(options, total) as workers:
        for done, outcome in enumerate(workers.map(function, tasks), 1):
            if progress:
                progress(done, total or done)
            yield outcome


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _guarded(function: Callable[[Task], Outcome], task: Task) -> Outcome | Failure:
    try:
        return function(task)
    except Exception as error:
        return _crash(error)


def _crash(error: Exception) -> Failure:
    if os.environ.get("VERIFY_DEBUG"):
        traceback.print_exception(error)
    return Failure(f"it crashed with {type(error).__name__}: {error}", crashed=True)


def _leave_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so each watches for that."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        if parent is not None:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
