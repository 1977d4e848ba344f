"""`hub archive --all` and `--since`: make features from the changes that predate the hub.

Today's specs decide which features exist. The old changes supply their history and files.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from hub.changeset.changeset import Changeset
from hub.codebase import file_kinds
from hub.codebase.ownership import Ownership, Subject, is_claimable
from hub.codebase.shortlist import FOR_A_FEATURE
from hub.common.phrases import counted, some_of
from hub.openspec.reader import Change
from hub.reconcile import requirements
from hub.reconcile.changes import ProjectChanges
from hub.reconcile.features import Features, Part, files_by_feature
from hub.reconcile.source_files import add_sources
from hub.schema.page import list_of
from hub.store.project_folders import non_code_folders

# Over many changes, most files are touched once by chance. A file needs this much weight, or else
# this share of the weight of its feature's best file.
_LEAST_WEIGHT = 0.3
_LEAST_SHARE = 0.15
_MOST_TESTS = 3
_MOST_NAMED = 8


def backfill(
    changes: Changeset,
    project: ProjectChanges,
    archives: Sequence[Change],
    step: Callable[[], None],
    capabilities: Sequence[str],
) -> None:
    """Record the old changes on their features.

    `step` is called after each change. Only the features of `capabilities` are made or changed.
    """
    features = Features(changes, project)
    owned: dict[str, list[str]] = defaultdict(list)
    for capability in filter(project.openspec.spec, capabilities):
        origins = [change for change in archives if capability in change.deltas]
        if origins or not features.existing(capability):
            for path in features.existing(capability) or [features.make(capability, origins)]:
                owned[path].append(capability)

    own = {
        path: [change for change in archives if not change.deltas.keys().isdisjoint(names)]
        for path, names in owned.items()
    }
    # A page that has all of its changes already keeps the files that a person left on it.
    behind = [
        path
        for path in owned
        if not changes.snapshot.at(path)
        or {change.id for change in own[path]} - {*list_of(changes.page(path), "changes")}
    ]
    if behind:
        sources = _source_files(project, owned, _touched_files(features, project, archives, step))
        for path in behind:
            add_sources(changes, project.repository, path, sources[path], FOR_A_FEATURE)
    doubtful = []
    for path, names in owned.items():
        features.record(Part(path, tuple(names)), [change.id for change in own[path]])
        if not _update_status(changes, project, path, own[path]):
            doubtful.append(changes.page(path).name)
    if archives or owned:
        _report(changes, len(archives), list(owned), doubtful)


def _touched_files(
    features: Features,
    project: ProjectChanges,
    archives: Sequence[Change],
    step: Callable[[], None],
) -> dict[str, Counter[str]]:
    """The weight of each file in the changes to each feature."""
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for change in archives:
        # Removed capabilities get their share too, so that their files go to no other feature.
        parts = [Part(name, (name,)) for name in change.deltas]
        shares = files_by_feature(project, change, project.footprint(change), parts)
        for name, files in shares.items():
            for path in features.existing(name):
                weights[path].update({f: w for f, w in files.items() if is_claimable(f)})
        step()
    return weights


def _source_files(
    project: ProjectChanges, owned: Mapping[str, list[str]], history: Mapping[str, Counter[str]]
) -> dict[str, dict[str, float]]:
    """Divide the project's files among the features, by their changes and by today's specs."""
    ownership = Ownership(project.repository, non_code_folders(project.snapshot))
    spec = project.openspec.spec_text
    evidence = ownership.evidence(
        {path: Subject(names, "\n".join(map(spec, names))) for path, names in owned.items()}
    )
    strong = {}
    for path, weights in evidence.items():
        weights.update(history[path])
        least = min(_LEAST_WEIGHT, _LEAST_SHARE * max(weights.values(), default=0))
        ranked = [file for file, weight in weights.most_common() if weight >= least]
        spare = set([*filter(file_kinds.is_test, ranked)][_MOST_TESTS:])
        strong[path] = {file: weights[file] for file in ranked if file not in spare}
    return ownership.divide(strong)


def _update_status(
    changes: Changeset, project: ProjectChanges, path: str, archives: Sequence[Change]
) -> bool:
    """Mark the feature as shipped if today's spec supports that. Return False if in doubt."""
    feature, openspec = changes.page(path), project.openspec
    capabilities = list_of(feature, "capabilities")
    deltas = [
        (change, name) for change in archives for name in capabilities if name in change.deltas
    ]
    if deltas:
        in_spec = any(requirements.is_in_spec(openspec, *delta) for delta in deltas)
    else:
        in_spec = any(requirements.current(openspec, name) for name in capabilities)
    status = "shipped" if in_spec else "in-progress"
    # An unfinished change on an existing page counts for more than an old archive.
    is_held = changes.snapshot.at(path) and project.under_way(feature)
    known = status in changes.snapshot.schema.type("feature").statuses
    if feature.status in ("planned", "in-progress") and known and not is_held:
        changes.set(path, {"status": status})
    return in_spec or feature.status not in ("planned", "in-progress")


def _report(changes: Changeset, archives: int, paths: list[str], doubtful: list[str]) -> None:
    made = sum(changes.snapshot.at(path) is None for path in paths)
    changes.log_title = f"History of {counted(archives, 'change')}"
    changes.notes.append(
        f"Recorded {counted(archives, 'earlier change')}, on {counted(len(paths), 'feature')} "
        f"({made} new)."
    )
    if doubtful:
        names = some_of([f"[[{name}]]" for name in doubtful], _MOST_NAMED)
        changes.notes.append(
            f"Not marked shipped, because today's specs have none of the requirements that "
            f"their changes added: {names}."
        )
    changes.subject = ""
