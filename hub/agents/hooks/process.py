"""Runs a hook as a process that always exits with code 0, within a time limit."""

import _thread
import os
import sys

from hub.agents.hooks.call import Call
from hub.agents.hooks.handle import answer, failure_reply

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable

# `hub install` gives each hook a timeout of 10 seconds.
_INPUT_SECONDS = 1.0
_WORK_SECONDS = 7.0
_LARGEST_INPUT = 64 * 1024 * 1024


def run_and_exit(arguments: list[str]) -> None:
    try:
        call = Call(arguments, _read_stdin())
        answers: list[str] = []
        if not _run_with_timeout(lambda: answers.append(answer(call)), _WORK_SECONDS):
            _run_with_timeout(lambda: answers.append(failure_reply(call, "it took too long")), 1)
        sys.stdout.write(answers[0])
        sys.stdout.flush()
    finally:
        # Only this ends a stuck thread. The journal recovers any write that it interrupts.
        os._exit(0)


def _read_stdin() -> bytes:
    """The input that arrives within `_INPUT_SECONDS`. The caller may never close the pipe."""
    received = bytearray()

    def receive() -> None:
        try:
            while len(received) < _LARGEST_INPUT and (chunk := os.read(0, 1 << 20)):
                received.extend(chunk)
        except OSError:
            return

    if not os.isatty(0):
        _run_with_timeout(receive, _INPUT_SECONDS)
    return bytes(received)


def _run_with_timeout(work: "Callable[[], None]", seconds: float) -> bool:
    """Runs `work` in a thread, and returns whether it finished in time."""
    running = _thread.allocate_lock()
    running.acquire()

    def run() -> None:
        try:
            work()
        finally:
            running.release()

    _thread.start_new_thread(run, ())
    return running.acquire(timeout=seconds)
