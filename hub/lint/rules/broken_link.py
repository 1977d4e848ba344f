"""A wikilink leads to no page. It may be worth writing, so the most wanted come first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hub.findings import WARNING, Fault
from hub.graph.web import Reference, Web
from hub.lint.across import broken_links_across, leads_across
from hub.lint.links import spelled
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.pages.names import Speller, fold, stem

# A suggestion compares a name with every page's, so in a huge hub only the most wanted get one.
_MOST_COMPARISONS = 10_000_000


def in_hub(subject: Subject) -> Iterator[Fault]:
    doubtful = subject.web.doubtful_references
    return _wanted(subject.web, (ref for ref in doubtful if not leads_across(ref.link)))


def in_folder(web: Web) -> Iterator[Fault]:
    return _wanted(web, web.doubtful_references)


def _wanted(web: Web, doubtful: Iterable[Reference]) -> Iterator[Fault]:
    wanted: dict[str, list[Reference]] = defaultdict(list)
    for reference in doubtful:
        if reference.to.is_missing and reference.link.kind != "markdown":
            wanted[fold(stem(reference.link.target))].append(reference)
    speller = Speller([page.name for page in web.pages.values()])
    titled = {fold(page.title): page.name for page in web.pages.values()} if wanted else {}
    demand = {name: len({ref.source for ref in references}) for name, references in wanted.items()}
    for place, name in enumerate(sorted(wanted, key=lambda name: (-demand[name], name))):
        is_affordable = place * len(web.pages) < _MOST_COMPARISONS
        near = [titled[name]] if name in titled else speller.closest(name) if is_affordable else []
        fix = f"Did you mean [[{near[0]}]]?" if near else "Write that page, or remove the link."
        pages = f", and {demand[name]} pages want it" if demand[name] > 1 else ""
        for source, link, _ in wanted[name]:
            yield Fault(
                source, link.line, f"{spelled(link)} does not exist{pages}", fix, link.target
            )


RULE = Rule(
    "broken-link", WARNING, on_hub=in_hub, on_project=broken_links_across, on_folder=in_folder
)
