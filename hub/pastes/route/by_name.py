"""Finds the features that a text names: by title or alias, or by one of their source files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import pairwise
from typing import NamedTuple

from hub.text.words import stem, terms, word_set, words

_DETERMINERS = word_set("a an the my our your")
_GENERIC = frozenset(
    terms("""
    app view mode page screen window tab panel button menu feature support system tool service
    client ui integration management manager settings options form product information info
    """)
)
_PATH = re.compile(r"[\w@./\\-]++")
_HAS_SUFFIX = re.compile(r"\w\.[A-Za-z]\w{0,5}$")
_WILDCARD = re.compile(r"[*?\[]")
_COMPOUND = re.compile(r"[A-Za-z]_[A-Za-z]|[a-z][A-Z]")
_VENDORED = {"node_modules", "site-packages", "dist-packages"}
# Every package has one of these, so the name alone points nowhere.
_COMMON_FILE = re.compile(r"(?:index|main|mod|lib|utils?|app|__init__|__main__)\.")


class _Name(NamedTuple):
    terms: frozenset[str]
    feature: str
    # For a name such as "Sign in", whose one term says too little: its stems, in order.
    phrase: str


class Names:
    """Finds the names of features in a sentence, in any word order and inflection."""

    def __init__(self, names: Mapping[str, Sequence[str]]) -> None:
        """Take each feature's names, its title first."""
        self._by_term: defaultdict[str, list[_Name]] = defaultdict(list)
        titles: dict[str, list[str]] = {}
        for feature, called in names.items():
            for name in called:
                name_terms = terms(name)
                titles.setdefault(feature, name_terms)
                if name_terms:
                    phrase = _phrase(name) if len(name_terms) == 1 else ""
                    self._by_term[min(name_terms)].append(
                        _Name(frozenset(name_terms), feature, phrase)
                    )
        self._after_the = _short_names(titles)
        self.of_one_word = {feature for feature, title in titles.items() if len(title) == 1}

    def named_in(self, sentence: str) -> list[str]:
        """Return the features named. "CSV export" does not also name a feature "Export"."""
        text_terms, in_order = terms(sentence), _phrase(sentence)
        nouns = (stem(word) for before, word in pairwise(words(sentence)) if before == "the")
        found = dict.fromkeys(self._after_the[noun] for noun in nouns if noun in self._after_the)
        present = set(text_terms)
        for at, term in enumerate(text_terms):
            for name in (name for name in self._by_term.get(term, ()) if name.terms <= present):
                nearby = text_terms[max(0, at - len(name.terms)) : at + len(name.terms) + 1]
                if name.terms.issubset(nearby) and name.phrase in in_order:
                    found[name] = None
        fullest = (name for name in found if not any(name.terms < other.terms for other in found))
        return list(dict.fromkeys(name.feature for name in fullest))


def _short_names(titles: Mapping[str, list[str]]) -> dict[str, _Name]:
    """Let "the export" stand for "CSV export", and "the calendar" for "Calendar view"."""
    uses = Counter(term for title in titles.values() for term in set(title))
    heads = {
        next((term for term in reversed(title) if term not in _GENERIC), ""): feature
        for feature, title in titles.items()
        if len(title) == 2
    }
    return {head: _Name(frozenset([head]), f, "") for head, f in heads.items() if uses[head] == 1}


class Sources:
    """Finds the features whose files or symbols a stack trace or a report names."""

    def __init__(self, code: Mapping[str, Iterable[str]]) -> None:
        # By the last part of each path that has no wildcard.
        self._claims: defaultdict[str, list[tuple[list[str], str, str]]] = defaultdict(list)
        self._symbols: defaultdict[str, list[str]] = defaultdict(list)
        for feature, entry in ((f, entry) for f, entries in code.items() for entry in entries):
            path, _, symbol = entry.partition("::")
            if _COMPOUND.search(symbol):
                self._symbols[symbol.rpartition(".")[2]].append(feature)
            parts = _parts(path)
            wild = next((at for at, part in enumerate(parts) if _WILDCARD.search(part)), len(parts))
            if wild:
                rest = "/".join(parts[wild:]).replace("**/", "*")
                self._claims[parts[wild - 1]].append((parts[:wild], rest, feature))

    def named_in(self, text: str) -> Counter[str]:
        """Count the files and symbols in the text that belong to one feature only."""
        found: Counter[str] = Counter()
        for token in dict.fromkeys(token.rstrip(".") for token in _PATH.findall(text)):
            owners = {f for name in token.split(".") for f in self._symbols.get(name, ())}
            if _HAS_SUFFIX.search(token[-8:]):
                owners = owners or self._owners(_parts(token)[-20:])
            if len(owners) == 1:
                found.update(owners)
        return found

    def _owners(self, path: list[str]) -> set[str]:
        """Return the features whose `code` best matches a path, whether absolute or partial."""
        if not _VENDORED.isdisjoint(path[-3:]) or (len(path) == 1 and _COMMON_FILE.match(path[0])):
            return set()
        for end in range(len(path), 0, -1):
            head, tail = path[:end], "/".join(path[end:])
            owners = {
                feature
                for fixed, rest, feature in self._claims.get(head[-1], ())
                if head[-len(fixed) :] == fixed[-len(head) :]
                and (not rest or fnmatchcase(tail, rest))
            }
            if owners:
                return owners
        return set()


def _phrase(text: str) -> str:
    return f" {' '.join(stem(word) for word in words(text) if word not in _DETERMINERS)} "


def _parts(path: str) -> list[str]:
    return [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
