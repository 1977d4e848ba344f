import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import fit_in_section, replace_sections, withdraw_trust
from hub.changeset.event import Forbid, Key, PageEvent
from hub.changeset.field_values import scope_values
from hub.changeset.new_page import make_page, pages_titled, update_page
from hub.markdown.escape import prose
from hub.store.snapshot import Snapshot

_PARTS = ("never", "why", "instead")
_COMMANDING = re.compile(
    r"\b(never|no|not|nothing|nobody|don['’]?t|cannot|avoid|always|must|only|every|all)\b", re.I
)


@dataclass(frozen=True, kw_only=True)
class Rule(PageEvent):
    """Record a hard rule, or update it. Every agent is told of it when it starts."""

    example = 'hub rule "Never store PII in Redis" --why "It is not encrypted" --instead "Keep ids"'

    title: Annotated[str, Key('The rule, as in "Never …".', argument=True)] = field()
    why: Annotated[str, Key("What broke, or would break, without the rule.")] = ""
    instead: Annotated[str, Key("What to do instead.")] = ""
    never: Annotated[str, Key("What must not be done, if the title only names the subject.")] = ""
    applies_to: Annotated[Sequence[str], Key("Limit the rule to this path or glob.")] = ()
    forbid: Forbid = ()


def write(snapshot: Snapshot, event: Rule) -> Changeset:
    changes = Changeset(snapshot)
    scope = scope_values(event.applies_to, event.forbid)
    parts = {key: fit_in_section(prose(getattr(event, key)), _PARTS) for key in _PARTS}
    if namesakes := pages_titled(changes, "rule", event):
        page = namesakes[0]
        update_page(changes, page, event, scope)
        if replace_sections(changes, page, {key.capitalize(): parts[key] for key in parts}):
            withdraw_trust(changes, page, event)
        if changes.page(page.path).status == "lifted" and not event.status:
            changes.notes.append(f"It is lifted. `hub set {page.name} status=active` restores it.")
        return changes
    make_page(changes, "rule", event, scope, parts)
    if not event.why:
        changes.notes.append("A rule with no reason gets ignored. Run it again with --why.")
    if not event.never and event.title.isascii() and not _COMMANDING.search(event.title):
        changes.notes.append("Agents read the title as the rule. If it is a ban, add --never.")
    return changes
