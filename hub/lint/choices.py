"""Whether one decision chose what another rejected."""

import re
from collections import defaultdict
from collections.abc import Iterator

from hub.lint.subject import Subject
from hub.schema.page import Page, list_of
from hub.text.words import terms

_REASON = re.compile(r":\s|\s[—–-]\s|\s\(|[,;]\s|\s(?:because|since|which)\s")
_FILLER = frozenset(terms("use using keep adopt choose switch stay go"))
# What follows these words in a choice is what it turns away from.
_TURNED_DOWN = re.compile(
    r"\b(?:instead of|rather than|over|not|no|never|without|away from|drop|avoid|stop|remove"
    r"|reject|\w+n't)\b[^.;:]*|\b(?:from|replace)\b.{1,80}?\b(?=to|with|by)",
    re.IGNORECASE,
)


def chosen_though_rejected(subject: Subject) -> Iterator[tuple[Page, str, Page]]:
    """Each accepted decision that chose an option, with the one that rejected it."""
    accepted = [
        p for p in subject.pages("decision") if p.status == "accepted" and subject.is_open(p)
    ]
    by_word: dict[str, list[tuple[Page, str, set[str]]]] = defaultdict(list)
    for page in accepted:
        for option in list_of(page, "alternatives"):
            if words := _option_words(option):
                by_word[min(words)].append((page, option, words))
    for page in accepted if by_word else ():
        choice = subject.document(page.path).section("Decision").partition("\n\n")[0]
        clauses = re.split(r"[.;]\s|\n", _TURNED_DOWN.sub(" ", f"{page.title}. {choice}"))
        own_options = [_option_words(option) for option in list_of(page, "alternatives")]
        found = {}
        for chosen in (set(terms(clause)) for clause in clauses):
            for other, option, words in (
                entry for word in chosen for entry in by_word.get(word, ())
            ):
                is_choice = words <= chosen and words not in own_options
                if is_choice and other != page and _share_a_subject(page, other):
                    found[other.path] = (page, option, other)
        yield from (found[path] for path in sorted(found))


def _option_words(option: str) -> set[str]:
    return set(terms(_REASON.split(option, 1)[0])) - _FILLER


def _share_a_subject(first: Page, second: Page) -> bool:
    """Two features may each go their own way. A decision that names none binds all."""
    ours, theirs = (set(list_of(page, "features")) for page in (first, second))
    return not ours or not theirs or not ours.isdisjoint(theirs)
