"""Readers in other folders agree with CommonMark."""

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
