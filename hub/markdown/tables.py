"""The rows of a markdown table."""

import re

_PIPE = re.compile(r"(?<!\\)\|")


def split_row(line: str) -> list[str]:
    """The cells as written, padding and all. An escaped pipe stays in its cell."""
    parts = _PIPE.split(line.strip().removeprefix("|"))
    return parts[:-1] if len(parts) > 1 and not parts[-1] else parts


def table_cells(line: str) -> list[str]:
    return [cell.strip() for cell in split_row(line)]


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table_header(*names: str) -> str:
    return f"{row(*names)}\n{row(*['---'] * len(names))}"
