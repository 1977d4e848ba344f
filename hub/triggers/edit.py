from dataclasses import dataclass
from typing import Annotated

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import append_to_section
from hub.changeset.event import Event, Key, PageName
from hub.common.names import did_you_mean
from hub.markdown.escape import literal, prose
from hub.store.snapshot import Snapshot


@dataclass(frozen=True, kw_only=True)
class Edit(Event):
    """Replace the text of one section of a page, or add the section. Views are kept."""

    example = 'hub edit csv-export --section "What it should do" --text "Any table, as CSV."'
    group = "Maintain"

    page: PageName
    section: Annotated[str, Key("The section's heading.")]
    text: Annotated[str, Key("The new text, as markdown.")]
    append: Annotated[bool, Key("Add to the section instead of replacing it.")] = False


def write(snapshot: Snapshot, event: Edit) -> Changeset:
    page = snapshot.find(event.page)
    changes = Changeset(snapshot, page.path, log_title=f"{page.title}: {event.section}")
    document = changes.document(page.path)
    heading = document.heading(event.section)
    if heading is None:
        hint = did_you_mean(event.section, [h.text for h in document.structure.headings[1:]])
        changes.notes.append(f"The page had no section '{event.section}', so it was added.{hint}")
    text = prose(event.text, top_level=max(3, heading.level + 1) if heading else 3)
    name = heading.text if heading else literal(event.section.strip(" #"))
    changes.save(
        append_to_section(document, name, text)
        if event.append
        else document.with_section(name, text)
    )
    return changes
