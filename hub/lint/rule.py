"""What a lint rule is, and the registry of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from hub.findings import Fault
from hub.resources import modules_in

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset
    from hub.graph.link_graph import Web
    from hub.lint.subject import PageText, Subject


@dataclass(frozen=True)
class Rule:
    """A rule has one or more checks, each given no more than it needs."""

    id: str
    level: str
    # Sees one page alone, so its faults are cached until that page changes.
    on_page: Callable[["PageText"], Iterable[Fault]] | None = None
    # Sees the whole hub. Its faults are cached until any file in the hub, or the date, changes.
    on_hub: Callable[["Subject"], Iterable[Fault]] | None = None
    # Also looks beyond the hub, at the code or at git, so it runs every time.
    on_project: Callable[["Subject"], Iterable[Fault]] | None = None
    # Runs on a folder of markdown that is no hub.
    on_folder: Callable[["Web"], Iterable[Fault]] | None = None
    # What --fix does. It never guesses.
    repair: Callable[["Subject", "Changeset"], None] | None = None


def rule_named(id: str) -> Rule:
    rule: Rule = import_module(f"hub.lint.rules.{id.replace('-', '_')}").RULE
    return rule


@cache
def all_rules() -> tuple[Rule, ...]:
    return tuple(map(rule_named, modules_in("hub.lint.rules")))
