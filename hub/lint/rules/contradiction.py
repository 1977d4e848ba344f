"""Two statements cannot both hold.

A feature is shipped, but ready for none of its milestones. A milestone is done, with features
that are not ready. An open page rests on a superseded decision. One accepted decision chose what
another rejected. A page's prose states another status than its frontmatter.
"""

import re
from collections.abc import Iterator

from hub.findings import WARNING, Fault
from hub.lint.choices import chosen_though_rejected
from hub.lint.rule import Rule
from hub.lint.subject import PageText, Subject
from hub.markdown.escape import shorten
from hub.schema.model import plain_word
from hub.schema.page import Page, is_sealed, readiness_of
from hub.views.relations import scope

_STATUS_LINE = r"^[ \t]*(?:[-*+] |#{2,6} )?\**(?:current )?status\**(?::\**[ \t]*|\s*?\n\s*)\**"
_SENTENCE = r"\b(?:this (?:TYPE|page)|the status) (?:is|was|has been|has)(?: now| already| still)? "
_STATED = (
    r"(?P<status>[\w'’]+(?:[ -](?:progress|fix))?)"
    r"(?=\**[ \t]*(?:[.,;!(\r\n]|$|since|as of|in |on |and ))"
)
_BY_SUPERSEDING = (
    "If the course changed, record a decision that supersedes the one that no longer holds."
)


def in_hub(subject: Subject) -> Iterator[Fault]:
    yield from _readiness(subject)
    yield from _resting_on_the_superseded(subject)
    for page, option, other in chosen_though_rejected(subject):
        message = f"it chose '{shorten(option, 60)}', which {other.path} rejected"
        yield subject.at_key(page, "status", message, _BY_SUPERSEDING, other.path)


def in_prose(source: PageText) -> Iterator[Fault]:
    page, kind = source.page, source.snapshot.schema.types.get(source.page.type)
    noun = page.type.removeprefix("open-")
    if not kind or is_sealed(page) or not _may_state_a_status(source.text, noun):
        return
    pattern = f"(?:{_STATUS_LINE}|{_SENTENCE.replace('TYPE', re.escape(noun))}){_STATED}"
    for found in re.finditer(pattern, source.document.assertions, re.IGNORECASE | re.MULTILINE):
        stated = plain_word(found["status"])
        is_history = found[0].lower().split()[2:3] == ["was"] and stated in kind.statuses[:2]
        if stated in kind.statuses and stated != page.status and not is_history:
            message = f"the text says {stated}, and the frontmatter says {page.status}"
            fix = "Keep the status in the frontmatter alone, and correct it with `hub set`."
            yield source.fault(found.start("status"), message, fix, "status")


def _may_state_a_status(text: str, noun: str) -> bool:
    """A quick look, which spares most pages the parse."""
    lowered = text.lower()
    # Once is the frontmatter, and a feature's view shows it again.
    usual = 1 + lowered.count("hub:view build")
    return lowered.count("status") > usual or f"this {noun} " in lowered or "this page " in lowered


def _readiness(subject: Subject) -> Iterator[Fault]:
    for feature in subject.pages("feature"):
        states = readiness_of(feature)
        if feature.status == "shipped" and states and "ready" not in states.values():
            message = f"it is shipped, but ready for none of its milestones ({', '.join(states)})"
            fix = f"If it is, run `hub set {feature.name} readiness.{min(states)}=ready`."
            yield subject.at_key(feature, "readiness", message, fix, min(states))
    for milestone in subject.pages("milestone"):
        in_scope = scope(subject.snapshot, milestone) if milestone.status == "done" else []
        unready = [f for f, state in in_scope if state != "ready" and subject.is_open(f)]
        if unready:
            names = ", ".join(f"[[{feature.name}]]" for feature in unready[:6])
            message = f"it is done, but not every feature is ready: {names}"
            fix = f"Mark each ready, or run `hub set FEATURE --unset readiness.{milestone.name}`."
            yield subject.at_key(milestone, "status", message, fix, unready[0].path)


def _resting_on_the_superseded(subject: Subject) -> Iterator[Fault]:
    web = subject.web
    lineages = {
        page.path: _successors(subject, page)
        for page in subject.pages("decision")
        if page.status == "superseded"
    }
    if not lineages:
        return
    for source, link, to in web.references:
        later = lineages.get(to.paths[0]) if to.paths else None
        if later is None or link.key == "supersedes" or not subject.is_open(web.pages[source]):
            continue
        # A page that also names what came next is telling the history.
        own = (link for link in web.links[source] if not link.in_view)
        named = {source, *web.reached_by(own, source)}
        if named.isdisjoint(page.path for page in later):
            now = f"[[{later[-1].name}]]" if later else "the decision now in force"
            message = f"it rests on [[{link.target}]], which is superseded"
            fix = f"Check it against {now}, and link to that."
            yield Fault(source, link.line, message, fix, to.paths[0])


def _successors(subject: Subject, page: Page) -> list[Page]:
    chain = [page]
    while (later := subject.snapshot.targets(chain[-1], "superseded_by")) and later[0] not in chain:
        chain.append(later[0])
    return chain[1:]


RULE = Rule("contradiction", WARNING, on_page=in_prose, on_hub=in_hub)
