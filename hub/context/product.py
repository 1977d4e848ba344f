"""Says what the product is, in the words of the project's README or of its manifest."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hub.common.decode import decode
from hub.context.quotes import quoted, sanitised
from hub.errors import HubError
from hub.store.snapshot import Snapshot
from hub.store.stamps import facts_of

_README = re.compile(r"(?i)readme(?:\.md|\.markdown|\.rst|\.txt)?")
_OPENING = 30_000  # characters
_FEWEST_WORDS = 4
_ENOUGH, _LONGEST = 120, 300
# What `uv init` and its like write when nobody has described the project.
_PLACEHOLDER = re.compile(r"(?i)\b(?:your|a short|the project) description\b|^todo\b")
_LAYOUT = re.compile(r"(?s)<(picture|table|details|h[1-6])\b.*?</\1>")
_LINK = re.compile(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\([^()]*\)|\[[^\[\]]*\])|https?://\S+")


def product_line(snapshot: Snapshot) -> str:
    """Returns a line for the context, or "" if the project does not describe itself."""
    project = snapshot.location.project
    with os.scandir(project) as entries:
        files = {e.name: facts_of(e.stat()) for e in entries if e.is_file(follow_symlinks=False)}

    def read() -> str:
        from hub.text.secrets import mask_secrets

        for name, text in _descriptions(project, sorted(files)):
            if _is_a_sentence(text):
                words = quoted(_first_sentences(mask_secrets(text)[0]), _LONGEST)
                return f"The product, from {sanitised(name)}: {words}\n"
        return ""

    return str(snapshot.cache.remember("product", ascii(sorted(files.items())), read))


def _descriptions(project: Path, files: list[str]) -> Iterator[tuple[str, str]]:
    """Yields each file's name and its description, the likeliest first.

    A README may open with a notice or an offer, so a manifest comes before it, unless the README
    has a sentence such as "Foam is a ...".
    """
    from hub.codebase.manifests import read_manifest

    manifests = [found for name in files if (found := read_manifest(project, name))]
    readme = next(filter(_README.fullmatch, files), "")
    title, paragraphs = _read(project / readme) if readme else ("", [])
    names = "|".join(re.escape(name) for name in (title, project.name) if name)
    definition = re.compile(rf"(?i)(?:{names})(?: \(.*?\))? is (?:an?|the) ")
    yield from ((readme, text) for text in paragraphs if definition.match(text))
    yield from (
        (m.path, m.description) for m in manifests if not _PLACEHOLDER.search(m.description)
    )
    yield from ((readme, text) for text in paragraphs[:3])


def _read(readme: Path) -> tuple[str, list[str]]:
    """Returns the title, and the paragraphs that are not mostly links, quotes or list items."""
    from hub.markdown.frontmatter_bounds import frontmatter_bounds
    from hub.markdown.lines import list_item
    from hub.markdown.plain import opening_prose
    from hub.markdown.structure import blank, scan

    try:
        text = decode(readme.read_bytes(), readme.name)[:_OPENING]
    except (OSError, HubError):
        return "", []
    found = scan(text)
    fences = [span for span in found.code if "\n" in text[slice(*span)]]
    frontmatter = (0, frontmatter_bounds(text).body)
    text = blank(text, [frontmatter, *found.comments, *found.quotes, *fences])
    blocks = re.split(r"\n\s*\n", _LAYOUT.sub("", text))
    paragraphs = [
        opening_prose(block.strip(), 2 * _LONGEST)
        for block in blocks
        if not list_item(block.strip())
        and not block.lstrip().startswith("..")  # a directive of reStructuredText
        and _is_a_sentence(opening_prose(_LINK.sub("", block).strip(), _LONGEST))
    ]
    return next((heading.text for heading in found.headings), ""), paragraphs


def _is_a_sentence(text: str) -> bool:
    from hub.text.words import words

    return len(words(text)) >= _FEWEST_WORDS


def _first_sentences(text: str) -> str:
    from hub.text.words import sentences

    first, *rest = sentences(text)
    return " ".join([first, *rest[:1]]) if len(first) < _ENOUGH else first
