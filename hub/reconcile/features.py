"""Find or make the features of a change, and divide the change's files among them."""

from collections.abc import Sequence
from dataclasses import dataclass

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.field_values import find_all, with_items
from hub.changeset.new_page import Values, is_free, make_page
from hub.codebase.feature_files import Topic, is_named_after, share_out
from hub.common.names import fold_name, is_safe_name, page_name_of, slug
from hub.common.phrases import some_of
from hub.markdown.escape import code_span, prose, shorten
from hub.openspec import titles
from hub.openspec.reader import Change
from hub.openspec.titles import first_sentence
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.footprint import Footprint
from hub.reconcile.missing_code import code_anchors
from hub.schema.page import Page, is_retired, list_of
from hub.text.words import terms

_MOST_NAMED = 6


@dataclass(frozen=True)
class Part:
    """A feature that a change concerns: its path, and its capabilities in that change."""

    path: str
    capabilities: tuple[str, ...] = ()


class Features:
    """Finds and makes feature pages within one changeset."""

    def __init__(self, changes: Changeset, project: ProjectChanges) -> None:
        self._changes = changes
        self._project = project
        self._pages = [page for page in changes.snapshot.pages("feature") if not is_retired(page)]
        self._by_capability: dict[str, list[str]] = {}
        for page in sorted(changes.snapshot.pages("feature"), key=is_retired):
            for capability in list_of(page, "capabilities"):
                # A retired page counts only if no other lists the capability.
                if not (is_retired(page) and fold_name(capability) in self._by_capability):
                    self._by_capability.setdefault(fold_name(capability), []).append(page.path)

    def parts(self, change: Change, footprint: Footprint, given: Sequence[str]) -> list[Part]:
        """The change's features: those of its capabilities, those `given`, and those that list it.

        For a branch with none given, add the features whose `code` covers its files.
        """
        found: dict[str, tuple[str, ...]] = {}
        for capability, delta in change.deltas.items():
            spec = self._project.openspec.spec(capability)
            is_ending = delta.removed and not delta.applied_to(spec.requirements if spec else ())
            paths = self.existing(capability)
            for path in paths or ([] if is_ending else [self.make(capability, [change])]):
                found[path] = (*found.get(path, ()), capability)
        others = find_all(self._changes.snapshot, given, "feature")
        others += (page for page in self._pages if change.id in list_of(page, "changes"))
        if not change.folder and not given:
            others += self.claiming(footprint)
        found = {page.path: () for page in others} | found
        return [Part(path, capabilities) for path, capabilities in found.items()]

    def existing(self, capability: str) -> list[str]:
        """The paths of the features that list the capability, or else of the one with its name."""
        if fold_name(capability) not in self._by_capability and (named := self._named(capability)):
            self._by_capability[fold_name(capability)] = [named.path]
        return self._by_capability.get(fold_name(capability), [])

    def make(self, capability: str, origins: Sequence[Change]) -> str:
        """Make a feature page from the spec's purpose, or else from the changes in `origins`."""
        openspec = self._project.openspec
        spec = openspec.spec(capability)
        deltas = [openspec.delta_text(change, capability) for change in origins[:3]]
        purposes = [spec.purpose if spec else "", *map(titles.purpose, deltas)]
        purposes += (titles.promised(capability, change.proposal) for change in origins[:3])
        purposes.append(titles.first_requirement(openspec.spec_text(capability)) if spec else "")
        purpose = next(filter(None, purposes), "")
        name = slug(capability)
        event = PageEvent(
            title=spec.title if spec else titles.title_for(capability, deltas[0]),
            name=name if is_safe_name(name) and is_free(self._changes, name) else "",
            summary=shorten(first_sentence(purpose), 160),
        )
        values: Values = {"capabilities": [capability]}
        path = make_page(self._changes, "feature", event, values, {"text": prose(purpose)})
        self._by_capability[fold_name(capability)] = [path]
        return path

    def claiming(self, footprint: Footprint) -> list[Page]:
        """The features whose `code` covers any of the files. The one that covers most is first."""
        edits = [edit for commit in footprint.commits for edit in commit.edits]
        former = (edit.old_path or edit.path for edit in edits if edit.old_path or edit.deleted)
        paths = {*footprint.files, *former}

        def covered(page: Page) -> int:
            anchors = code_anchors(page)
            return sum(any(anchor.covers(path) for anchor in anchors) for path in paths)

        return sorted(filter(covered, self._pages), key=lambda page: -covered(page))

    def branch_files_by_feature(
        self, footprint: Footprint, parts: Sequence[Part]
    ) -> dict[str, dict[str, float]]:
        """Divide a branch's unclaimed files by file name, and note those that fit no feature."""
        anchors = [anchor for page in self._pages for anchor in code_anchors(page)]
        found: dict[str, dict[str, float]] = {part.path: {} for part in parts}
        doubtful = []
        for file, weight in sorted(footprint.files.items()):
            if not any(anchor.covers(file) for anchor in anchors):
                owners = [
                    p for p in found if len(found) == 1 or is_named_after(file, page_name_of(p))
                ]
                for owner in owners:
                    found[owner][file] = weight
                doubtful += [] if owners else [code_span(file)]
        if doubtful and parts:
            self._changes.notes.append(
                f"No feature claims {some_of(doubtful, _MOST_NAMED)}. "
                "If one should: `hub set FEATURE code+=PATH`."
            )
        return found

    def record(self, part: Part, ids: Sequence[str]) -> None:
        """Add the capabilities and the changes' ids to the feature's frontmatter."""
        document = with_items(self._changes.document(part.path), "capabilities", part.capabilities)
        self._changes.save(with_items(document, "changes", ids))

    def _named(self, capability: str) -> Page | None:
        snapshot = self._changes.snapshot
        for name in (slug(capability), capability.replace("-", " ")):
            if found := snapshot.called(name, type="feature"):
                return found[0]
        # `identity/auth` may be the page `auth`, unless another capability has that page.
        short = snapshot.called(capability.rpartition("/")[2], type="feature")
        taken = {path for paths in self._by_capability.values() for path in paths}
        return next((page for page in short if page.path not in taken), None)


def files_by_feature(
    project: ProjectChanges, change: Change, footprint: Footprint, parts: Sequence[Part]
) -> dict[str, dict[str, float]]:
    """Divide the change's files among its features. Return each feature's files with weights.

    The main feature is the one whose name is closest to the change's id.
    """
    if not parts:
        return {}
    topics = {
        part.path: Topic(
            " ".join(part.capabilities) or page_name_of(part.path),
            "\n".join(project.openspec.delta_text(change, name) for name in part.capabilities),
        )
        for part in parts
    }

    def prominence(path: str) -> tuple[float, int]:
        name = set(terms(topics[path].name))
        return len(name.intersection(terms(change.id))) / max(1, len(name)), len(topics[path].spec)

    return share_out(project.repository, footprint.files, topics, max(topics, key=prominence))
