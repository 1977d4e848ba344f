"""The sentence that stands for a purpose or a decision in the index."""

import re

from hub.text.words import sentences

# A line break inside a paragraph: no list, heading, table, quotation or label follows it.
_WRAP = re.compile(
    r"(?<=\S)[ \t]*+\n[ \t]*+"
    r"(?![-*+] |\d{1,9}[.)] |#{1,6} |[|>\n]|```|\*\*[^*\n]{1,40}(?::\*\*|\*\*:))"
)


def first_sentence(markdown: str) -> str:
    """Without bold marks. In markdown, a wrapped line ends no sentence."""
    return next(sentences(_WRAP.sub(" ", markdown).replace("**", "")), "")
