"""Finds the names that a text claims, that existed while the text stood, and that are gone."""

import posixpath
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from hub.codebase.repository import Repository
from hub.findings import WARNING, Finding
from hub.markdown.document import Document
from hub.markdown.escape import code_span
from hub.reconcile.drift.claims import orders_removals
from hub.reconcile.drift.documents import carries_out, is_procedure
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.paths import Paths
from hub.reconcile.drift.removal import Removal, fate_of_path, when
from hub.reconcile.drift.words import Words, as_mentioned, spellings
from hub.reconcile.drift.written import Versions

_Claim = tuple[Document, Mention]
_Loss = tuple[Document, Mention, Removal]
_DAYS_TO_CARRY_OUT = 30


class Stale(NamedTuple):
    file: str  # The document.
    mention: Mention
    removal: Removal

    @property
    def message(self) -> str:
        name, removal = code_span(self.mention.name), self.removal
        subject = f"The task {name}" if self.mention.kind == "task" else name
        if self.mention.is_path:
            return f"{subject} {fate_of_path(removal)}."
        if removal.successor:
            return (
                f"{subject} was renamed to {code_span(removal.successor)} {when(removal.commit)}."
            )
        return f"{subject} was removed from {code_span(removal.file)} {when(removal.commit)}."

    def finding(self) -> Finding:
        rule = "missing-path" if self.mention.is_path else "missing-symbol"
        fix = "Correct the name, or the sentence that has it."
        name, line = self.mention.name, self.mention.line
        return Finding(rule, WARNING, self.file, line, name, self.message, fix, file=self.file)


def stale_names(
    repository: Repository,
    claims: Mapping[Document, Sequence[Mention]],
    left_out: Sequence[str] = (),
    confirmed: Mapping[str, Collection[str]] | None = None,
) -> list[Stale]:
    """Each stale name at each line that has it, by file and line.

    A document's path starts at the top of the project. `left_out` are folders that hold no code.
    `confirmed` has, by document, the commits at which a person said that it holds.
    """
    claimed = [(d, mention) for d, mentions in claims.items() for mention in mentions]
    words, paths = Words(repository, left_out), Paths(repository)
    of_paths = [claim for claim in claimed if claim[1].is_path]
    of_words = [claim for claim in claimed if not claim[1].is_path]
    if repository.since and of_words:
        lost = words.lost()
        of_words = [claim for claim in of_words if lost.intersection(spellings(claim[1]))]
    of_words = _absent(words, of_words)
    gone = [(d, m, removal) for d, m in of_paths for removal in paths.removals(d.path, m)]
    if not gone and not of_words:
        return []
    suspects = {d.path: d for d, _, _ in gone} | {d.path: d for d, _ in of_words}
    versions = Versions(repository, suspects.values(), confirmed or {})
    gone += _word_removals(repository, words, versions, of_words)
    gone.sort(key=lambda each: repository.history.position(each[2].commit))
    ignored = repository.ignored([removal.file for _, m, removal in gone if m.kind == "path"])
    found: dict[tuple[str, Mention], Stale] = {}
    places = set()
    for document, mention, removal in _unexpected(gone, words, versions):
        since = versions.since(document, mention.name, mention.line)
        # A link whose text is its own path is one mention.
        place = (document.path, mention.line, removal.file if mention.is_path else mention.name)
        is_new = place not in places and removal.file not in ignored
        if is_new and versions.is_later(removal.commit, since):
            places.add(place)
            found.setdefault((document.path, mention), Stale(document.path, mention, removal))
    return sorted(found.values(), key=lambda stale: (stale.file, stale.mention.start))


def _unexpected(gone: Sequence[_Loss], words: Words, versions: Versions) -> Iterator[_Loss]:
    """Leaves out the names that may be someone else's, and those whose loss the text expects."""
    # If the code still says `config.json`, the text may mean a file that the product writes.
    in_use = words.quoted({m.name for _, m, r in gone if m.kind == "path" and not r.is_own})
    plans = set(filter(orders_removals, {document for document, _, _ in gone}))
    for document, mention, removal in gone:
        is_loose = mention.is_banned or mention.name in in_use or is_procedure(document.path)
        is_ordered = carries_out(removal.commit.message, document.path) or (
            document in plans and versions.age_at(document, removal.commit) < _DAYS_TO_CARRY_OUT
        )
        if (
            not is_ordered
            and not _tells_of_move(document, mention, removal)
            and (removal.is_own or not is_loose)
        ):
            yield document, mention, removal


def _tells_of_move(document: Document, mention: Mention, removal: Removal) -> bool:
    """Whether the line gives the new name beside the old one, as a table of renames does."""
    new = removal.successor
    names = {new, posixpath.basename(new)} - {"", posixpath.basename(mention.name)}
    line = document.text.split("\n")[mention.line - 1] if names else ""
    return any(code_span(name) in line for name in names)


def _absent(words: Words, claimed: Sequence[_Claim]) -> list[_Claim]:
    absent = words.absent({word for _, mention in claimed for word in spellings(mention)})
    return [claim for claim in claimed if absent.issuperset(spellings(claim[1]))]


def _word_removals(
    repository: Repository, words: Words, versions: Versions, claimed: Sequence[_Claim]
) -> Iterator[_Loss]:
    starts = {versions.since(document, m.name, m.line) for document, m in claimed}
    if not starts:
        return
    oldest = max(starts, key=versions.position)
    commits = [commit for commit in repository.history.commits if versions.is_later(commit, oldest)]
    wanted = {word for _, mention in claimed for word in spellings(mention)}
    removals = words.removals(wanted, commits, sorted(map(versions.position, starts)))
    gone_too = words.absent({removal.successor for removal in removals.values()} - {""})
    for document, mention in claimed:
        if known := [removals[word] for word in spellings(mention) if word in removals]:
            removal = min(known, key=lambda removal: repository.history.position(removal.commit))
            is_there = removal.successor and removal.successor not in gone_too
            successor = as_mentioned(removal.successor, mention) if is_there else ""
            yield document, mention, removal._replace(successor=successor)
