"""The contract: the marked part of SCHEMA.md that every agent is given."""

import re

from hub.resources import shipped

BEGIN = "<!-- hub:contract -->"
END = "<!-- hub:end-contract -->"
ADVISED_BYTES = 3000

_MARKED = re.compile(rf"^{BEGIN}[ \t]*\n(.*?)^{END}", re.DOTALL | re.MULTILINE)


def contract_in(schema_text: str) -> str:
    """The contract without a formatter's table padding. Empty if its markers are damaged."""
    found = _MARKED.search(schema_text)
    lines = found[1].strip().split("\n") if found else []
    return "\n".join(_unpadded(line) if line.startswith("|") else line for line in lines)


def usual_contract() -> str:
    """The contract that ships with hub, for when a hub's own cannot be read."""
    with open(shipped("SCHEMA.md"), encoding="utf-8") as guide:
        return contract_in(guide.read())


def _unpadded(row: str) -> str:
    return re.sub(r"-{4,}", "---", " ".join(row.split()))
