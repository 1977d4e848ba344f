"""Whether one decision chose what another rejected."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hub.lint.subject import Subject
from hub.reconcile.decision_overlap import Stance, option_words
from hub.schema.page import Page, list_of


class _Rejection(NamedTuple):
    decision: Page
    option: str
    words: set[str]


def chosen_though_rejected(subject: Subject) -> Iterator[tuple[Page, str, Page]]:
    """Each accepted decision that chose an option, with the one that rejected it."""
    accepted = [page for page in subject.pages("decision") if page.status == "accepted"]
    in_force = list(filter(subject.is_open, accepted))
    rejections = _rejections_by_word(in_force)
    if not rejections:
        return
    for page in in_force:
        stance = Stance(page.title, subject.document(page.path).section("Decision"))
        own_options = [option_words(option) for option in list_of(page, "alternatives")]
        found = {}
        for chosen in stance.clauses():
            near = (rejection for word in chosen for rejection in rejections.get(word, ()))
            for other, option, words in near:
                is_choice = words <= chosen and words not in own_options
                if is_choice and other != page and _share_a_subject(page, other):
                    found[other.path] = (page, option, other)
        yield from (found[path] for path in sorted(found))


def _rejections_by_word(decisions: list[Page]) -> dict[str, list[_Rejection]]:
    """Under one word each: a choice of the option has all of its words, so any one finds it."""
    found = defaultdict(list)
    for decision in decisions:
        for option in list_of(decision, "alternatives"):
            if words := option_words(option):
                found[min(words)].append(_Rejection(decision, option, words))
    return found


def _share_a_subject(first: Page, second: Page) -> bool:
    """Two features may each go their own way. A decision that names none binds all."""
    ours, theirs = (set(list_of(page, "features")) for page in (first, second))
    return not ours or not theirs or not ours.isdisjoint(theirs)
