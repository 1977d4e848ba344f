"""Seals: hashes that show whether a raw file or an accepted decision was edited."""

import hashlib
import json
from collections.abc import Sequence

from hub.common.names import fold_name
from hub.markdown.document import Document
from hub.markdown.links import target_of
from hub.markdown.structure import words_of


def raw_seal(data: bytes) -> str:
    """Line ends are folded first, so a checkout that converts them breaks nothing."""
    folded = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return f"sha256:{hashlib.sha256(folded).hexdigest()}"


def decision_seal(
    document: Document, alternatives: Sequence[str], supersedes: Sequence[str]
) -> str:
    sealed = [
        ["".join(option.split()) for option in alternatives],
        [fold_name(target_of(link)) for link in supersedes],
        words_of(_body_without_views(document)),
    ]
    return f"sha256-words:{hashlib.sha256(json.dumps(sealed).encode()).hexdigest()}"


def _body_without_views(document: Document) -> str:
    parts, done = [], document.body_start
    for start, end in sorted(document.view_spans):
        parts.append(document.text[done:start])
        done = end
    return "".join([*parts, document.text[done:]])
