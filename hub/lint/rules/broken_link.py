"""A wikilink leads to no page. It may be worth writing, so the most wanted come first."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from hub.common.names import Speller, fold, stem
from hub.findings import WARNING, Fault
from hub.graph.link_graph import Reference, Web
from hub.lint.across import broken_links_across, leads_across
from hub.lint.links import spelled
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.store.catalog import digest

# A suggestion compares a name with every page's, so in a huge hub only the most wanted get one.
_MOST_COMPARISONS = 10_000_000


# From the names of missing pages, the most wanted first, to the page that each may have meant.
_Guesser = Callable[[list[str]], dict[str, str]]


def in_hub(subject: Subject) -> Iterator[Fault]:
    web = subject.web

    def guess(missing: list[str]) -> dict[str, str]:
        """Most edits change no name, and are spared the comparisons."""
        names = "\0".join([*missing, "", *web.pages])
        version = digest(names.encode()).hex()
        return dict(subject.snapshot.cache.remember("near", version, lambda: _near(web, missing)))

    within = (ref for ref in web.doubtful_references if not leads_across(ref.link))
    return _wanted(web, within, guess)


def in_folder(web: Web) -> Iterator[Fault]:
    return _wanted(web, web.doubtful_references, partial(_near, web))


def _wanted(web: Web, doubtful: Iterable[Reference], guess: _Guesser) -> Iterator[Fault]:
    wanted: dict[str, list[Reference]] = defaultdict(list)
    for reference in doubtful:
        if reference.to.is_missing and reference.link.kind != "markdown":
            wanted[fold(stem(reference.link.target))].append(reference)
    if not wanted:
        return
    demand = {name: len({ref.source for ref in references}) for name, references in wanted.items()}
    missing = sorted(wanted, key=lambda name: (-demand[name], name))
    meant = guess(missing) | {fold(page.title): page.name for page in web.pages.values()}
    for name in missing:
        near = meant.get(name)
        fix = f"Did you mean [[{near}]]?" if near else "Write that page, or remove the link."
        pages = f", and {demand[name]} pages want it" if demand[name] > 1 else ""
        for source, link, _ in wanted[name]:
            message = f"{spelled(link)} does not exist{pages}"
            yield Fault(source, link.line, message, fix, link.target)


def _near(web: Web, missing: list[str]) -> dict[str, str]:
    speller = Speller([page.name for page in web.pages.values()])
    affordable = missing[: math.ceil(_MOST_COMPARISONS / len(web.pages))]
    return {name: near[0] for name in affordable if (near := speller.closest(name))}


RULE = Rule(
    "broken-link", WARNING, on_hub=in_hub, on_project=broken_links_across, on_folder=in_folder
)
