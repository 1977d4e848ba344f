import pytest

from hub.common.names import tag_of


@pytest.mark.parametrize(
    ("label", "tag"),
    [
        ("area: ui", "area/ui"),
        ("type::bug", "type/bug"),
        ("P1 - good first issue", "P1-good-first-issue"),
        ("[[v1.2]]", "v1-2"),
        ("2027", "_2027"),
        ("🐛 Größe", "🐛-Größe"),
        ("?!", ""),
    ],
)
def test_a_label_becomes_a_tag_that_obsidian_accepts(label, tag):
    assert tag_of(label) == tag
