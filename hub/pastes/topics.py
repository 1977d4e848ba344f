"""The section "By feature" of a paste's page, which quotes the sentences about each feature."""

from collections.abc import Mapping, Sequence

from hub.changeset.changeset import Changeset
from hub.changeset.edit_page import next_heading, without_span
from hub.common.names import fold
from hub.markdown.document import Document
from hub.markdown.escape import literal, quotation
from hub.schema.page import Page
from hub.store.excerpts import BY_FEATURE
from hub.store.snapshot import FEATURE_KEYS

_MOST_SENTENCES = 8
_SENTENCE_LENGTH = 400


def topics_section(features: Sequence[Page], topics: Mapping[str, Sequence[str]]) -> str:
    """A feature is a heading here and no link, since the link's home is the frontmatter."""
    from hub.pastes.understand.gist import clip

    subsections = []
    for feature in features:
        if said := topics.get(feature.name, [])[:_MOST_SENTENCES]:
            words = " ".join(clip(sentence, _SENTENCE_LENGTH) for sentence in said)
            subsections.append(f"### {literal(feature.title)}\n\n{quotation(words)}")
    return "\n\n".join(subsections)


def drop_unlinked_topics(changes: Changeset, before: Page) -> None:
    """Takes out the subsection of each feature that these changes unlink from a page."""
    document = changes.document(before.path)
    if not document.heading(BY_FEATURE):
        return
    linked, still_linked = (
        changes.snapshot.targets(page, *FEATURE_KEYS)
        for page in (before, changes.page(before.path))
    )
    unlinked = {fold(feature.title) for feature in linked if feature not in still_linked}
    for start, end in reversed(_quotations_under(document, unlinked)):
        document = without_span(document, start, end)
    section = document.heading(BY_FEATURE)
    if unlinked and section:
        end = next_heading(document, section.end)
        if not document.text[section.end : end].strip() and not document.section(BY_FEATURE):
            document = without_span(document, section.start, end)
    changes.save(document)


def _quotations_under(document: Document, titles: set[str]) -> list[tuple[int, int]]:
    """The subsections with these titles, but for one to which someone has added their own words."""
    spans = []
    section = ""
    for heading in document.structure.headings:
        if heading.level <= 2:
            section = fold(heading.text)
        elif section == fold(BY_FEATURE) and fold(heading.text) in titles:
            end = next_heading(document, heading.end)
            lines = document.text[heading.end : end].splitlines()
            if all(line.startswith(">") for line in lines if line.strip()):
                spans.append((heading.start, end))
    return spans
