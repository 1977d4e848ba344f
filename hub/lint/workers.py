"""Reading many files on several cores.

Only the `hub lint` command asks for workers. A hook, a server, the watcher and a program that
calls hub may have threads, or a main module that cannot be imported twice, so they start none.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# With fewer files than this, starting the workers costs more than it saves.
FEWEST_FILES = 2000
_FILES_A_BATCH = 200
# One process stores all that the workers read, and it cannot keep up with more of them.
_MOST_WORKERS = 4


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def in_batches(
    work: Callable[[Sequence[T]], R], files: Sequence[T], workers: int = 1
) -> Iterator[R]:
    """Yields the result of `work` for each batch of files, in order. `work` must pickle."""
    batches = [files[n : n + _FILES_A_BATCH] for n in range(0, len(files), _FILES_A_BATCH)]
    done = 0
    if workers > 1 and len(files) >= FEWEST_FILES:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        # Where workers cannot start, as in some sandboxes, or one dies, this process goes on.
        with suppress(OSError, NotImplementedError, BrokenExecutor):
            pool = ProcessPoolExecutor(workers, initializer=_start_worker)
            try:
                for result in pool.map(work, batches):
                    yield result
                    done += 1
            finally:
                pool.shutdown(cancel_futures=True)
    yield from map(work, batches[done:])


def _start_worker() -> None:
    """Leaves Ctrl-C to the command, and ends this worker if the command is killed."""
    import multiprocessing
    import signal
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
