"""The rule about statements that cannot both hold."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hub.common.phrases import some_of
from hub.findings import WARNING, Fault
from hub.lint.record import PageFile
from hub.lint.rule import hub_rule
from hub.lint.subject import Subject
from hub.markdown.escape import shorten
from hub.markdown.lines import BULLET
from hub.schema.model import plain_word
from hub.schema.page import Page, is_sealed, list_of, readiness_of

_STATUS_LINE = (
    rf"^[ \t]*(?:{BULLET} |#{{2,6}} )?\**(?:current )?status\**(?::\**[ \t]*|\s*?\n\s*)\**"
)
_SENTENCE = r"\b(?:this (?:TYPE|page)|the status) (?:is|was|has been|has)(?: now| already| still)? "
_STATED = (
    r"(?P<status>[\w'’]+(?:[ -](?:progress|fix))?)"
    r"(?=\**[ \t]*(?:[.,;!(\r\n]|$|since|as of|in |on |and ))"
)
_BY_SUPERSEDING = (
    "If the course changed, record a decision that supersedes the one that no longer holds."
)


@hub_rule("contradiction", WARNING)
def contradiction(hub: Subject) -> Iterator[Fault]:
    """Two statements cannot both hold.

    A feature is shipped, with no work under way, but ready for none of its milestones. A milestone
    is done, with features that are not ready. An open page rests on a superseded decision. One
    accepted decision chose what another rejected. A page's prose states another status than its
    frontmatter.
    """
    yield from _done_but_unready(hub)
    yield from _resting_on_the_superseded(hub)
    for page, option, other in _chosen_though_rejected(hub):
        message = f"it chose '{shorten(option, 60)}', which {other.path} rejected"
        yield hub.at_key(page, "status", message, _BY_SUPERSEDING, other.path)


@contradiction.also_on_page
def _status_in_prose(file: PageFile) -> Iterator[Fault]:
    page, kind = file.page, file.schema.types.get(file.page.type)
    noun = page.type.removeprefix("open-")
    if not kind or is_sealed(page) or not _may_state_a_status(file.text.lower(), noun):
        return
    pattern = f"(?:{_STATUS_LINE}|{_SENTENCE.replace('TYPE', re.escape(noun))}){_STATED}"
    for found in re.finditer(pattern, file.document.assertions, re.IGNORECASE | re.MULTILINE):
        stated = plain_word(found["status"])
        is_history = found[0].lower().split()[2:3] == ["was"] and stated in kind.statuses[:2]
        if stated in kind.statuses and stated != page.status and not is_history:
            message = f"the text says {stated}, and the frontmatter says {page.status}"
            fix = "Keep the status in the frontmatter alone, and correct it with `hub set`."
            yield file.fault(found.start("status"), message, fix, "status")


def _may_state_a_status(lowered: str, noun: str) -> bool:
    """A quick test, so that most pages need no parse."""
    # Once is the frontmatter, and a feature's view shows it again.
    usual = 1 + lowered.count("hub:view build")
    return lowered.count("status") > usual or f"this {noun} " in lowered or "this page " in lowered


@contradiction.also_on_project
def _shipped_but_unready(hub: Subject) -> Iterator[Fault]:
    """It runs every time, since a change can start or end without any page being edited."""
    from hub.views.verdict import is_worked_on

    for feature in hub.snapshot.pages("feature", status="shipped", has_key="readiness"):
        states = readiness_of(feature)
        is_unready = states and "ready" not in states.values()
        if is_unready and not is_worked_on(hub.snapshot, feature):
            message = f"it is shipped, but ready for none of its milestones ({', '.join(states)})"
            fix = f"If it is, run `hub set {feature.name} readiness.{min(states)}=ready`."
            yield hub.at_key(feature, "readiness", message, fix, min(states))


def _done_but_unready(hub: Subject) -> Iterator[Fault]:
    from hub.views.relations import scope

    for milestone in hub.pages("milestone"):
        in_scope = scope(hub.snapshot, milestone) if milestone.status == "done" else []
        unready = [f for f, state in in_scope if state != "ready" and hub.schema.is_open(f)]
        if unready:
            names = some_of([f"[[{feature.name}]]" for feature in unready], 6)
            message = f"it is done, but not every feature is ready: {names}"
            fix = f"Mark each ready, or run `hub set FEATURE --unset readiness.{milestone.name}`."
            yield hub.at_key(milestone, "status", message, fix, unready[0].path)


def _resting_on_the_superseded(hub: Subject) -> Iterator[Fault]:
    lineages = {
        page.path: _successors(hub, page)
        for page in hub.pages("decision")
        if page.status == "superseded"
    }
    if not lineages:
        return
    for source, link, to in hub.graph.references:
        later = lineages.get(to.paths[0]) if to.paths else None
        if later is None or link.key == "supersedes" or not hub.schema.is_open(hub.page(source)):
            continue
        # A page that also names what came next is telling the history.
        own = (link for link in hub.graph.links[source] if not link.in_view)
        named = {source, *hub.graph.reached_by(own, source)}
        if named.isdisjoint(page.path for page in later):
            now = f"[[{later[-1].name}]]" if later else "the decision now in force"
            message = f"it rests on [[{link.target}]], which is superseded"
            fix = f"Check it against {now}, and link to that."
            yield Fault(source, link.line, message, fix, to.paths[0])


def _successors(hub: Subject, page: Page) -> list[Page]:
    chain = [page]
    while (later := hub.snapshot.targets(chain[-1], "superseded_by")) and later[0] not in chain:
        chain.append(later[0])
    return chain[1:]


def _chosen_though_rejected(hub: Subject) -> Iterator[tuple[Page, str, Page]]:
    """Yields each accepted decision that chose an option, with the one that rejected it."""
    accepted = [page for page in hub.pages("decision") if page.status == "accepted"]
    in_force = list(filter(hub.schema.is_open, accepted))
    if not any(list_of(page, "alternatives") for page in in_force):
        return
    from hub.reconcile.decision_overlap import Stance, option_words

    # Each is filed under one word: a choice of the option has all of its words, so any will do.
    rejections = defaultdict(list)
    for page in in_force:
        for option in list_of(page, "alternatives"):
            if words := option_words(option):
                rejections[min(words)].append((page, option, words))
    choices = dict(hub.facts(_choice))
    for page in in_force:
        stance = Stance(page.title, choices.get(page.path, ""))
        own_options = [option_words(option) for option in list_of(page, "alternatives")]
        found = {}
        for chosen in stance.clauses():
            near = (rejection for word in sorted(chosen) for rejection in rejections.get(word, ()))
            for other, option, words in near:
                is_choice = words <= chosen and words not in own_options
                if is_choice and other != page and _share_a_subject(page, other):
                    found[other.path] = (page, option, other)
        yield from (found[path] for path in sorted(found))


@contradiction.fact
def _choice(file: PageFile) -> str:
    is_accepted = file.page.type == "decision" and file.page.status == "accepted"
    return file.document.section("Decision") if is_accepted else ""


def _share_a_subject(first: Page, second: Page) -> bool:
    """Decisions about different features do not clash. One that names none applies to all."""
    ours, theirs = (set(list_of(page, "features")) for page in (first, second))
    return not ours or not theirs or not ours.isdisjoint(theirs)
