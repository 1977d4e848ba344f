import pytest

from hub.markdown.tables import table_cells


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("| a | b |", ["a", "b"]),
        ("  a | b\r", ["a", "b"]),
        ("|| b ||", ["", "b", ""]),
        (r"| [[a\|b]] | c \|", [r"[[a\|b]]", r"c \|"]),
        ("|", [""]),
    ],
)
def test_a_row_keeps_its_empty_cells_and_escaped_pipes(line, cells):
    assert table_cells(line) == cells
