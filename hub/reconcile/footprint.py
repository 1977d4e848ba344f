"""A change's footprint: its commits and source files, found from OpenSpec and git together."""

import functools
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from hub.codebase.change_commits import ChangeCommits
from hub.codebase.change_files import Sources
from hub.codebase.commits import Commit
from hub.codebase.feature_files import is_named_after
from hub.codebase.locate import Mentions
from hub.codebase.repository import Repository
from hub.openspec.reader import Change, OpenSpec

_RECENT_COMMITS = 200


@dataclass(frozen=True)
class Footprint:
    commits: Collection[Commit]
    files: Mapping[str, float]  # Today's source files, with the weight of the evidence for each.


class Footprints:
    """Finds footprints. `left_out` names the folders that hold plans and pages, not code."""

    def __init__(
        self, repository: Repository, openspec: OpenSpec, left_out: Collection[str]
    ) -> None:
        self._repository = repository
        self._openspec = openspec
        self._sources = Sources(self._repository, left_out)

    def of_change(self, change: Change) -> Footprint:
        plan = f"{change.proposal}\n{change.task_list}"
        named, nearby = self._mentions.files(plan), self._mentions.folders(plan)
        commits = self._change_commits.of(
            change.folder, change.id, named | nearby, not change.archived
        )
        topic = " ".join([change.id, *change.deltas])
        touched = self._sources.touched(commits) | {
            path
            for path in self._sources.touched(self._change_commits.shared[change.folder])
            if path in named or path in nearby or is_named_after(path, topic)
        }
        # Untouched files of a named folder count only if the commits touched no source file.
        has_code = any(map(self._sources.is_source, touched))
        named |= nearby & touched if has_code else nearby
        return Footprint(commits, self._sources.weigh(touched, named, self._common_files))

    def of_commits(self, commits: Collection[Commit]) -> Footprint:
        touched = self._sources.touched(commits)
        return Footprint(commits, self._sources.weigh(touched, set(), self._common_files))

    @functools.cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._repository)

    @functools.cached_property
    def _common_files(self) -> set[str]:
        """The files that nearly every recent commit, or nearly every change, touched."""
        recent = ([commit] for commit in self._repository.commits[:_RECENT_COMMITS])
        in_nearly_all = self._sources.in_nearly_all
        return in_nearly_all(recent) | in_nearly_all(self._change_commits.commits.values())

    @functools.cached_property
    def _change_commits(self) -> ChangeCommits:
        history = self._repository.history
        folders = {folder.folder for folder in self._openspec.folders}
        by_id = {folder.id: folder.folder for folder in self._openspec.folders}
        changes = f"{self._openspec.root}/changes/"

        def folder_of(path: str) -> str | None:
            parts = path.removeprefix(changes).split("/")
            depth = 2 if parts[0] == "archive" else 1
            if not path.startswith(changes) or len(parts) <= depth:
                return None
            return changes + "/".join(parts[:depth])

        def change_at(path: str, commit: Commit) -> str | None:
            """Today's folder of the change that held the file, or its old folder if it is gone."""
            then = folder_of(path)
            if then is None:
                return None
            now = folder_of(history.last_name(path, after=commit))
            return now if now in folders else by_id.get(then.removeprefix(changes), then)

        return ChangeCommits(self._repository, change_at, by_id)
