"""`hub install github`: the setting `views: trunk`, and a workflow that reviews and refreshes."""

import json
import posixpath
import re
from dataclasses import dataclass, replace
from pathlib import Path

from hub.agents.hooks import PROGRAM
from hub.agents.install import files, skills
from hub.agents.install.installer import apply
from hub.agents.install.pieces import NOTICE, SIGNATURE, WholeFile
from hub.agents.install.source import EXAMPLE, given_source, is_local, own_source
from hub.changeset.result import Result
from hub.codebase.git import git, refusal
from hub.codebase.hosting import find_hosting
from hub.codebase.trunk import current_branch, trunk_name
from hub.common.names import slug
from hub.errors import ConflictError, InputError
from hub.setup.trunk_views import trunk_views_edit
from hub.store.access import settings_of
from hub.store.edits import Edit
from hub.store.location import SCHEMA, Location

_SOURCE = re.compile(r'^ +HUB_SOURCE: "([^"\\\s]+)"', re.MULTILINE)


@dataclass(frozen=True)
class Workflow:
    """A hub's workflow file. GitHub reads it only at the top of the repository."""

    hub: Location
    top: Path
    prefix: str  # the project's folder in the repository, with its slash

    @classmethod
    def of(cls, hub: Location) -> "Workflow":
        asked = ("rev-parse", "--show-toplevel", "--show-prefix")
        if (answer := git(hub.project, *asked)) is None:
            reason = refusal(hub.project, *asked)
            raise InputError(f"A workflow needs a git repository, and git says: {reason}")
        top, prefix = answer.split("\n")[:2]
        return cls(hub, Path(top), prefix)

    @property
    def name(self) -> str:
        """Each project in a repository has a workflow of its own."""
        return f"hub-{slug(self.prefix)}" if self.prefix else "hub"

    @property
    def path(self) -> str:
        return f".github/workflows/{self.name}.yml"

    def read(self) -> str:
        return files.read_text(self.top, self.path)

    def source(self) -> str:
        """Where the file, as it stands, installs hub from."""
        return found[1] if (found := _SOURCE.search(self.read())) else ""

    def piece(self, source: str) -> WholeFile:
        values = {
            "NAME": self.name,
            # These characters have a meaning in GitHub's branch filters.
            "TRUNK": re.sub(r"[+!]", r"\\\g<0>", self._trunk()),
            "SOURCE": source,
            "FOLDER": posixpath.normpath(self.prefix + self.hub.folder),
        }
        text = re.sub(
            "@([A-Z]+)@",
            lambda blank: json.dumps(values[blank[1]], ensure_ascii=False),
            skills.read_text("workflow.yml"),
        )
        return WholeFile("workflow", self.path, f"# {NOTICE}\n{text}")

    def setting_edits(self, *, is_on: bool) -> list[Edit]:
        edit = trunk_views_edit(self.hub, is_on=is_on)
        path = posixpath.normpath(f"{self.prefix}{self.hub.folder}/{edit.path}")
        return [] if edit.before == edit.after else [replace(edit, path=path)]

    def _trunk(self) -> str:
        project = self.hub.project
        if trunk := trunk_name(project, settings_of(self.hub).trunk):
            return trunk
        if git(project, "rev-parse", "--verify", "HEAD") is None:
            return current_branch(project)  # It will hold the first commit.
        raise InputError(
            f"hub cannot tell which branch is the trunk. Add `trunk: NAME` to {SCHEMA}'s "
            "frontmatter, then run this again."
        )


def install(hub: Location, *, dry_run: bool = False, url: str | None = None) -> Result:
    workflow = Workflow.of(hub)
    text = workflow.read()
    if text and SIGNATURE not in text:
        if url is not None or PROGRAM not in text:
            raise ConflictError(
                f'{workflow.path} has no "Written by" line, so hub does not change it. '
                "Move it away, then run this again."
            )
        edits, notes = [], [f"{workflow.path} is your own now, so it was left alone."]
    else:
        source = _source(workflow, url)
        edits = files.plan_install(workflow.top, [workflow.piece(source)])
        notes = [_source_note(source)] if edits else []
    if edits := edits + workflow.setting_edits(is_on=True):
        notes.append("Commit this on the trunk. Branches that start from there no longer collide.")
    return apply("install", hub, edits, notes, dry_run, top=workflow.top)


def uninstall(hub: Location, *, dry_run: bool = False) -> Result:
    workflow = Workflow.of(hub)
    edits = files.plan_removal(workflow.top, [WholeFile("workflow", workflow.path, "")])
    notes = []
    # Without hub's workflow, the setting is someone's own choice.
    if edits and (setting := workflow.setting_edits(is_on=False)):
        edits += setting
        notes.append("`views: trunk` is off. `hub refresh` folds in whatever is still pending.")
    return apply("uninstall", hub, edits, notes, dry_run, top=workflow.top)


def suggestion(hub: Location) -> str:
    """Advice for a project that is on GitHub and has no workflow. Empty for any other."""
    hosting = find_hosting(hub.project)
    if not (hosting and "github" in hosting.host):
        return ""
    workflow = Workflow.of(hub)
    if (workflow.top / workflow.path).exists():
        return ""
    command = "hub install github" if own_source() else "hub install github --from URL"
    return f"`{command}` reviews pull requests, and keeps them from conflicting in the hub."


def _source(workflow: Workflow, url: str | None) -> str:
    if url is not None:
        return given_source(url)
    if source := own_source() or workflow.source():
        return source
    raise InputError(
        "This copy of hub came from a local path, or from another place that GitHub cannot "
        f"reach. Say where the workflow can get hub: `hub install github --from {EXAMPLE}`."
    )


def _source_note(source: str) -> str:
    limit = "only a runner of your own can read" if is_local(source) else "must need no login"
    return f"The workflow installs hub from {source}, which {limit}."
