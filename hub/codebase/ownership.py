"""Divide a whole project's source files among its features, for a first hub.

Evidence is a weight for each feature and file. A weight of 1 is enough for a claim.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from heapq import nlargest
from typing import NamedTuple

from hub.codebase import file_kinds
from hub.codebase.components import is_code, is_product
from hub.codebase.feature_files import Topic, by_quoted_code
from hub.codebase.imports import Imports
from hub.codebase.manifests import read_manifest
from hub.codebase.repository import Repository
from hub.text.words import terms

Evidence = dict[str, Counter[str]]
Key = frozenset[str]  # The stems that tell a name from others.

# Words that say what sort of thing a feature or a file is, and not which.
_VAGUE = frozenset(
    terms("""
    src lib pkg app internal index main mod core common util test spec feature support system
    management panel view page architecture custom new guide design
    """)
)
_NAME_WEIGHT = 3.0
_QUOTED_WEIGHT = 0.8
_TEXT_READ = 20_000
# Migrations are written once, and the others serve tests. Nobody needs to be told whose they are.
_NOBODYS = re.compile(r"(?:^|/)(?:migrations?|alembic|mocks?|test(?:-\w+|utils?))/|\.bench\.")
_RIVAL_SHARE = 0.5  # A claim with less than this share of the file's best evidence is dropped.
_MOST_CLAIMS = 5
_MAJORITY = 0.6
_NEIGHBOUR_WEIGHT = 0.2
_FOCUSED_FILES = 4  # A commit with up to this many source files gives each its full weight.
_MOST_FILES = 30


class Subject(NamedTuple):
    names: Collection[str]
    text: str  # Its specs or documents.
    documents: Collection[str] = ()  # The paths of those that are about nothing else.


class _Name(NamedTuple):
    keys: set[Key]
    short_forms: set[str]  # Its stems that its text often uses, and that no other name has.


class Ownership:
    """`left_out` names the folders of plans and pages."""

    def __init__(self, repository: Repository, left_out: Collection[str]) -> None:
        self._repository = repository
        code = (path for path in repository.files if is_code(path) and is_claimable(path))
        self.sources = [path for path in code if is_product(path, left_out)]
        # A word in most paths, such as the product's name, tells no files apart.
        uses = Counter(term for path in self.sources for term in set(terms(path)))
        most = max(_MOST_FILES, 0.6 * len(self.sources))
        self._vague = _VAGUE | {term for term, count in uses.items() if count > most}

    def key(self, name: str) -> Key:
        return frozenset(terms(name)) - self._vague

    def named_after(self, subjects: Mapping[str, Subject]) -> Evidence:
        """Weigh the source files and tests whose paths have a feature's name."""
        tests = [p for p in self._repository.files if file_kinds.is_test(p) and is_code(p)]
        parts = {path: self._parts(path) for path in [*self.sources, *tests]}
        found: Evidence = {feature: Counter() for feature in subjects}
        for feature, name in self._names(subjects).items():
            stems = Key().union(*name.keys)
            for path, own in parts.items():
                fits = (_fit(name, key, part) for part in own if part & stems for key in name.keys)
                if fit := max(fits, default=0.0):
                    found[feature].update({path: _NAME_WEIGHT * fit})
        return found

    def evidence(self, subjects: Mapping[str, Subject]) -> Evidence:
        """Weigh files by their names, by tests, by quoted code, and by shared commits."""
        found, sources = self.named_after(subjects), dict.fromkeys(self.sources, 1.0)
        project = self._repository.project
        manifests = (read_manifest(project, path) for path in self._repository.files)
        imports = Imports(self._repository, list(filter(None, manifests)))
        for feature, weights in found.items():
            for test in list(filter(file_kinds.is_test, weights)):
                tested = sorted(imports.of(test) & sources.keys())
                weights.update(dict.fromkeys(tested, 1 / max(2, len(tested))))
                del weights[test]
            weights.update(self._changed_with(subjects[feature].documents, sources))
        topics = {feature: Topic("", subject.text) for feature, subject in subjects.items()}
        for (feature, path), share in by_quoted_code(self._repository, sources, topics).items():
            found[feature].update({path: _QUOTED_WEIGHT * share})
        return found

    def divide(self, evidence: Mapping[str, Mapping[str, float]]) -> dict[str, dict[str, float]]:
        """Give each file to the features with the best evidence, or else to its neighbours'."""
        claims = defaultdict(list)
        for feature, weights in evidence.items():
            for path, weight in weights.items():
                claims[path].append((-weight, feature))
        shares: dict[str, dict[str, float]] = {feature: {} for feature in evidence}
        for path, rivals in claims.items():
            for weight, feature in sorted(rivals)[:_MOST_CLAIMS]:
                if weight <= _RIVAL_SHARE * min(rivals)[0]:
                    shares[feature][path] = evidence[feature][path]
        for feature, weights in evidence.items():
            # A feature that lost every file to others still lives somewhere.
            if all(map(file_kinds.is_test, shares[feature])):
                code = (path for path in weights if not file_kinds.is_test(path))
                shares[feature] |= {p: weights[p] for p in nlargest(1, code, weights.__getitem__)}
        for feature, path in self._neighbours({path: min(claims[path])[1] for path in claims}):
            shares[feature][path] = _NEIGHBOUR_WEIGHT
        return shares

    def _neighbours(self, owners: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """The unclaimed files of each folder in which one feature has most of the claimed ones."""
        folders = defaultdict(list)
        for path in self.sources:
            folders[posixpath.dirname(path)].append(path)
        for paths in folders.values():
            owned = Counter(owners[path] for path in paths if path in owners)
            for feature, count in owned.most_common(1):
                if count >= max(2, _MAJORITY * owned.total(), len(paths) / 3):
                    yield from ((feature, path) for path in paths if path not in owners)

    def _parts(self, path: str) -> list[Key]:
        """The keys of the file's name, of its folders, and of its name with its folder's."""
        *folders, name = path.split("/")
        keys = [self.key(part) for part in [*folders[-3:], name.partition(".")[0]]]
        return [*keys, Key().union(*keys[-2:])]

    def _names(self, subjects: Mapping[str, Subject]) -> dict[str, _Name]:
        keys = {name: {*filter(None, map(self.key, each.names))} for name, each in subjects.items()}
        stems = {feature: sorted(Key().union(*own)) for feature, own in keys.items()}
        users = Counter(term for own in stems.values() for term in own)
        found = {}
        for feature, subject in subjects.items():
            said = Counter(terms(subject.text[:_TEXT_READ]))
            most = max((said[term] for term in stems[feature]), default=0)
            short = {term for term in stems[feature] if users[term] == 1 and 3 * said[term] >= most}
            found[feature] = _Name(keys[feature], short)
        return found

    def _changed_with(self, documents: Collection[str], sources: Collection[str]) -> Counter[str]:
        """Weigh the files of the commits that edit a document. Broad commits count for little."""
        weights: Counter[str] = Counter()
        for document in documents:
            history = self._repository.committed
            for commit, _ in history.touching(document):
                paths = [history.last_name(edit.path, after=commit) for edit in commit.edits]
                files = [path for path in paths if path in sources]
                prose = sum(path.endswith(".md") for path in paths)
                if commit.parents and 0 < len(files) <= _MOST_FILES:
                    weight = min(1, _FOCUSED_FILES / len(files)) / max(2, prose)
                    weights.update(dict.fromkeys(files, weight))
        return weights


def is_claimable(path: str) -> bool:
    return not _NOBODYS.search(path)


def _fit(name: _Name, key: Key, part: Key) -> float:
    """From 0 to 1: how well a part of a path fits a name. A part with less of it needs more."""
    shared = key & part
    fit = len(shared) / len(key | part)
    if shared == key:
        return fit if fit >= 1 / 3 else 0.0
    is_telling = len(shared) > 1 or shared & name.short_forms
    return fit if is_telling and fit >= 1 / 2 else 0.0
