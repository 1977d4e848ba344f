"""Merges the candidates that stand for one thing, finds their code, and keeps the best."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from hub.codebase.documents import ProjectDocument
from hub.codebase.locate import Mentions
from hub.codebase.ownership import Ownership, Subject
from hub.codebase.repository import Repository
from hub.codebase.shortlist import FOR_A_FEATURE, shortlist
from hub.common.names import slug
from hub.setup.candidates import Candidate, Sign, candidates, own_name

_MOST_FEATURES = 25
_ENOUGH_FEATURES = 8  # With this many that have code, those with none or no short name go.
_MOST_DOCUMENTS = 4
_MOST_NAME_WORDS = 4
_GOOD_NAME = 2.0  # The evidence of a path that has all or nearly all of a name.

Group = list[Candidate]  # The candidates for one thing, strongest first.


@dataclass(frozen=True)
class Proposal:
    title: str
    text: str
    documents: Sequence[str]
    code: Sequence[str]
    status: str
    has_document: bool  # False if it only has lines in a document on many features.


def proposals(
    repository: Repository, documents: Sequence[ProjectDocument], left_out: Collection[str]
) -> list[Proposal]:
    """The features that the documents describe. `left_out` names folders that hold no code."""
    ownership = Ownership(repository, left_out)
    found = [each for each in candidates(repository.project, documents) if slug(each.title)]
    groups = _merged(found, ownership)
    named = ownership.named_after(_subjects(groups))
    # A guide or a section is a feature only if code is named after it, or there is no code yet.
    groups = {
        title: group
        for title, group in groups.items()
        if group[0].sign <= Sign.LISTED
        or max(named[title].values(), default=0) >= _GOOD_NAME
        or (group[0].sign == Sign.SECTION and (named[title] or not ownership.sources))
    }
    evidence = _evidence(repository, ownership, groups)
    chosen = _best(groups, evidence)
    # In a project with no code, the documents describe plans.
    status = {
        t: _status(groups[t], evidence[t]) if ownership.sources else "planned" for t in chosen
    }
    files = ownership.divide({t: evidence[t] for t in chosen if status[t] != "planned"})
    return [
        Proposal(
            title,
            _text(groups[title]),
            _documents(groups[title]),
            shortlist(repository, files.get(title, {}), FOR_A_FEATURE),
            status[title],
            groups[title][0].has_document,
        )
        for title in chosen
    ]


def _merged(found: Sequence[Candidate], ownership: Ownership) -> dict[str, Group]:
    """Each candidate joins the stronger one that it links to, or whose name it holds."""
    groups: dict[str, Group] = {}

    def closeness(candidate: Candidate, first: Candidate) -> float:
        if slug(candidate.title) == slug(first.title) or _links_to(candidate, first):
            return 2
        if candidate.source.startswith(first.source.rpartition(".")[0] + "/"):
            return 1  # `cli/search.md` is a part of `cli.md`.
        if first.source == candidate.source and first.text:
            return 0  # One list does not name a thing twice.
        pairs = (
            (ownership.key(ours), ownership.key(theirs))
            for ours in _names(candidate)
            for theirs in _names(first)
        )
        return max((len(b) / len(a) for a, b in pairs if b and b <= a), default=0)

    for candidate in found:
        fits = {title: closeness(candidate, group[0]) for title, group in groups.items()}
        best = max(fits, key=fits.__getitem__, default="")
        groups.setdefault(best if fits.get(best) else candidate.title, []).append(candidate)
    return {_title(group): group for group in groups.values()}


def _title(group: Group) -> str:
    """The first's title. A line of a README may be a slogan, so a shorter document's beats it."""
    documents = [each for each in group if each.has_document]
    return min((each.title for each in [group[0], *documents[:1]]), key=len)


def _links_to(candidate: Candidate, other: Candidate) -> bool:
    """Whether an entry's one link leads to the other's document, or to its published page."""
    targets = re.findall(r"(?<!!)\[[^\[\]]*\]\([^()\s]*?([\w-]+)(?:\.md|/)?\)", candidate.markdown)
    return other.has_document and not candidate.has_document and targets == [own_name(other.source)]


def _names(candidate: Candidate) -> list[str]:
    by_file = [own_name(candidate.source)] if candidate.has_document else []
    return [*candidate.title.split(" and "), *by_file]


def _subjects(groups: Mapping[str, Group]) -> dict[str, Subject]:
    return {
        title: Subject(
            _names(group[0]),
            "\n".join(each.markdown for each in group),
            [each.source for each in group if each.has_document],
        )
        for title, group in groups.items()
    }


def _evidence(
    repository: Repository, ownership: Ownership, groups: Mapping[str, Group]
) -> dict[str, dict[str, float]]:
    """Each group's files that have enough evidence. A file that its text names has."""
    subjects, mentions = _subjects(groups), Mentions(repository)
    evidence, sources = ownership.evidence(subjects), set(ownership.sources)
    for title, weights in evidence.items():
        weights.update(sorted(mentions.files(subjects[title].text) & sources))
    return {
        title: {path: weight for path, weight in weights.items() if weight >= 1}
        for title, weights in evidence.items()
    }


def _best(groups: Mapping[str, Group], evidence: Mapping[str, Mapping[str, float]]) -> list[str]:
    """The titles of the groups to propose: those with the strongest sign and the most code."""
    has_enough = sum(map(bool, evidence.values())) >= _ENOUGH_FEATURES
    kept = [
        title
        for title, (first, *_) in groups.items()
        if not has_enough
        or (evidence[title] and (first.has_document or len(title.split()) <= _MOST_NAME_WORDS))
        or _is_on_a_roadmap(first)
    ]

    def rank(title: str) -> tuple[bool, float]:
        return groups[title][0].sign > Sign.LISTED, -sum(evidence[title].values())

    best = set(sorted(kept, key=rank)[:_MOST_FEATURES])
    return [title for title in kept if title in best]


def _is_on_a_roadmap(candidate: Candidate) -> bool:
    return candidate.sign == Sign.LISTED and not candidate.is_built


def _text(group: Group) -> str:
    best_first = sorted(group, key=lambda each: not each.has_document)
    return next((each.text for each in best_first if each.text), "")


def _documents(group: Group) -> list[str]:
    own = [each.source for each in group if each.has_document]
    return own[:_MOST_DOCUMENTS] or [group[0].source]


def _status(group: Group, weights: Mapping[str, float]) -> str:
    """What the documents say. Where they are silent, a manual or code shows that it is built."""
    stated = [each.is_built for each in group if each.is_built is not None]
    if any(stated) if stated else weights or "/features/" in f"/{group[0].source}":
        return "shipped"
    # A draft often outlives the start of the work.
    is_begun = group[0].has_document and max(weights.values(), default=0) >= _GOOD_NAME
    return "in-progress" if is_begun else "planned"
