"""The line that an index gives each page: a link, then a hook that says what is in it."""

import re
from collections.abc import Sequence

from hub.common.names import fold
from hub.exchange.importer.entry import Entry
from hub.exchange.importer.source import File, stem_of
from hub.markdown.escape import shorten
from hub.markdown.outline import plain

_LINE = re.compile(
    r"^ *[-*+] +\*{0,2}(?:\[\[([^\[\]|#\n]+)[^\[\]\n]*\]\]|\[[^\[\]\n]*\]\(([^()\n]+)\))\*{0,2}"
    r"[ —–:-]*(.*)$",
    re.MULTILINE,
)


def summarise(entries: Sequence[Entry], index: File) -> None:
    """Gives each page that has no summary its hook."""
    by_name = {fold(stem_of(entry.source)): entry for entry in entries if entry.is_whole_file}
    for name, path, hook in _LINE.findall(index.document.body):
        if (entry := by_name.get(fold(stem_of(name or path)))) and hook:
            entry.values.setdefault("summary", shorten(plain(hook), 200))
