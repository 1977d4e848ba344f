"""Readers in other folders agree with CommonMark."""

import re
from pathlib import Path

import hub
from hub.markdown.document import Document
from hub.schema.stack_table import rows
from hub.search.passages import passages


def test_a_heading_inside_a_longer_fence_opens_no_passage():
    text = "## Use C#\n\n````md\n```\n# not one\n```\n````\n"
    assert passages(text) == ["Use C#: ``` # not one ```"]


def test_the_stack_table_reads_cells_as_they_are_shown():
    table = "| Package | Version |\n| - | - |\n| _[a](b/(c))_ | >=1.*,<2.* |\n"
    page = Document(table)
    assert [(row.package, row.version) for row in rows(page)] == [("a", ">=1.*,<2.*")]


def test_no_other_file_has_its_own_pattern_for_list_markers_or_frontmatter():
    package = Path(hub.__file__).parent
    pattern = re.compile(r"\[-\*\+?•?\]|\\[nA]---(?!\\n)")
    found = {
        file.relative_to(package).as_posix()
        for file in package.rglob("*.py")
        if file.parent.name != "markdown" and pattern.search(file.read_text("utf-8"))
    }
    # Each of these says why it has one.
    assert found == {"agents/hooks/handle.py", "openspec/grammar.py"}
