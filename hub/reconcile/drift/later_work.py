"""Gathers what happened to each page's files after its last review, and weighs it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hub.changeset.new_page import NOT_WRITTEN
from hub.codebase import file_kinds
from hub.codebase.commits import Commit, Edit
from hub.codebase.git import read_blobs
from hub.codebase.locate import files_ever
from hub.codebase.repository import Repository
from hub.common.names import is_within
from hub.markdown.document import Document
from hub.markdown.outline import says_something
from hub.reconcile.drift import evidence
from hub.reconcile.drift.claims import claims
from hub.reconcile.drift.evidence import Changed, Evidence
from hub.reconcile.missing_code import code_anchors
from hub.schema.page import Page, list_of
from hub.store.project_folders import non_code_folders, openspec_root
from hub.store.snapshot import Snapshot

_MOST_REASONS = 3
_KEEPS_BEHAVIOUR = re.compile(r"(?:refactor|perf|style)(?:\([^)]*\))?:")  # Conventional commits.


class LaterWork:
    def __init__(
        self,
        snapshot: Snapshot,
        repository: Repository,
        pages: Sequence[Page],
        reviews: Mapping[str, Sequence[str]],
    ) -> None:
        """`reviews` has, by page, the commits that changed its prose or confirmed it."""
        self._history = history = repository.committed
        self._root, self._left_out = openspec_root(snapshot), non_code_folders(snapshot)
        self._sources = {page.path: self._sources_of(page) for page in pages}
        # An architecture page may claim everything, and that takes no file from a feature.
        claimed = ((page.type, path) for page in pages for path in self._sources[page.path])
        self._claimants = Counter(claimed)
        ancestry = history.ancestry_of(commit for ids in reviews.values() for commit in ids)

        def later(page: Page, path: str) -> list[tuple[Commit, Edit]]:
            return [
                (commit, edit)
                for commit, edit in history.touching(path)
                if not edit.only_moved
                and not any(ancestry.includes(review, commit) for review in reviews[page.path])
            ]

        self._edits = {
            page.path: {
                path: edits
                for path in (*self._sources[page.path], *self._specs_of(page))
                if reviews[page.path] and (edits := later(page, path))
            }
            for page in pages
        }
        busy = [page for page in pages if self._edits[page.path]]
        names = {
            blob
            for page in busy
            for path in self._edits[page.path]
            for blob in self._ends(page, path)
        }
        names.update(f"HEAD:./{path}" for page in busy for path in self._own(page))
        names.update(f"HEAD:./{path}" for page in busy for path in self._added_beside(page))
        self._blobs = read_blobs(repository.project, list(names))

    def bearing_on(self, page: Page, text: str) -> tuple[str, list[Commit]]:
        """Why the page may be out of date, and the commits behind that, newest first."""
        edits = self._edits[page.path]
        found = list(self._evidence(page, Document(text)))[:_MOST_REASONS] if edits else []
        commits = {commit for each in found for path in each.paths for commit, _ in edits[path]}
        reason = "; ".join(each.reason for each in found)
        return reason, sorted(commits, key=self._history.position)

    def _evidence(self, page: Page, document: Document) -> Iterator[Evidence]:
        prose = document.own_text.replace(NOT_WRITTEN, "")
        if not says_something(prose):
            return
        changed = {
            path: Changed(path, *map(self._text, self._ends(page, path)))
            for path in self._edits[page.path]
        }
        named = claims(document)
        symbols = {mention.name for mention in named if mention.kind == "symbol"}
        symbols |= {a.symbol.rpartition(".")[2] for a in code_anchors(page) if a.symbol}
        endings = tuple(f"/{mention.name}" for mention in named if mention.kind == "path")
        code = [changed[path] for path in self._sources[page.path] if path in changed]
        own = self._own(page)
        own_changed = [file for file in code if file.path in own]
        yield from evidence.in_names(code, symbols)
        yield from evidence.in_named_files(
            [f for f in own_changed if f"/{f.path}".endswith(endings)]
        )
        for spec in filter(None, map(changed.get, self._specs_of(page))):
            yield from evidence.in_spec(spec, prose, symbols)
        unchanged = [self._text(f"HEAD:./{path}") for path in own if path not in changed]
        beside = (self._text(f"HEAD:./{path}") for path in self._added_beside(page))
        if not all(_KEEPS_BEHAVIOUR.match(commit.subject) for commit in self._own_commits(page)):
            yield from evidence.in_own_code(own_changed, list(filter(None, unchanged)), beside)

    def _sources_of(self, page: Page) -> list[str]:
        """The files that the page's `code` covers or has covered, by their last names."""
        history, paths = self._history, set()
        for anchor in code_anchors(page):
            inside = files_ever(history, anchor)
            paths |= {history.last_name(anchor.path), anchor.path, *inside}
        return sorted(p for p in paths if not any(is_within(p, top) for top in self._left_out))

    def _specs_of(self, page: Page) -> list[str]:
        return [f"{self._root}/specs/{name}/spec.md" for name in list_of(page, "capabilities")]

    def _own(self, page: Page) -> set[str]:
        alone = (path for path in self._sources[page.path] if self._claimants[page.type, path] == 1)
        return set(filter(evidence.is_own_kind, alone))

    def _own_commits(self, page: Page) -> set[Commit]:
        edits = self._edits[page.path]
        return {commit for path in self._own(page) for commit, _ in edits.get(path, ())}

    def _added_beside(self, page: Page) -> set[str]:
        """The source files that were made by the commits on its own code. Code may move there."""
        return {
            self._history.last_name(edit.path, commit)
            for commit in self._own_commits(page)
            for edit in commit.edits
            if not edit.blobs[0].strip("0") and file_kinds.language(edit.path)
        }

    def _ends(self, page: Page, path: str) -> tuple[str, str]:
        """git's names for a file's content before the later edits, and now."""
        return self._edits[page.path][path][-1][1].blobs[0], f"HEAD:./{path}"

    def _text(self, blob: str) -> str:
        return self._blobs.get(blob, b"").decode(errors="replace")
