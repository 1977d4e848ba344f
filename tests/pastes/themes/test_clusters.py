import pytest

from hub.pastes.themes.clusters import Remark, clusters


def grouped(texts, subject=""):
    remarks = [Remark(str(at), text) for at, text in enumerate(texts)]
    return {label: [int(r.source) for r in found] for label, found in clusters(remarks, subject)}


def test_texts_that_say_the_same_are_grouped_and_labelled():
    texts = [
        "The export has the wrong date format",
        "Export times out on large accounts",
        "Please add a logo to the export",
        "Large accounts: export is broken again",
        "Date format in exports is American",
        "Exporting large accounts is slow",
        "",
    ]
    assert grouped(texts, "Export") == {"large accounts": [1, 3, 5], "date format": [0, 4]}


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ("slow", ["It takes forever", "So sluggish lately"]),
        ("trouble logging in", ["I can't sign in", "Login fails on Safari"]),
        ("change my pin", ["How do I change my PIN?", "Let me change my PIN", "The PIN changed"]),
        ("printer won't connect", ["My printer won't connect", "The printer won't connect at all"]),
        ("reminder", ["The reminder is wrong", "A reminder didn't ring", "Reminders never fire"]),
        ("sso", ["Do you have SSO?", "SSO is broken", "SSO matters to us"]),
        ("导出超时", ["每次导出超时", "导出超时怎么办"]),
    ],
)
def test_a_label_is_what_the_texts_have_in_common(label, texts):
    assert grouped(texts) == {label: list(range(len(texts)))}


@pytest.mark.parametrize(
    "texts",
    [
        [],
        ["Export is slow", "Export is lovely"],
        ["Highly recommend it", "I highly recommend this", "Would highly recommend"],
        ["It never crashes", "No crashes so far"],
        ["It is not easy to use", "Easy to use"],
        ["I play the guitar", "We like the guitar", "The guitar is nice"],
        ["It won't continue", "Can I continue?", "Please continue"],
    ],
)
def test_the_subject_praise_and_chance_make_no_cluster(texts):
    assert grouped(texts, "Export") == {}


def test_a_source_counts_once():
    assert clusters([Remark("a", "Dark mode, please"), Remark("a", "I want dark mode")]) == []
