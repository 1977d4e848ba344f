"""What lint and audit report."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

ERROR, WARNING = "error", "warning"


class Fault(NamedTuple):
    """What a rule yields. It has its rule's level, unless `level` is set."""

    path: str
    line: int
    message: str
    fix: str
    target: str = ""
    level: str = ""


@dataclass(frozen=True)
class Finding:
    """An error is a broken hub; a warning is advice. `target` is the other page, link or key."""

    rule: str
    level: str
    path: str
    line: int
    target: str
    message: str
    fix: str
    file: str = field(default="", kw_only=True)  # The same file, from the top of the project.


@dataclass(frozen=True)
class Report:
    checked: int
    findings: Sequence[Finding]
