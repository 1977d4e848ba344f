import pytest

from hub.pastes.understand.json_title import json_title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('{"code": 500, "error": {"message": "Disk is full\\nat save()"}}', "Disk is full"),
        ('{"level": "error", "msg": "Timed out"}\n{"level": "info", "msg": "Up"}', "Timed out"),
        ('{"code": 500, "took": 3}', "JSON data with code, took"),
        ("[1, 2]", "JSON data"),
        ('{"issues": [{"title": "Sl', "JSON data that is cut off or damaged"),
        ("[1] first thing", ""),
        ("[Bug] It crashes", ""),
        ('The server sends {"code": 500}', ""),
    ],
)
def test_json_gets_a_title_in_words(text, title):
    assert json_title(text) == title
