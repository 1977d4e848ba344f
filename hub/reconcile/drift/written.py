"""Finds since when a text has said something, so that only later commits count against it."""

import functools
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

from hub.codebase.commits import Ancestry, Commit, Edit
from hub.codebase.git import read_blobs
from hub.codebase.repository import Repository
from hub.markdown.document import Document
from hub.reconcile.drift.documents import readable

IsLater = Callable[[Commit], bool]

_WORD = re.compile(r"[A-Za-z0-9]+|\w")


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

    def later_than(self, document: Document, name: str, line: int) -> IsLater:
        """A test for the commits that nobody has confirmed, made since the line has had the name.

        With no name, it does not matter when the line was written.
        """
        reviews = list(self._confirmed.get(document.path, ()))
        saved = 0.0
        if name and not self._edits[document.path] and not self._is_committed(document):
            # git knows nothing of the text, but it has stood at least since it was saved.
            with suppress(OSError):
                saved = os.path.getmtime(self._repository.project / document.path)
        elif name and (birth := self._birth(document, name, line)) is not None:
            reviews.append(birth)

        def is_later(commit: Commit) -> bool:
            is_reviewed = any(self._ancestry.includes(review, commit) for review in reviews)
            return not is_reviewed and (commit.time > saved or not commit.id)

        return is_later

    def _is_committed(self, document: Document) -> bool:
        return f"HEAD:./{self._repository.committed_name(document.path)}" in self._texts

    def _birth(self, document: Document, name: str, line: int) -> str | None:
        """The commit that wrote the line. None if that was before the history that we have."""
        words = set(_WORD.findall(document.text.split("\n")[line - 1].replace(name, " ")))
        edits = self._edits[document.path]
        newest = f"HEAD:./{self._repository.committed_name(document.path)}"
        if not self._says(newest, name, words):
            return ""
        for commit, edit in edits:
            if not self._says(edit.blobs[0], name, words):
                return commit.id
        return None

    def _says(self, blob: str, name: str, words: set[str]) -> bool:
        """Whether a version has the name among most of the same words. Reflow changes nothing."""
        text, reach = self._texts.get(blob, ""), len(name) + 12 * len(words)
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
        return {name: readable(data) for name, data in blobs.items()}

    @functools.cached_property
    def _ancestry(self) -> Ancestry:
        edited = (commit.id for edits in self._edits.values() for commit, _ in edits)
        confirmed = (commit for commits in self._confirmed.values() for commit in commits)
        return self._repository.history.ancestry_of(["", *edited, *confirmed])
