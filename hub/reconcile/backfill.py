"""A project's past, taken in at once: today's specs are the truth, and old archives the trail."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from hub.changeset.changeset import Changeset
from hub.common.phrases import counted, some_of
from hub.openspec.reader import Change
from hub.reconcile import requirements
from hub.reconcile.changes import Changes
from hub.reconcile.features import Features, Part, shares
from hub.reconcile.source_files import add_sources
from hub.schema.page import list_of

# Over many changes, most files get touched once in passing. Below this share of the best
# evidence for a feature, a file is one of those.
_IN_PASSING = 0.15
_MOST_NAMED = 8


def take_in_history(
    changes: Changeset,
    project: Changes,
    archives: Sequence[Change],
    step: Callable[[], None],
    *,
    every_spec: bool,
) -> dict[str, list[str]]:
    """Returns the paths of each change's features, by the change's folder.

    With `every_spec`, a spec that none of the archives names gets a feature too.
    """
    features = Features(changes, project)
    owned: dict[str, list[str]] = defaultdict(list)
    for capability in filter(project.openspec.spec, project.openspec.capabilities):
        origins = [change for change in archives if capability in change.deltas]
        if origins or (every_spec and not features.existing(capability)):
            for path in features.existing(capability) or [features.make(capability, origins)]:
                owned[path].append(capability)

    touched: dict[str, list[str]] = {}
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for change in archives:
        # Capabilities that are gone take their share of the files with them.
        parts = [Part(name, (name,)) for name in change.deltas]
        for name, files in shares(project, change, project.footprint(change), parts).items():
            for path in features.existing(name):
                weights[path].update(files)
        touched[change.folder] = [p for p in owned if not change.deltas.keys().isdisjoint(owned[p])]
        step()

    doubtful = []
    for path, names in owned.items():
        own = [change for change in archives if path in touched[change.folder]]
        features.record(Part(path, tuple(names)), [change.id for change in own])
        floor = _IN_PASSING * max(weights[path].values(), default=0)
        files = {file: weight for file, weight in weights[path].items() if weight >= floor}
        add_sources(changes, project.repository, path, files)
        if not _settle(changes, project, path, own):
            doubtful.append(changes.page(path).name)
    if archives or owned:
        _report(changes, len(archives), list(owned), doubtful)
    return touched


def _settle(changes: Changeset, project: Changes, path: str, archives: Sequence[Change]) -> bool:
    """Mark the feature shipped if its spec bears that out. Returns whether it does."""
    feature, openspec = changes.page(path), project.openspec
    capabilities = list_of(feature, "capabilities")
    trail = [
        (change, name) for change in archives for name in capabilities if name in change.deltas
    ]
    if trail:
        borne_out = any(requirements.is_borne_out(openspec, *step) for step in trail)
    else:
        borne_out = any(requirements.today(openspec, name) for name in capabilities)
    status = "shipped" if borne_out else "in-progress"
    # Someone who said that work is under way knows more than an old archive.
    is_held = changes.snapshot.at(path) and project.under_way(feature)
    known = status in changes.snapshot.schema.type("feature").statuses
    if feature.status in ("planned", "in-progress") and known and not is_held:
        changes.set(path, {"status": status})
    return borne_out or feature.status not in ("planned", "in-progress")


def _report(changes: Changeset, archives: int, paths: list[str], doubtful: list[str]) -> None:
    made = sum(changes.snapshot.at(path) is None for path in paths)
    changes.log_title = f"History of {counted(archives, 'change')}"
    changes.notes.append(
        f"Took in {counted(archives, 'earlier change')}, on {counted(len(paths), 'feature')} "
        f"({made} new)."
    )
    if doubtful:
        names = some_of([f"[[{name}]]" for name in doubtful], _MOST_NAMED)
        changes.notes.append(
            f"Not marked shipped, because today's specs have none of the requirements that "
            f"their archives brought: {names}."
        )
    changes.subject = ""
