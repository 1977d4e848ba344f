"""Only the store and the search index hold SQL. Everything else calls a named query."""

import ast
import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "hub"
SQL = re.compile(
    r"\b(?:SELECT|WHERE|ORDER BY|GROUP BY|(?:INSERT|REPLACE) INTO|DELETE FROM|PRAGMA|GLOB"
    r"|(?:CREATE|DROP) (?:TABLE|INDEX|TRIGGER)|json_(?:extract|each|type))\b|\w (?:!?=|LIKE) \?"
)


def lines_with_sql(source):
    """The lines that hold SQL, import the driver, or reach for the database."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Constant(value=str(text)) if SQL.search(text):
                yield node.lineno
            case ast.alias(name="sqlite3") | ast.ImportFrom(module="sqlite3"):
                yield node.lineno
            case ast.Attribute(attr="db" | "execute" | "executemany"):
                yield node.lineno


def test_sql_is_only_in_the_store_and_the_search_index():
    files = {file.relative_to(SOURCE).as_posix(): file for file in SOURCE.rglob("*.py")}
    found = {name: [*lines_with_sql(file.read_text("utf-8"))] for name, file in files.items()}
    outside = {name for name, lines in found.items() if lines and not name.startswith("store/")}
    assert outside == {"search/index.py"}, {name: found[name] for name in outside}
