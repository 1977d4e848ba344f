"""Finds the rules and decisions whose files have gone, or have mostly moved away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hub.codebase import locate
from hub.codebase.anchors import Anchor
from hub.codebase.commits import Commit
from hub.codebase.repository import Repository
from hub.findings import WARNING, Finding
from hub.markdown.document import Document
from hub.markdown.escape import code_span
from hub.reconcile.drift.documents import agent_files
from hub.reconcile.drift.mentions import Mention
from hub.reconcile.drift.paths import Paths
from hub.reconcile.drift.removal import ONE_MOVE, home_of, when
from hub.reconcile.drift.written import Versions

_FEWEST_IN_PROSE = 5  # Files. A folder that a sentence names may lose a few, and stay what it was.
_FIX = "Check whether it still holds for the code where that is today."


def displaced(
    repository: Repository,
    versions: Versions,
    rules: Sequence[tuple[Document, Mapping[str, int], Sequence[Mention]]],
) -> Iterator[Finding]:
    """Each rule comes with the entries of its scope and their lines, and with its claims."""
    paths = Paths(repository)
    for document, scope, claimed in rules:
        places = {Anchor.parse(entry)._replace(symbol=""): (entry, n) for entry, n in scope.items()}
        in_scope = list(places)
        for mention in claimed:
            # A hidden folder is a tool's, and keeps its meaning whatever is in it.
            if (folder := paths.folder(document.path, mention)) and not folder.startswith("."):
                places.setdefault(Anchor(folder), (mention.name, mention.line))
        for anchor, (name, line) in places.items():
            now = len(locate.files_of(repository, anchor))
            left = _departures(repository, anchor, [anchor, *in_scope] if now else [])
            fewest = max(2 * now, 1 if anchor in in_scope else _FEWEST_IN_PROSE)
            if len(left) < fewest or (not now and locate.exists(repository, anchor)):
                continue
            # An entry that matches nothing is wrong, whenever it was written.
            since = versions.since(document, name if now else "", line)
            left = {path: c for path, c in left.items() if versions.is_later(c, since)}
            # Fewer files in a folder do not make an agent file wrong, unless they went elsewhere.
            if agent_files([document.path]):
                left = {old: c for old, c in left.items() if not repository.history.deletion(old)}
            # In a folder such as `changes/`, files come and go all the time.
            if len(left) >= fewest and (anchor in in_scope or _left_together(left)):
                path, message = document.path, _message(repository, name, now, left)
                yield Finding("displaced-rule", WARNING, path, line, name, message, _FIX, file=path)


def _departures(
    repository: Repository, anchor: Anchor, scope: Sequence[Anchor]
) -> dict[str, Commit]:
    """The files that the anchor covered, and that were deleted or moved out of the scope."""
    history = repository.history
    left = {}
    for path in locate.files_ever(history, anchor):
        if (commit := history.departure(path)) and not repository.has_file(path):
            now = history.last_name(path)
            if now == path or not any(place.covers(now) for place in scope):
                left[now] = (path, commit)  # A file that had two names here counts once.
    return dict(left.values())


def _left_together(left: Mapping[str, Commit]) -> bool:
    times = sorted(commit.time for commit in left.values())
    return any(b - a < ONE_MOVE for a, b in zip(times, times[len(times) // 2 :], strict=False))


def _message(repository: Repository, name: str, now: int, left: Mapping[str, Commit]) -> str:
    commit = Counter(left.values()).most_common(1)[0][0]
    if not now and (moved := locate.moved_entry(repository, name)):
        return f"{code_span(name)} moved to {code_span(moved)} {when(commit)}."
    if list(left) == [Anchor.parse(name).path]:
        return f"{code_span(name)} was deleted {when(commit)}."
    state = f"has {now or 'none'} of its {now + len(left):,} files left"
    arrivals = list(filter(repository.has_file, map(repository.history.last_name, left)))
    if 2 * len(arrivals) <= len(left):
        return f"{code_span(name)} {state}: most were deleted, chiefly {when(commit)}."
    home = home_of(arrivals)
    place = f"to {code_span(home)}" if home else "elsewhere"
    return f"{code_span(name)} {state}: most moved {place} {when(commit)}."
