"""Finds since when a text has said something, so that only later commits count against it."""

import functools
import math
import os
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

from hub.codebase.commits import Ancestry, Commit, Edit
from hub.codebase.git import read_blobs
from hub.codebase.repository import Repository
from hub.markdown.document import Document
from hub.reconcile.drift.documents import readable

_WORD = re.compile(r"[A-Za-z0-9]+|\w")
_URL = re.compile(r"https?://[^\s)]+")  # A project's addresses share most of their words.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


class Since(NamedTuple):
    reviews: tuple[str, ...]  # The commits that wrote or confirmed a line.
    saved: float = 0  # The time of a file that git does not track.


class Versions:
    """The committed versions of some documents. They are read in one call, when first needed."""

    def __init__(
        self,
        repository: Repository,
        documents: Iterable[Document],
        confirmed: Mapping[str, Collection[str]],
    ) -> None:
        """`confirmed` has, by document, the commits at which a person said that it holds."""
        self._repository, self._confirmed = repository, confirmed
        self._paths = [document.path for document in documents]

    def since(self, document: Document, name: str, line: int) -> Since:
        """Since when the line has had the name. With no name, only confirmations count."""
        reviews = tuple(self._confirmed.get(document.path, ()))
        if name and not self._edits[document.path] and not self._is_committed(document):
            # git knows nothing of the text, but it has stood at least since it was saved.
            with suppress(OSError):
                return Since(reviews, os.path.getmtime(self._repository.project / document.path))
        birth = self._birth(document, name, line) if name else None
        return Since(reviews if birth is None else (*reviews, self._tips.get(birth, birth)))

    def is_later(self, commit: Commit, since: Since) -> bool:
        is_reviewed = any(self._ancestry.includes(review, commit) for review in since.reviews)
        return not is_reviewed and (commit.time > since.saved or not commit.id)

    def position(self, since: Since) -> int:
        """Where in the history the later commits end."""
        history = self._repository.history
        if since.saved:
            return sum(self.is_later(commit, since) for commit in history.commits)
        return min(map(history.position_of, since.reviews), default=len(history.commits))

    def age_at(self, document: Document, commit: Commit) -> float:
        """How many days after the document's first commit another one came."""
        edits = self._edits[document.path]
        return (commit.time - edits[-1][0].time) / 86_400 if edits and commit.id else math.inf

    def _is_committed(self, document: Document) -> bool:
        return f"HEAD:./{self._repository.committed_name(document.path)}" in self._texts

    def _birth(self, document: Document, name: str, line: int) -> str | None:
        """The commit that wrote the line. None if that was before the history that we have."""
        written = unquote(document.text.split("\n")[line - 1])
        # A line may be a whole paragraph, whose other sentences are older.
        written = next((part for part in _SENTENCE_END.split(written) if name in part), written)
        words = set(_WORD.findall(_URL.sub(" ", written.replace(name, " "))))
        reach = len(name) + 12 * len(words) + sum(map(len, _URL.findall(written)))
        edits = self._edits[document.path]
        newest = f"HEAD:./{self._repository.committed_name(document.path)}"
        if not self._says(newest, name, words, reach):
            return ""
        for commit, edit in edits:
            if not self._says(edit.blobs[0], name, words, reach):
                return commit.id
        return None

    def _says(self, blob: str, name: str, words: set[str], reach: int) -> bool:
        """Whether a version has the name among most of the same words. Reflow changes nothing."""
        text = self._texts.get(blob, "")
        places = (found.start() for found in re.finditer(re.escape(name), text))
        near = (text[max(0, at - reach) : at + reach] for at in places)
        return any(2 * len(words.intersection(_WORD.findall(part))) >= len(words) for part in near)

    @functools.cached_property
    def _edits(self) -> dict[str, list[tuple[Commit, Edit]]]:
        history, name_of = self._repository.committed, self._repository.committed_name
        return {path: history.touching(name_of(path)) for path in self._paths}

    @functools.cached_property
    def _texts(self) -> dict[str, str]:
        names = {edit.blobs[0] for edits in self._edits.values() for _, edit in edits}
        names.update(f"HEAD:./{self._repository.committed_name(path)}" for path in self._paths)
        blobs = read_blobs(self._repository.project, list(names))
        # A link to `a b.md` is written `a%20b.md`.
        return {name: unquote(readable(data)) for name, data in blobs.items()}

    @functools.cached_property
    def _tips(self) -> dict[str, str]:
        """The last commit of each merged commit's branch.

        A branch often has a design first, and then removes what the design says will go.
        """
        branches = self._repository.committed.merged_branches()
        return {commit.id: branch[0].id for _, branch in branches for commit in branch}

    @functools.cached_property
    def _ancestry(self) -> Ancestry:
        edited = (
            self._tips.get(commit.id, commit.id)
            for edits in self._edits.values()
            for commit, _ in edits
        )
        confirmed = (commit for commits in self._confirmed.values() for commit in commits)
        return self._repository.history.ancestry_of(["", *edited, *confirmed])
