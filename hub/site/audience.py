"""What a site may show: `raw/` and people's pages are private unless they are asked for."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from hub.findings import Finding
from hub.markdown.links import wikilinks_in
from hub.store.layout import INBOX, RAW
from hub.store.logs import Entry
from hub.store.snapshot import Snapshot
from hub.store.walk import walk


@dataclass(frozen=True)
class Audience:
    """The private material that the site's readers may see."""

    raw: bool = False
    people: bool = False


def showable_files(snapshot: Snapshot, audience: Audience, derived: Iterable[str] = ()) -> set[str]:
    """The paths that the audience may see. A symlink counts only if its target is one of them.

    `derived` has the files that are not stored yet.
    """
    people = set() if audience.people else {page.path for page in snapshot.pages("person")}

    def is_withheld(path: str) -> bool:
        if path.partition("/")[0] in (RAW, INBOX):
            return not audience.raw
        return path in people or (not audience.people and snapshot.schema.type_at(path) == "person")

    files = {path: entry for path, entry in walk(snapshot.location) if not is_withheld(path)}
    plain = {path for path, entry in files.items() if not entry.is_symlink()}
    plain |= {path for path in derived if path not in files and not is_withheld(path)}
    root = snapshot.location.root

    def destination(path: str) -> str:
        return os.path.relpath(os.path.realpath(root / path), root).replace(os.sep, "/")

    return plain | {path for path in files.keys() - plain if destination(path) in plain}


@dataclass(frozen=True)
class PrivacyFilter:
    """Keeps log entries and lint findings from revealing the files that a site leaves out."""

    audience: Audience
    withheld: set[str]
    path_of: Callable[[str], str]  # from a page's name to its path

    def entries(self, oldest_first: Iterable[Entry]) -> Iterator[Entry]:
        """The entries that name no withheld page.

        An undo entry names no page, but it repeats the start of the title that it undid.
        """
        hidden_titles: set[str] = set()
        for entry in oldest_first:
            if (
                (entry.operation == "person" and not self.audience.people)
                or (
                    entry.operation == "undo"
                    and any(title in entry.title for title in hidden_titles)
                )
                or self._is_any_withheld(entry.pages)
            ):
                hidden_titles.add(entry.title[:30])
            else:
                yield entry

    def finding(self, finding: Finding) -> Finding:
        """The finding, without its details if it names a withheld file. It is still counted."""
        names = [finding.target, *(link.target for link in wikilinks_in(finding.fix, finding.fix))]
        if finding.path not in self.withheld and not self._is_any_withheld(names):
            return finding
        path = "" if finding.path in self.withheld else finding.path
        message = "it concerns a file that this site leaves out"
        return replace(finding, path=path, target="", message=message, fix="Run `hub lint` to see.")

    def _is_any_withheld(self, names: Iterable[str]) -> bool:
        return not self.withheld.isdisjoint(map(self.path_of, names))
