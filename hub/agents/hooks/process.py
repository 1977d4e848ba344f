"""A hook as a process: whatever happens, it ends soon, and with exit code 0."""

import _thread
import os
import sys

from hub.agents.hooks.call import Call
from hub.agents.hooks.handle import answer, excuse

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable

# Clients are told to wait 10 seconds.
_INPUT_SECONDS = 1.0
_WORK_SECONDS = 7.0
_LARGEST_INPUT = 64 * 1024 * 1024


def run_and_exit(arguments: list[str]) -> None:
    try:
        call = Call(arguments, _standard_input())
        answers: list[str] = []
        if not _finishes(lambda: answers.append(answer(call)), _WORK_SECONDS):
            _finishes(lambda: answers.append(excuse(call, "it took too long")), 1)
        sys.stdout.write(answers[0])
        sys.stdout.flush()
    finally:
        # Nothing else would end a thread that is stuck. A write cut short is in the journal.
        os._exit(0)


def _standard_input() -> bytes:
    """What has come within a moment, even if the caller never closes the pipe."""
    received = bytearray()

    def receive() -> None:
        try:
            while len(received) < _LARGEST_INPUT and (chunk := os.read(0, 1 << 20)):
                received.extend(chunk)
        except OSError:
            return

    if not os.isatty(0):
        _finishes(receive, _INPUT_SECONDS)
    return bytes(received)


def _finishes(work: "Callable[[], None]", seconds: float) -> bool:
    running = _thread.allocate_lock()
    running.acquire()

    def run() -> None:
        try:
            work()
        finally:
            running.release()

    _thread.start_new_thread(run, ())
    return running.acquire(timeout=seconds)
