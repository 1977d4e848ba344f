import pytest

from hub.pastes.understand.kind import judge


@pytest.mark.parametrize(
    ("text", "kind", "why"),
    [
        ("My notes won't sync", "bug", "it says “won't sync”"),
        ("Totals\nSteps to reproduce:\n- Pay", "bug", "it has steps to reproduce"),
        ("Huh\n\nKeyError: 'id'", "bug", "it has a stack trace or an error line"),
        ("[Feature request] Warn when a sync fails", "feedback", "it is marked “Feature request”"),
        ("It would be nice to pin notes", "feedback", "it says “would be nice”"),
        ("It never crashes", "feedback", "it gives praise"),
        ("Lovely new look!\n![shot](a.png)", "feedback", "it gives praise"),
        ("We export on Mondays", "feedback", "it reports no fault and sets no direction"),
        (
            "Over the next two years we should become the place where teams plan.",
            "vision",
            "it says “should become the” and “over the next two years”",
        ),
    ],
)
def test_kind_and_reason(text, kind, why):
    verdict = judge(text)
    assert verdict.kind == kind
    assert verdict.why.startswith(why)


@pytest.mark.parametrize(
    "text", ["Is a dark theme on the roadmap?", "We renew next year. I can't wait!", ""]
)
def test_a_passing_word_makes_no_vision_or_bug(text):
    assert judge(text).kind == "feedback"


def test_a_quoted_reply_is_no_evidence():
    reply = "That is lovely, all good now.\n\nOn Monday, Sam <s@example.com> wrote:\n> It crashes"
    assert judge(reply).kind == "feedback"


@pytest.mark.parametrize(
    ("title", "kind"),
    [("bug(sync): allow long names", "bug"), ("feat(sync)!: retry when it fails", "feedback")],
)
def test_a_title_with_a_scope_names_its_kind(title, kind):
    assert judge(title).kind == kind
