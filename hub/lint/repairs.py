"""`hub lint --fix`: the automatic fixes, as one commit."""

from collections.abc import Iterator

from hub.changeset.changeset import Changeset
from hub.changeset.result import Result
from hub.common.names import is_within
from hub.dispatch.dispatcher import Task, dispatch
from hub.lint.record import is_ignored
from hub.lint.rule import active_rules
from hub.lint.subject import Subject
from hub.store.location import Location
from hub.store.snapshot import Snapshot
from hub.store.walk import other_stamps


def repair(
    location: Location, within: str = "", *, dry_run: bool = False, links_only: bool = False
) -> Result:
    def write(snapshot: Snapshot) -> Iterator[Changeset]:
        other_files = other_stamps(location)
        for rule in active_rules(snapshot.schema.settings.lint_ignore):
            if rule.repair and (rule.needs_only_links or not links_only):
                changes = Changeset(snapshot, log_title=f"Repaired {rule.id}")
                # A new subject each time, because the last repair may have changed pages.
                rule.repair(Subject(snapshot, other_files), changes)
                changes.files = {
                    path: data
                    for path, data in changes.files.items()
                    if is_within(path, within) and not is_ignored(rule, snapshot.at(path))
                }
                yield changes

    return dispatch(location, [Task("lint", write)], dry_run=dry_run)[0]
