"""What a lint rule is, and the registry of rules.

To add a rule, write a function that yields faults in a file of `rules/`. Its docstring becomes
the rule's entry in docs/rules.md. Its decorator says what the function is given:

    @page_rule      one page. It runs again when that page changes.
    @hub_rule       the whole hub. It runs again when something that it asked for changes.
    @link_rule      the same, but it needs no catalog, so `hub lint --links` runs it too.
    @project_rule   the whole hub, and it may look at the code or at git. It runs every time.

A hub rule must not read every page's text. It declares a `fact`, which is taken from each page
while that page is being read, and it then compares the facts.
"""

import inspect
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hub.findings import WARNING, Fault
from hub.resources import modules_in
from hub.store.cache import CacheError

if TYPE_CHECKING:
    from hub.changeset.changeset import Changeset
    from hub.lint.record import File, PageFile
    from hub.lint.subject import LinkSubject, Subject

T = TypeVar("T")
PageCheck = Callable[["PageFile"], Iterable[Fault]]
HubCheck = Callable[["Subject"], Iterable[Fault]]
LinkCheck = Callable[["LinkSubject"], Iterable[Fault]]
Repair = Callable[["Subject", "Changeset"], None]

_RULES: dict[str, "Rule"] = {}


class Fact(NamedTuple):
    """Something that a rule takes from each file: JSON data or bytes. An empty one is dropped."""

    name: str
    read: Callable[[Any], Any]
    of_raw_files: bool


@dataclass
class Rule:
    id: str
    level: str
    description: str
    on_page: PageCheck | None = None
    on_hub: HubCheck | None = None
    on_project: HubCheck | None = None
    facts: list[Fact] = field(default_factory=list)
    repair: Repair | None = None
    needs_only_links: bool = False
    any_folder: bool = False  # It also runs on markdown that is not a hub.

    def also_on_page(self, check: PageCheck) -> None:
        self.on_page = check

    def also_on_hub(self, check: HubCheck) -> None:
        self.on_hub = check

    def also_on_project(self, check: HubCheck) -> None:
        self.on_project = check

    def fact(self, read: Callable[["PageFile"], Any]) -> Fact:
        self.facts.append(Fact(f"{self.id} {read.__name__}", read, of_raw_files=False))
        return self.facts[-1]

    def raw_fact(self, read: Callable[["File"], Any]) -> Fact:
        self.facts.append(Fact(f"{self.id} raw {read.__name__}", read, of_raw_files=True))
        return self.facts[-1]

    def repaired_by(self, repair: Repair) -> None:
        """Declares what `--fix` does. A repair never guesses."""
        self.repair = repair


def page_rule(id: str, level: str, *, any_folder: bool = False) -> Callable[[PageCheck], Rule]:
    return lambda check: _register(
        id, level, check, on_page=check, needs_only_links=any_folder, any_folder=any_folder
    )


def hub_rule(id: str, level: str) -> Callable[[HubCheck], Rule]:
    return lambda check: _register(id, level, check, on_hub=check)


def link_rule(id: str, level: str, *, any_folder: bool = True) -> Callable[[LinkCheck], Rule]:
    return lambda check: _register(
        id, level, check, on_hub=check, needs_only_links=True, any_folder=any_folder
    )


def project_rule(id: str, level: str) -> Callable[[HubCheck], Rule]:
    return lambda check: _register(id, level, check, on_project=check)


@cache
def all_rules() -> tuple[Rule, ...]:
    """Returns the rules in order of id. Every run loads them, so heavy imports go in functions."""
    for family in modules_in("hub.lint.rules"):
        import_module(f"hub.lint.rules.{family}")
    return tuple(_RULES[id] for id in sorted(_RULES))


def active_rules(ignored: Collection[str]) -> list[Rule]:
    return [rule for rule in all_rules() if rule.id not in ignored]


def run_check(
    rule: Rule, check: Callable[[T], Iterable[Fault]], given: T, path: str
) -> list[Fault]:
    """Returns the check's faults. A crash becomes a fault at `path`, so the other rules run."""
    faults: list[Fault] = []
    try:
        faults.extend(check(given))
    except CacheError:
        raise  # The rule is not to blame, and the cache gets rebuilt.
    except Exception as error:
        faults.append(crash_fault(rule, error, path))
    return faults


def crash_fault(rule: Rule, error: Exception, path: str) -> Fault:
    message = f"the rule could not finish: {type(error).__name__}: {error}"
    fix = f"Report this as a bug in hub. Meanwhile `lint_ignore: [{rule.id}]` switches it off."
    return Fault(path, 1, message, fix, level=WARNING)


def _register(id: str, level: str, function: object, **parts: Any) -> Rule:
    _RULES[id] = Rule(id, level, inspect.getdoc(function) or "", **parts)
    return _RULES[id]
