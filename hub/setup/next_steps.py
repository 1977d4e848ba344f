"""The commands that `hub init` suggests, for what this project has."""

import posixpath
import shlex
from collections import Counter
from typing import NamedTuple

from hub.common.phrases import counted
from hub.search.document_index import project_documents
from hub.store.ledger import Ledger
from hub.store.project_folders import read_openspec
from hub.store.snapshot import Snapshot

_MEMORY_FOLDERS = ("memory-bank", ".memory", ".project-brain")


class Step(NamedTuple):
    command: str
    reason: str


SHARED_RULE = Step('hub rule "Never …"', "record a rule that the projects share")


def next_steps(snapshot: Snapshot, *, scanned: bool) -> list[Step]:
    """The steps that would fill this hub, most useful first. There is always one."""
    openspec, documents = read_openspec(snapshot), project_documents(snapshot)
    has_features = snapshot.count("feature")
    archives = Ledger(snapshot).unreconciled([each for each in openspec.folders if each.archived])
    records = Counter(posixpath.dirname(each.path) for each in documents if each.kind == "decision")
    steps = []
    if archives or (openspec.capabilities and not has_features):
        gain = "the decisions that last" if has_features else "a feature for each spec"
        steps.append(Step("hub archive --all", f"{gain}, from OpenSpec's history"))
    elif not (scanned or has_features) and any(each.kind != "agent" for each in documents):
        steps.append(Step("hub init --scan", "propose features from the documents"))
    for folder in _MEMORY_FOLDERS:
        if (snapshot.location.project / folder).is_dir():
            steps.append(Step(f"hub import {folder}", "bring in another tool's memory"))
    for folder, count in records.most_common(1):
        if count > 1 and not snapshot.count("decision"):
            reason = f"state its {counted(count, 'decision record')} to agents"
            steps.append(Step(f"hub import {shlex.quote(folder or '.')}", reason))
    if has_features:
        return [*steps, Step("hub list --type feature", "check what was proposed")]
    return steps or [Step('hub feature "Its name"', "declare the first feature")]
