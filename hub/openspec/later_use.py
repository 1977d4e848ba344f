"""Which later changes lean on a design decision.

A change does if it shares a capability with the decision's change, and uses a name or two phrases
that the decision brought into the project's plans.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from hub.openspec.design_decisions import Decision
from hub.openspec.reader import Change
from hub.text.words import terms

_OPENING = 400  # Characters of a decision's body, in which it names what it is about.
_CODE_SPAN = re.compile(r"`([^`\n]+)`")
_NAME = re.compile(r"[\w./-]{5,}")
_COMPOUND = re.compile(r"[_/.-]|[a-z][A-Z]")
_FILE = re.compile(r"\.\w{1,4}$")  # Changes name the same files whatever was decided.


class LaterUse:
    """Takes all of the project's changes, oldest first."""

    def __init__(self, changes: Sequence[Change]) -> None:
        self._users: defaultdict[str, list[Change]] = defaultdict(list)
        for change in changes:
            plan = f"{change.proposal}\n{change.design}"
            for mark in _names(plan) | _phrases(plan):
                self._users[mark].append(change)

    def leaning_on(self, change: Change, decision: Decision) -> list[str]:
        """The folders of the later changes that lean on one of this change's decisions."""
        names = _names(f"{decision.title} {decision.body[:_OPENING]}")
        points: Counter[str] = Counter()
        for mark in sorted(names | _phrases(decision.title)):
            users = self._users.get(mark, [])
            # Changes that were archived on one day have no order among themselves.
            if users and users[0].date == change.date:
                later = (user for user in users if user.date != change.date)
                related = (user for user in later if user.deltas.keys() & change.deltas.keys())
                points.update({user.folder: 2 if mark in names else 1 for user in related})
        return [folder for folder, total in points.items() if total >= 2]


def _names(text: str) -> set[str]:
    found = _NAME.findall(" ".join(_CODE_SPAN.findall(text)))
    return {name for name in found if _COMPOUND.search(name) and not _FILE.search(name)}


def _phrases(text: str) -> set[str]:
    return set(map(" ".join, pairwise(terms(text))))
