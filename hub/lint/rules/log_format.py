"""A log is missing, or has a heading that is not `## [YYYY-MM-DD] operation | title`."""

import re
from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.schema.model import LAYERS
from hub.store.logs import log_path, read_entry

# Most lines are hub's own, and need no closer look.
_NOT_PLAINLY_RIGHT = re.compile(
    r"^(?!## \[\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])\] [\w-]+ \| )(?:##|\[\d{4}-).*", re.M
)


def check(subject: Subject) -> Iterator[Fault]:
    for layer in LAYERS:
        path = log_path(layer)
        if path not in subject.other_files:
            yield Fault(path, 1, "the log is missing", "Restore it from git, or run `hub init`.")
        text, line, counted_to = subject.text(path), 1, 0
        for found in _NOT_PLAINLY_RIGHT.finditer(text):
            line += text.count("\n", counted_to, found.start())
            counted_to = found.start()
            entry = read_entry(found[0], layer)
            if not (entry and entry.operation) and not found[0].startswith("###"):
                fix = "Write it as `## [YYYY-MM-DD] operation | title`."
                yield Fault(path, line, "this is not a well-formed log entry", fix)


RULE = Rule("log-format", WARNING, on_hub=check)
