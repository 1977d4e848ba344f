"""Keeps the logs and lint's findings from telling of files that the site leaves out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from hub.findings import Finding
from hub.markdown.links import wikilinks_in
from hub.site.model.audience import Audience
from hub.store.logs import Entry


@dataclass(frozen=True)
class Discretion:
    audience: Audience
    withheld: set[str]
    path_of: Callable[[str], str]  # from a page's name

    def entries(self, oldest_first: Iterable[Entry]) -> Iterator[Entry]:
        """An undo names no page, but repeats how the undone title starts."""
        untold: set[str] = set()
        for entry in oldest_first:
            if (
                (entry.operation == "person" and not self.audience.people)
                or (entry.operation == "undo" and any(title in entry.title for title in untold))
                or self._is_any_withheld(entry.pages)
            ):
                untold.add(entry.title[:30])
            else:
                yield entry

    def finding(self, finding: Finding) -> Finding:
        """One that names a withheld file still counts, but loses its words."""
        names = [finding.target, *(link.target for link in wikilinks_in(finding.fix, finding.fix))]
        if finding.path not in self.withheld and not self._is_any_withheld(names):
            return finding
        path = "" if finding.path in self.withheld else finding.path
        message = "it concerns a file that this site leaves out"
        return replace(finding, path=path, target="", message=message, fix="Run `hub lint` to see.")

    def _is_any_withheld(self, names: Iterable[str]) -> bool:
        return not self.withheld.isdisjoint(map(self.path_of, names))
