"""Telling from `stat` whether a file has changed. Hooks use it, so it imports next to nothing."""

import operator
import os

# The stamp of a file so fresh that it could change again without its times moving.
UNSETTLED = 0
LONGEST_TICK_NS = 2_000_000_000

_USUAL_TICK_NS = 30_000_000

# Both take a `stat` result. The hash of a file's facts is its stamp.
facts_of = operator.attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino")
changed_at = operator.attrgetter("st_ctime_ns" if os.name == "posix" else "st_mtime_ns")


def is_settled(changed_ns: int, now_ns: int) -> bool:
    # A round time comes from a file system that keeps no finer ones.
    is_round = changed_ns % 10_000_000 == 0
    return now_ns - changed_ns >= (LONGEST_TICK_NS if is_round else _USUAL_TICK_NS)
