"""A page names another project of the workspace that its `cross_refs` does not declare.

It is how one project's facts end up applied to another. It is off until `lint_enable` lists it, in
the project or in the shared hub.
"""

import re
from collections.abc import Iterator

from hub.common.names import fold
from hub.findings import WARNING, Fault
from hub.lint.rule import Rule
from hub.lint.subject import Subject
from hub.markdown.links import target_of
from hub.schema.page import list_of
from hub.store.access import reading
from hub.store.workspaces import shared_hub, workspace_at

_ID = "cross-project"


def check(subject: Subject) -> Iterator[Fault]:
    names = _other_projects(subject)
    if not names:
        return
    spellings = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    mention = re.compile(rf"(?<![\w./-])(?:{spellings})(?![\w-]|\.\w)", re.IGNORECASE)
    for page in subject.snapshot.select("WHERE NOT retired ORDER BY path"):
        if not mention.search(subject.text(page.path)):
            continue
        document = subject.document(page.path)
        known = {fold(target_of(name)) for name in list_of(page, "cross_refs")}
        for found in mention.finditer(document.assertions):
            if (key := fold(found[0])) not in known:
                known.add(key)
                name = names.get(key, found[0])
                message = f"it names the project {name}, which `cross_refs` does not declare"
                fix = f"Move the fact there, or run `hub set {page.name} cross_refs+={name}`."
                yield Fault(page.path, document.line_of(found.start()), message, fix, name)


def _other_projects(subject: Subject) -> dict[str, str]:
    """Their names, by folded name. None unless this hub or the shared one asks for the rule."""
    location = subject.snapshot.location
    shared = shared_hub(location)
    if shared is None:
        return {}
    inherited = reading(shared.location, lambda snapshot: snapshot.schema.settings.lint_enable)
    is_on = _ID in (*subject.settings.lint_enable, *inherited)
    workspace = workspace_at(shared.location) if is_on else None
    projects = workspace.projects if workspace else []
    return {fold(other.name): other.name for other in projects if other.location != location}


RULE = Rule(_ID, WARNING, on_project=check)
