"""No other page links to a page.

In a hub the index and the logs do not count; a page that a view lists, that agents are told of
anyway, or that is closed, is no orphan. In any other folder markdown links count too, and index,
log, README and SCHEMA pages are never orphans.
"""

from collections.abc import Iterator

from hub.graph.web import Web
from hub.lint.finding import WARNING, Fault
from hub.lint.reachable import folder_doors, hub_doors, listed_by_views
from hub.lint.rule import Rule
from hub.lint.subject import Subject


def in_hub(subject: Subject) -> Iterator[Fault]:
    fix = "Link to it from where a reader would need it, give it `features`, or `hub retire` it."
    return _orphans(subject.web, hub_doors(subject) | listed_by_views(subject.web), fix)


def in_folder(web: Web) -> Iterator[Fault]:
    return _orphans(web, folder_doors(web), "Link to it from where a reader would need it.")


def _orphans(web: Web, exempt: set[str], fix: str) -> Iterator[Fault]:
    for path, inbound in web.graph.pred.items():
        if not inbound and path not in exempt:
            yield Fault(path, 1, "no other page links to it", fix)


RULE = Rule("orphan", WARNING, on_hub=in_hub, on_folder=in_folder)
