"""Whether a decision repeats another one, or chooses an option that the other rejected."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hub.text.words import terms

_REASON = re.compile(r":\s|\s[—–-]\s|\s\(|[,;]\s|\s(?:because|since|which)\s")
_FILLER = frozenset(terms("use using keep adopt choose switch stay go"))
# The text after these words names a rejected option.
_TURNED_DOWN = re.compile(
    r"\b(?:instead of|rather than|over|not|no|never|without|away from|drop|avoid|stop|remove"
    r"|reject|\w{1,9}n't)\b([^.;:]*)|\b(?:from|replace)\b(.{1,80}?)\b(?=to|with|by)",
    re.IGNORECASE,
)


class Stance(NamedTuple):
    """What a decision chooses and what it rejects."""

    title: str
    choice: str = ""
    alternatives: Sequence[str] = ()

    def clauses(self) -> list[set[str]]:
        """The words of each clause that says what was chosen."""
        statement = f"{self.title}. " + self.choice.partition("\n\n")[0]
        chosen = _TURNED_DOWN.sub(" ", statement)
        return [set(terms(part)) for part in re.split(r"[.;]\s|\n", chosen)]

    def rejections(self) -> list[str]:
        """The alternatives, and what the title rejects: "generics" in "Traits over generics"."""
        turned_down = ("".join(parts).strip() for parts in _TURNED_DOWN.findall(self.title))
        return [*self.alternatives, *turned_down]

    def chosen_of(self, options: Iterable[str]) -> str | None:
        """The first of these options that this decision chooses."""
        own, clauses = [option_words(option) for option in self.rejections()], self.clauses()
        for option in options:
            words = option_words(option)
            if words and words not in own and any(words <= clause for clause in clauses):
                return option
        return None


def option_words(option: str) -> set[str]:
    """The words that name an option, without the reason for rejecting it."""
    return set(terms(_REASON.split(option, 1)[0])) - _FILLER


def is_same(title: str, other: str) -> bool:
    """Whether two titles have nearly the same words."""
    return title.casefold() == other.casefold() or _likeness(title, other) >= 0.75


def relation(draft: Stance, accepted: Stance, name: str) -> str | None:
    """A phrase on how a draft relates to the accepted decision `name`, or None if it does not."""
    if option := draft.chosen_of(accepted.rejections()):
        return f'may contradict [[{name}]], which rejected "{option}"'
    if option := accepted.chosen_of(draft.rejections()):
        return f'may contradict [[{name}]]: it rejects "{option}"'
    if is_same(draft.title, accepted.title):
        return f"repeats [[{name}]]"
    if _likeness(draft.title, accepted.title) >= 0.45:
        return f"is on the subject of [[{name}]], and may repeat or contradict it"
    return None


def _likeness(title: str, other: str) -> float:
    one, two = (set(terms(_TURNED_DOWN.sub(" ", each))) - _FILLER for each in (title, other))
    return len(one & two) / len(one | two) if one or two else 0.0
