"""No other page links to a page.

In a hub the index and the logs do not count; a page that a view lists, that agents are told of
anyway, or that is closed, is no orphan, and nor is a note with a `kind`. In any other folder
markdown links count too, and index, log, README and SCHEMA pages are never orphans.
"""

from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.graph.link_graph import Web
from hub.lint.reachable import hub_doors, is_folder_door, listed_by_views
from hub.lint.rule import Rule
from hub.lint.subject import Subject

_MESSAGE = "no other page links to it"


def in_hub(subject: Subject) -> Iterator[Fault]:
    listed, is_door = listed_by_views(subject.web), hub_doors(subject)
    fix = "Link to it from where a reader would need it, give it `features`, or `hub retire` it."
    for path in subject.of_the_graph(_unlinked):
        if path not in listed and not is_door(path):
            yield Fault(path, 1, _MESSAGE, fix)


def in_folder(web: Web) -> Iterator[Fault]:
    for path in _unlinked(web):
        if not is_folder_door(path):
            yield Fault(path, 1, _MESSAGE, "Link to it from where a reader would need it.")


def _unlinked(web: Web) -> list[str]:
    return [path for path, inbound in web.graph.pred.items() if not inbound]


RULE = Rule("orphan", WARNING, on_hub=in_hub, on_folder=in_folder)
