"""What `hub recall` and `hub why` quote from a project's document or from a commit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from hub.search.sections import masked
from hub.store.layout import REDACTIONS
from hub.store.snapshot import Snapshot
from hub.text.redaction import read_traces


@dataclass(frozen=True)
class Quote:
    """A quote from a file, or from a commit's message."""

    passage: str
    score: float
    verdict: str = ""  # empty if it only bears on the subject
    file: str = ""
    line: int = 0
    heading: str = ""
    commit: str = ""
    date: str = ""

    @property
    def citation(self) -> str:
        return f"commit {self.commit[:10]}" if self.commit else f"{self.file}:{self.line}"

    def to_json(self) -> dict[str, Any]:
        place = ("commit",) if self.commit else ("file", "line", "heading")
        keys = (*place, "passage", "score", *(["verdict"] if self.verdict else []))
        return {key: getattr(self, key) for key in keys}


def masker(snapshot: Snapshot) -> Callable[[str], str]:
    """Returns a function that masks credentials, and the words that `hub redact` removed."""
    return partial(masked, redacted=read_traces(snapshot.text(REDACTIONS)))
