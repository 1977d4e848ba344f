"""A group of pages link to each other, and nothing joins them to the rest."""

from collections.abc import Callable, Iterator

from hub.common.names import stem
from hub.common.phrases import some_of
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Web
from hub.lint.reachable import hub_doors, is_folder_door
from hub.lint.rule import Rule
from hub.lint.subject import Subject


def in_hub(subject: Subject) -> Iterator[Fault]:
    return _islands(subject.of_the_graph(_minority_groups), hub_doors(subject))


def in_folder(web: Web) -> Iterator[Fault]:
    """Here the largest group is the rest, however small."""
    groups = _groups(web)
    groups.sort(key=lambda group: (len(group), any(map(is_folder_door, group))), reverse=True)
    return _islands(groups[1:], is_folder_door)


def _groups(web: Web) -> list[list[str]]:
    import networkx as nx

    components = nx.weakly_connected_components(web.graph)
    return sorted(sorted(group) for group in components if len(group) > 1)


def _minority_groups(web: Web) -> list[list[str]]:
    return [group for group in _groups(web) if 2 * len(group) <= len(web.pages)]


def _islands(groups: list[list[str]], is_door: Callable[[str], bool]) -> Iterator[Fault]:
    for group in groups:
        if not any(map(is_door, group)):
            names = some_of([f"[[{stem(path)}]]" for path in group], 6)
            message = f"{len(group)} pages link only to each other: {names}"
            yield Fault(group[0], 1, message, "Link one of them to a page outside the group.")


RULE = Rule("island", WARNING, on_hub=in_hub, on_folder=in_folder)
