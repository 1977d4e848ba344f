"""`hub lint --fix`: the mechanical repairs, as one commit."""

from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.changeset.result import Result
from hub.common.names import is_within
from hub.dispatch.dispatcher import Task, dispatch
from hub.lint.engine import active_rules, is_ignored
from hub.lint.subject import Subject
from hub.store.location import Location
from hub.store.snapshot import Snapshot


def repair(location: Location, within: str = "", *, dry_run: bool = False) -> Result:
    def write(snapshot: Snapshot) -> Iterator[Changeset]:
        for rule in active_rules(snapshot).values():
            if rule.repair:
                changes = Changeset(snapshot, log_title=f"Repaired {rule.id}")
                rule.repair(Subject(snapshot), changes)
                changes.files = {
                    path: data
                    for path, data in changes.files.items()
                    if is_within(path, within) and not is_ignored(rule.id, snapshot.at(path))
                }
                yield changes

    return dispatch(location, [Task("lint", write)], dry_run=dry_run)[0]
