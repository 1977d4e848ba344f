"""Whether the hub has met a design decision before."""

from collections.abc import Iterable, Iterator, Sequence

from hub.schema.page import Page, list_of
from hub.text.words import terms, words

_FILLER = frozenset(terms("use keep make add adopt choose prefer decision approach strategy"))
_NEGATIONS = frozenset({"no", "not", "never", "dont", "without", "stop", "drop", "remove"})
_CONTRASTS = (" over ", " instead of ", " rather than ", ", not ")


def is_same(title: str, other: str) -> bool:
    """Whether two titles state one decision, give or take a word."""
    return _overlap(_chosen(title), _chosen(other)) >= 0.75 and not _is_negated(title, other)


def relations(title: str, rejected: Sequence[str], accepted: Iterable[Page]) -> Iterator[str]:
    """How a draft stands to each accepted decision that it resembles or goes against."""
    for page in accepted:
        theirs = [*list_of(page, "alternatives"), _spurned(page.title)]
        likeness = _overlap(_chosen(title), _chosen(page.title))
        if option := _chooses(title, theirs, despite=page.title):
            yield f'may contradict [[{page.name}]], which rejected "{option}"'
        elif option := _chooses(page.title, [*rejected, _spurned(title)], despite=title):
            yield f'may contradict [[{page.name}]]: it rejects "{option}"'
        elif likeness >= 0.5 and _is_negated(title, page.title):
            yield f"may contradict [[{page.name}]]"
        elif is_same(title, page.title):
            yield f"repeats [[{page.name}]]"
        elif likeness >= 0.45:
            yield f"is on the subject of [[{page.name}]], and may repeat or contradict it"


def _chooses(title: str, options: Iterable[str], despite: str) -> str | None:
    """The option that a title picks. Words that its rival's title has too tell nothing."""
    chosen, rival = _chosen(title), _chosen(despite)
    for option in options if not _is_negative(title) else ():
        own = _terms(option) - rival
        if own and 3 * len(own & chosen) >= 2 * len(own):
            return option
    return None


def _terms(text: str) -> set[str]:
    return set(terms(text)) - _FILLER - set(terms(" ".join(_NEGATIONS)))


def _spurned(title: str) -> str:
    """`generics`, of `Traits over generics`."""
    return next((title.partition(word)[2] for word in _CONTRASTS if word in title), "")


def _chosen(title: str) -> set[str]:
    return _terms(_first_half(title))


def _first_half(title: str) -> str:
    return next((title.partition(word)[0] for word in _CONTRASTS if word in title), title)


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 0.0


def _is_negative(title: str) -> bool:
    return not _NEGATIONS.isdisjoint(words(_first_half(title)))


def _is_negated(title: str, other: str) -> bool:
    return _is_negative(title) != _is_negative(other)
