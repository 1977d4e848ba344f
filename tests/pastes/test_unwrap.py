import pytest

BODY = "The planner loses tasks when we rename a board."
CAPTIONS = {
    "teams": "WEBVTT\n\nNOTE made by a robot\n\nab-1\n00:01.000 --> 00:03.000\n"
    "<v Ola Nowak>The planner loses\ntasks when</v>\n\nab-2\n00:03.000 --> 00:05.000\n"
    "<v Ola Nowak>we rename a board.</v>\n",
    "zoom": "WEBVTT\n\n1\n00:00:01.000 --> 00:00:03.000\nOla Nowak: The planner loses tasks\n\n"
    "2\n00:00:03.000 --> 00:00:05.000\nOla Nowak: when we rename a board.\n",
    "subrip": "1\n00:00:01,000 --> 00:00:03,000\n<i>The planner loses tasks</i>\n\n"
    "2\n00:00:03,000 --> 00:00:05,000\nwhen we rename a board.\n",
    "scrolling": "WEBVTT\n\n00:01.000 --> 00:03.000\nThe planner<00:02.000><c> loses tasks</c>\n\n"
    "00:03.000 --> 00:05.000\nThe planner loses tasks\nwhen we rename a board.\n",
    "two voices": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Łucja>Hello.\n\n"
    f"00:02.000 --> 00:05.000\n<v Nowak, Ola (Guest)>{BODY}\n\n"
    "00:05.000 --> 00:06.000\n<v Łucja>Okay.\n",
}


def facts(page, *keys):
    return tuple(page.meta.get(key) for key in keys)


@pytest.mark.parametrize(
    "text", [*CAPTIONS.values(), "<p>The planner <b>loses</b> tasks when we rename a board.</p>"]
)
def test_the_page_has_the_words_and_the_raw_file_has_everything(do, docs, text):
    page = do("feedback", text=text).page
    assert (docs / page.path).read_text().endswith(f"# {BODY[:-1]}\n\n## Key points\n\n- {BODY}\n")
    assert (docs / page.meta["raw"]).read_text("utf-8").strip() == text.strip()


def test_the_only_speaker_is_the_author(do):
    saved = CAPTIONS["teams"].replace("Ola ", "Zoe\u0308\xa0").replace("<v ", "<v\xa0")
    assert do("feedback", text=saved).page.meta["author"] == "Zoë Nowak"
    assert "author" not in do("feedback", text=CAPTIONS["two voices"]).page.meta


@pytest.mark.parametrize(
    "head",
    [
        "---\ntitle: Lost tasks\ncreated: 2026-05-07 10:00\nstatus: Closed\npriority: P1\n"
        "reporter: Ola\nlabels:\n  - data loss\n---",
        "+++\ntitle = 'Lost tasks'\ndate = 2026-05-07\nstatus = 'done'\nseverity = 'high'\n"
        "author = 'Ola'\ntags = ['data loss']\n+++",
    ],
)
def test_frontmatter_gives_the_facts(do, docs, head):
    page = do("bug", text=f"{head}\n\n{BODY}").page
    assert (page.title, page.status) == ("Lost tasks", "fixed")
    assert facts(page, "date", "severity", "author") == ("2026-05-07", "high", "Ola")
    assert page.meta["tags"] == ["data-loss"]
    assert (docs / page.path).read_text().endswith(f"## Summary\n\n> {BODY}\n")


def test_a_note_is_a_repeat_only_while_its_words_are_the_same(do):
    note = f"---\nid: 7\ntitle: Lost tasks\ndate: 2026-05-07\nstatus: done\n---\n{BODY}"
    first, again, edited = (do("bug", text=text) for text in (note, note, f"{note} And labels."))
    assert again.notes == [f"This text is already in the hub, as [[{first.page.name}]]."]
    assert edited.page.name != first.page.name


def test_the_caller_wins_over_frontmatter(do):
    text = f"---\nauthor: Ola\ndate: 2026-05-07\n---\n{BODY}"
    page = do("feedback", text=text, author="Kim").page
    assert facts(page, "author", "date") == ("Kim", "2026-05-07")


def test_a_key_that_is_not_understood_is_named_and_costs_no_other(do):
    head = "name: Call\nrequester: Ola\ndate: soon\nstatus: Simmering\nlayout: post"
    result = do("feedback", text=f"---\n{head}\n---\n{BODY}")
    assert result.page.meta["author"] == "Ola"
    for named in ("date: soon", "status: Simmering", "name", "layout"):
        assert any(named in note for note in result.notes)


def test_a_pasted_forward_is_credited_to_its_writer(do):
    result = do(
        "feedback",
        text="Von: Kim <kim@example.com>\nGesendet: Freitag, 8. Mai 2026 09:15\nBetreff: WG: Tasks"
        "\n\nZur Info\n\nVon: Ola <ola@example.com>\nGesendet: Donnerstag, 7. Mai 2026 08:00\n"
        f"An: kim@example.com\nBetreff: Lost tasks\n\n{BODY}",
    )
    assert (result.page.title, *facts(result.page, "author", "date")) == (
        "Lost tasks",
        "Ola",
        "2026-05-07",
    )


def test_a_range_is_no_mail_header(do):
    assert "author" not in do("bug", text=f"From: 1 May\nTo: 9 May\n\n{BODY}").page.meta


@pytest.mark.parametrize(("date", "warns"), [("2062-05-07", True), ("2027-02-01", False)])
def test_a_date_years_ahead_gets_a_warning(do, date, warns):
    notes = do("feedback", text=BODY, date=date).notes
    assert any(date in note and note.startswith("Warning") for note in notes) is warns


@pytest.mark.parametrize(("text", "says"), [("The logo is blue.", True), ("It crashes.", False)])
def test_a_default_severity_is_called_one(do, text, says):
    assert any("medium by default" in note for note in do("bug", text=text).notes) is says


def test_tildes_stay_text_in_a_view(do, docs):
    feature = do("feature", title="Boards").page
    do("feedback", text="Boards show ~~done~~ and ~late~ in ~5 s", features=["boards"])
    assert r"Boards show \~\~done\~\~ and \~late~ in ~5 s" in (docs / feature.path).read_text()
