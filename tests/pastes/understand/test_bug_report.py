import pytest

from hub.pastes.understand.bug_report import Report, read_report

LABELS = ["Description", "Steps to reproduce", "Expected behavior", "Actual behavior", "Browser"]
VALUES = ["Totals are wrong.", "1. Open a cart\n2. Pay", "One charge.", "An error.", "Firefox 130"]


@pytest.mark.parametrize(
    "style", ["### {}\n\n{}\n", "**{}**\n{}\n", "**{}:** {}", "{}: {}", "h2. {}\n{}", "*{}:*\n{}"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_style_of_label_reads_the_same(style, line_end):
    body = "\n".join(map(style.format, LABELS, VALUES))
    assert read_report(f"Checkout total\n\n{body}".replace("\n", line_end)) == Report(
        title="Checkout total",
        summary="Totals are wrong.",
        steps=("Open a cart", "Pay"),
        expected="One charge.",
        actual="An error.",
        environment="Browser: Firefox 130",
        severity="",
    )


def test_an_unfilled_template_gives_empty_fields():
    report = read_report(
        "Avatar upload\n\n<!-- Search first -->\n### Checklist\n- [x] I searched\n"
        "### Expected behavior\n_No response_\n### Steps to reproduce\n1.\n2.\n### OS\nN/A\n"
    )
    assert report == Report("Avatar upload", "", (), "", "", "", "")


@pytest.mark.parametrize(
    "text",
    [
        "It breaks.\n1) Open it\n2) Save it",
        "Steps: 1. Open it 2. Save it",
        "h3. How to reproduce\n# Open it\n# Save it\n{code}\n1. not a step\n{code}",
        "To reproduce:\n- Open it\n- Save it",
    ],
)
def test_steps(text):
    assert read_report(text).steps == ("Open it", "Save it")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It crashes.\nPriority: P3", "low"),
        ("The importer crashes.", "high"),
        ("The update wiped all my notes.", "critical"),
        ("There is a typo in the footer.", "low"),
        ("No crash, the total is just off.", ""),
    ],
)
def test_severity_needs_a_ground(text, expected):
    assert read_report(text).severity == expected


def test_the_error_of_a_trace_is_what_happened():
    report = read_report("Saving fails\n\n```\nTraceback:\n  File 'a.py'\nKeyError: 'id'\n```")
    assert (report.title, report.actual) == ("Saving fails", "KeyError: 'id'")


@pytest.mark.parametrize("text", ["`Digest.isEqual()` should be used for tokens.", "It hangs."])
def test_a_lone_sentence_is_the_summary_under_a_title_that_was_given(text):
    assert read_report(text, "Better token validation").summary == text
    assert read_report(text).summary == ""


@pytest.mark.parametrize("answer", ["Helm chart", "I run it on a small server behind a proxy."])
def test_a_forms_summary_is_what_happened_and_not_its_first_answer(answer):
    form = f"### How is it installed?\n\n{answer}\n\n### {{}}\n\nUploads stop at half way."
    assert read_report(form.format("What happened?"), "Up").summary == "Uploads stop at half way."
    report = read_report(form.format("Actual behavior"))
    assert (report.title, report.summary) == ("Uploads stop at half way", "")


def test_a_short_answer_in_a_form_is_part_of_the_environment():
    form = "### Installed with\n\nHelm chart\n\n### What went wrong?\n\nUploads stop."
    assert read_report(form).environment == "Installed with: Helm chart"


@pytest.mark.parametrize("body", ["The tax line is wrong by a cent.", "404 /api/v1/tax"])
def test_a_short_body_is_the_summary_however_like_its_title(body):
    assert read_report(f"Tax line wrong\n\n{body}", "Tax line wrong").summary == body
