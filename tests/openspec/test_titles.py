from hub.openspec.titles import first_sentence


def test_the_first_sentence_stops_at_code():
    assert first_sentence("Use **one**\nfile\n~~~\nx = 1. Y\n~~~") == "Use one file"
    assert first_sentence("```\nx\n```\n\nLater.") == ""
