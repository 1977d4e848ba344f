"""Runs a batch of events against a draft of the hub.

Each writer's changes are checked and staged in turn. The views and the logs are updated once, at
the end. The checks that apply to every writer are here, so that no writer has to repeat them.
"""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace

from hub.changeset.changeset import Changeset, Written
from hub.changeset.decision_status import seal_of
from hub.changeset.result import Change, Result
from hub.dispatch.defer import defer_shared, own_hosts
from hub.dispatch.fold import fold
from hub.errors import ConflictError, InputError, SealedError
from hub.markdown.document import Document
from hub.schema.model import LAYERS
from hub.schema.page import SEALED, Page, is_sealed, layer_of, text_of
from hub.schema.parse_page import ParsedPage, parse_document, read_page
from hub.store import logs
from hub.store.draft import Draft
from hub.store.edits import Edit
from hub.store.layout import RAW, is_log, is_page
from hub.store.snapshot import FEATURE_KEYS
from hub.views.derive import Derived, Reach, derive, reach_of


@dataclass
class _Outcome:
    """What one event of the batch did."""

    trigger: str
    steps: list[Changeset] = field(default_factory=list)
    actions: dict[str, str] = field(default_factory=dict)
    reach: Reach = field(default_factory=Reach)
    layers: set[str] = field(default_factory=set)
    page: Page | None = None
    warnings: list[str] = field(default_factory=list)


class Batch:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._outcomes: list[_Outcome] = []
        self._entries: dict[str, list[str]] = defaultdict(list)
        self._origins: dict[str, str] = {}  # each moved file's first path, by its last

    def add(self, trigger: str, written: Written) -> None:
        outcome = _Outcome(trigger)
        for changes in [written] if isinstance(written, Changeset) else written:
            self._stage(changes, outcome)
        self._outcomes.append(outcome)

    def finish(self, *, folds: bool) -> list[Result]:
        """With `folds`, a batch on the trunk also folds in what branches left pending."""
        draft, reach = self._draft, Reach()
        steps = [step for outcome in self._outcomes for step in outcome.steps]
        is_deferred = draft.is_off_trunk and not any(step.as_trunk for step in steps)
        if folds and not is_deferred and self._outcomes:
            self._stage(fold(draft), self._outcomes[0])
        for outcome in self._outcomes:
            reach.add(outcome.reach)
        if is_deferred:
            reach.hosts &= own_hosts(draft, self._origins)
        derived = derive(draft, reach)
        files = dict(derived.files)
        for layer, lines in self._entries.items():
            path = logs.log_path(layer)
            files[path] = logs.appended(draft.read(path), layer, lines)
        actions = self._put(files)
        # Of a long batch only the first results are printed, and this must not be missed.
        if first := next((outcome for outcome in self._outcomes if outcome.reach.hosts), None):
            first.warnings = [warning for _, warning in derived.overwritten]
        results = [_result(outcome, derived, actions) for outcome in self._outcomes]
        if is_deferred and results:
            pending = defer_shared(draft, results[0].trigger, self._origins)
            return _as_written(results, draft, [pending])
        return _as_written(results, draft, []) if folds and draft.pending.files else results

    def _stage(self, changes: Changeset, outcome: _Outcome) -> None:
        draft = self._draft
        _check(draft, changes)
        before = self._pages(list(changes.files))
        actions = self._put(changes.files, changes.verbatim)
        self._origins |= {new: self._origins.get(old, old) for new, old in changes.moved.items()}
        after = self._pages(list(actions))
        draft.stand_ins |= {path: Edit(*file, None) for path, file in changes.restored_as.items()}
        outcome.steps.append(changes)
        outcome.actions = actions | outcome.actions
        outcome.reach.add(changes.reach)
        outcome.reach.add(reach_of(draft, [*(p for p in before if p.path in actions), *after]))
        subject = draft.at(changes.subject)
        outcome.page = subject or outcome.page
        layers = {path.partition("/")[0] for path in actions if not is_log(path)}
        if changes.is_logged:
            layers.add(layer_of(subject) if subject else "brain")
        if changes.is_logged is not False:
            self._log(outcome, changes, [subject, *after] if subject else after, layers)

    def _log(
        self, outcome: _Outcome, changes: Changeset, pages: list[Page], layers: set[str]
    ) -> None:
        features = self._draft.targets(pages[0], *FEATURE_KEYS) if pages else []
        names = list(dict.fromkeys(page.name for page in [*pages, *features]))
        title = changes.log_title or (pages[0].title if pages else outcome.trigger)
        line = logs.entry_line(self._draft.today, outcome.trigger, title, names, logs.new_id())
        for layer in layers.intersection(LAYERS):
            self._entries[layer].append(line)
            outcome.layers.add(layer)

    def _put(self, files: dict[str, bytes | None], verbatim: Container[str] = ()) -> dict[str, str]:
        """Stage files, and return the action for each file that changed."""
        edits = (self._draft.stage(p, data, verbatim=p in verbatim) for p, data in files.items())
        return {edit.path: edit.action for edit in edits if edit.before != edit.after}

    def _pages(self, paths: list[str]) -> list[Page]:
        return [page for path in paths if is_page(path) and (page := self._draft.at(path))]


def _check(draft: Draft, changes: Changeset) -> None:
    """Refuse to change a raw file or a sealed page, to overwrite by a move, or to break a page."""
    for path, data in changes.files.items():
        origin = changes.moved.get(path, path)
        before = draft.read(origin)
        guarded = before not in (None, data) and path not in changes.unsealed
        if guarded and path.startswith(f"{RAW}/"):
            raise SealedError(f"{path} is a raw input, and those are never changed.")
        if path != origin and draft.read(path) is not None:
            raise ConflictError(f"{path} already exists. Choose another name.")
        if is_page(path) and data is not None and path not in changes.unchecked:
            document = Document.read(data, path)
            new = parse_document(document, draft.schema)
            old = None if before is None else read_page(path, before, draft.schema)
            _check_no_new_problem(old, new)
            if guarded and old and is_sealed(old.page):
                _check_seal(draft.document(origin), old.page, document, new.page)


def _check_no_new_problem(old: ParsedPage | None, new: ParsedPage) -> None:
    """Refuse a new problem only, so that a page which already has one can still be edited."""
    known = {(problem.rule, problem.key) for problem in old.problems} if old else set()
    for problem in new.problems:
        if (problem.rule, problem.key) not in known:
            raise InputError(f"That would break {new.page.path}: {problem.message.rstrip('.')}.")


def _check_seal(was: Document, old: Page, now: Document, new: Page) -> None:
    reopened = new.status != old.status and new.status not in SEALED and old.status in SEALED
    if reopened or new.type != old.type or seal_of(was, old) != seal_of(now, new):
        raise SealedError(
            f"{old.name} is {old.status}, and so sealed. Record a new decision with "
            f"`--supersedes {old.name}`. For a typo, edit the file and run `hub reseal`."
        )


def _result(outcome: _Outcome, derived: Derived, shared: dict[str, str]) -> Result:
    hosts, steps = outcome.reach.hosts, outcome.steps
    mine = [path for path, host in derived.owners.items() if host in hosts]
    mine += [logs.log_path(layer) for layer in LAYERS if layer in outcome.layers]
    actions = dict(outcome.actions)
    for path in mine:
        actions.setdefault(path, shared[path])
    obstacles = [message for host, message in derived.obstacles if host in hosts]
    return Result(
        trigger=outcome.trigger,
        page=outcome.page,
        changed=[Change(path, action) for path, action in actions.items()],
        candidates=[match for step in steps for match in step.candidates],
        similar=[match for step in steps for match in step.similar],
        citations=[citation for step in steps for citation in step.citations],
        notes=[
            *(note for step in steps for note in step.notes),
            *outcome.warnings,
            *obstacles,
            *_if_merged(outcome),
        ],
        details={key: value for step in steps for key, value in step.details.items()},
    )


def _as_written(results: list[Result], draft: Draft, common: list[str]) -> list[Result]:
    """List the files that really change, where that differs from what the writers staged.

    The `common` files go with every result that changes anything, and the rest with the first.
    """
    actions = {edit.path: edit.action for edit in draft.edits()}
    paths = [[c.path for c in r.changed] + (common if r.changed else []) for r in results]
    paths[0] += sorted(actions.keys() - {path for own in paths for path in own})
    return [
        replace(result, changed=[Change(path, actions[path]) for path in own if path in actions])
        for result, own in zip(results, paths, strict=True)
    ]


def _if_merged(outcome: _Outcome) -> list[str]:
    into = text_of(outcome.page, "merged_into") if outcome.page and outcome.actions else ""
    return [f"Warning: this page was merged into {into}, and nothing shows it."] if into else []
