"""`hub init --scan`: a page, marked as inferred, for each feature that the documents describe."""

from dataclasses import replace
from pathlib import PurePosixPath

from hub.changeset.changeset import Changeset
from hub.changeset.event import PageEvent
from hub.changeset.new_page import make_page, pages_titled
from hub.changeset.result import Result
from hub.codebase.mentions import Mentions
from hub.codebase.repository import Repository
from hub.common.phrases import counted, joined
from hub.dispatch.dispatcher import Task, dispatch
from hub.exchange.scan import Proposal, proposals
from hub.markdown.escape import literal
from hub.markdown.values import Value
from hub.store.location import SCHEMA, Location
from hub.store.snapshot import Snapshot


def scan(location: Location, *, dry_run: bool) -> Result:
    """Paths in the result start at the top of the project, as those of `init` do."""
    result = _propose(location, dry_run=dry_run)
    if any(location.project.glob("openspec/specs/*/spec.md")):
        note = "`hub archive --all` makes a feature of each of OpenSpec's specs."
        return replace(result, notes=[*result.notes, note])
    return result


def _propose(location: Location, *, dry_run: bool) -> Result:
    found = proposals(location.project)
    if not found:
        note = "The README and design documents name no feature. Declare them with `hub feature`."
        return Result(trigger="scan", notes=[note], details={"proposed": []})
    if location.read(SCHEMA) is None:
        titles = [proposal.title for proposal in found]
        note = f"It would propose {counted(len(found), 'feature')}: {joined(titles)}."
        return Result(trigger="scan", notes=[note], details={"proposed": titles})
    task = Task("scan", lambda snapshot: _write(snapshot, found))
    result = dispatch(location, [task], dry_run=dry_run)[0]
    folder = PurePosixPath(location.folder)
    changed = [replace(c, path=str(folder / c.path)) for c in result.changed]
    return replace(result, changed=changed)


def _write(snapshot: Snapshot, found: list[Proposal]) -> Changeset:
    changes, project = Changeset(snapshot, log_title="Proposed features"), snapshot.location.project
    mentions = Mentions(Repository(project))
    statuses, made = snapshot.schema.type("feature").statuses, []
    for proposal in found:
        is_shipped = proposal.is_built and "shipped" in statuses
        event = PageEvent(
            title=proposal.title, trust="inferred", status="shipped" if is_shipped else ""
        )
        if pages_titled(changes, "feature", event):
            continue
        code: list[Value] = [*sorted(mentions.files(proposal.text) - {proposal.source})]
        values: dict[str, Value] = {
            "code": code,
            "inferred": ["status", "code"] if code else ["status"],
            "imported_from": proposal.source,
        }
        text = "\n\n".join(map(literal, proposal.text.split("\n\n")))
        make_page(changes, "feature", event, values, {"text": text.strip()})
        made.append(proposal.title)
    if made:
        changes.notes.append(
            f"Proposed {counted(len(made), 'feature')}, with `trust: inferred`: {joined(made)}. "
            "Correct them, and `hub retire` those that are none."
        )
    changes.subject, changes.details["proposed"] = "", made
    return changes
