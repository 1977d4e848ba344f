"""Whether one decision chose what another rejected."""

from collections import defaultdict
from collections.abc import Iterator

from hub.lint.subject import Subject
from hub.reconcile.precedent import Stance, option_words
from hub.schema.page import Page, list_of


def chosen_though_rejected(subject: Subject) -> Iterator[tuple[Page, str, Page]]:
    """Each accepted decision that chose an option, with the one that rejected it."""
    accepted = [
        p for p in subject.pages("decision") if p.status == "accepted" and subject.is_open(p)
    ]
    by_word: dict[str, list[tuple[Page, str, set[str]]]] = defaultdict(list)
    for page in accepted:
        for option in list_of(page, "alternatives"):
            if words := option_words(option):
                by_word[min(words)].append((page, option, words))
    for page in accepted if by_word else ():
        stance = Stance(page.title, subject.document(page.path).section("Decision"))
        own_options = [option_words(option) for option in list_of(page, "alternatives")]
        found = {}
        for chosen in stance.clauses():
            for other, option, words in (
                entry for word in chosen for entry in by_word.get(word, ())
            ):
                is_choice = words <= chosen and words not in own_options
                if is_choice and other != page and _share_a_subject(page, other):
                    found[other.path] = (page, option, other)
        yield from (found[path] for path in sorted(found))


def _share_a_subject(first: Page, second: Page) -> bool:
    """Two features may each go their own way. A decision that names none binds all."""
    ours, theirs = (set(list_of(page, "features")) for page in (first, second))
    return not ours or not theirs or not ours.isdisjoint(theirs)
