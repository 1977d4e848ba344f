"""Finds since when a text has said something, so that only later commits count against it."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping

from hub.codebase.commits import Commit
from hub.codebase.git import read_blobs
from hub.codebase.repository import Repository
from hub.markdown.document import Document

IsLater = Callable[[Commit], bool]

_WORD = re.compile(r"[A-Za-z0-9]+|\w")


class Versions:
    """The committed versions of some documents."""

    def __init__(
        self,
        repository: Repository,
        documents: Iterable[Document],
        confirmed: Mapping[str, Collection[str]],
    ) -> None:
        """`confirmed` has, by document, the commits at which a person said that it holds."""
        self._repository, self._confirmed = repository, confirmed
        history = repository.committed
        self._edits = {
            document.path: history.touching(repository.committed_name(document.path))
            for document in documents
        }
        edits = [pair for pairs in self._edits.values() for pair in pairs]
        blobs = read_blobs(repository.project, list({b for _, e in edits for b in e.blobs}))
        self._texts = {name: data.decode(errors="replace") for name, data in blobs.items()}
        reviews = (commit for commits in confirmed.values() for commit in commits)
        self._ancestry = repository.history.ancestry_of(["", *(c.id for c, _ in edits), *reviews])

    def later_than(self, document: Document, name: str, line: int) -> IsLater:
        """A test for the commits made since the line has had the name, and not yet confirmed."""
        reviews = list(self._confirmed.get(document.path, ()))
        since = 0.0
        if not self._edits[document.path] and not self._repository.is_committed(document.path):
            # git knows nothing of the text, but it has stood at least since it was saved.
            since = os.path.getmtime(self._repository.project / document.path)
        elif (birth := self._birth(document, name, line)) is not None:
            reviews.append(birth)
        return lambda commit: (
            (commit.time > since or not commit.id)
            and not any(self._ancestry.includes(review, commit) for review in reviews)
        )

    def _birth(self, document: Document, name: str, line: int) -> str | None:
        """The commit that wrote the line. None if that was before the history that we have."""
        words = set(_WORD.findall(document.text.split("\n")[line - 1].replace(name, " ")))
        edits = self._edits[document.path]
        birth = ""
        for commit, edit in edits:
            if not self._says(edit.blobs[1], name, words):
                return birth
            birth = commit.id
        return birth if edits and not self._says(edits[-1][1].blobs[0], name, words) else None

    def _says(self, blob: str, name: str, words: set[str]) -> bool:
        """Whether a version has the name among most of the same words. Reflow changes nothing."""
        text, reach = self._texts.get(blob, ""), len(name) + 12 * len(words)
        places = (found.start() for found in re.finditer(re.escape(name), text))
        near = (text[max(0, at - reach) : at + reach] for at in places)
        return any(2 * len(words.intersection(_WORD.findall(part))) >= len(words) for part in near)
