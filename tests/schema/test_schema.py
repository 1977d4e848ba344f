import pytest

from tests.files import by_hand, replace_in

LAST_TYPE = "| rule | brain | rules | active, lifted |\n"
A_TRIGGER = "| bug | a bug is reported | bug |\n"


def test_a_new_status_works_in_commands_lint_and_the_contract(docs, run, hub):
    by_hand(docs, "wiki/bugs/slow.md", "bug", "needs-info")
    assert "invalid-status" in run("lint", code=1)
    replace_in(docs / "SCHEMA.md", "wont-fix, duplicate |", "wont-fix, duplicate, needs-info |")
    assert "invalid-status" not in run("lint")
    assert (
        run("bug", "--text", "It hangs.", "--status", "Needs Info", "--json")["page"]["status"]
        == "needs-info"
    )
    assert "needs-info" in hub.context()


def test_a_new_type_and_trigger_become_a_command(docs, run, do, hub):
    replace_in(
        docs / "SCHEMA.md", LAST_TYPE, f"{LAST_TYPE}| incident | brain | incidents | live, over |\n"
    )
    replace_in(
        docs / "SCHEMA.md", A_TRIGGER, f"{A_TRIGGER}| `hub outage` | we are down | incident |\n"
    )
    page = run("outage", "DNS failed", "--text", "For an hour.", "--json")["page"]
    assert (page["path"], page["status"]) == ("brain/incidents/dns-failed.md", "live")
    assert do("outage", title="Disk full").trigger == "outage"
    assert run("new", "incident", "Flood", "--json")["page"]["type"] == "incident"
    assert "## Incidents" in (docs / "index.md").read_text("utf-8")
    assert "we are down" in hub.context()
    assert "outage" in run("--help")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (LAST_TYPE, "| rule | mind | rules | active |\n", "wiki or brain"),
        (LAST_TYPE, "| rule | brain | rules |\n", "4 cells"),
        (LAST_TYPE, "| rule | brain | rules | |\n", "at least one status"),
        (LAST_TYPE, "| rule | brain | ../../src | active |\n", "not a folder inside"),
        (LAST_TYPE, "| rule | brain | risks | active |\n", "another type"),
        (LAST_TYPE, "| risk | brain | rules | active |\n", "twice"),
        (A_TRIGGER, "| bug | a bug is reported | bugg |\n", "Did you mean bug"),
        ("format: 1\n", "format: 2\n", "Upgrade hub"),
        ("format: 1\n", "refresh_days: soon\nformat: 1\n", "whole number"),
        ("format: 1\n", "refresh_day: 3\nformat: 1\n", "Did you mean `refresh_days`"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_stops_writes(docs, run, hub, old, new, cause):
    line = (docs / "SCHEMA.md").read_text("utf-8").partition(old)[0].count("\n") + 1
    replace_in(docs / "SCHEMA.md", old, new)
    message = run("feature", "Export", code=2)
    assert f"SCHEMA.md:{line}:" in message
    assert cause in message
    (finding,) = run("lint", "--json", code=1)["findings"]
    assert (finding["path"], finding["line"]) == ("SCHEMA.md", line)
    assert "| trigger |" in hub.context()
    assert cause in hub.context()


def test_a_guide_that_was_reformatted_and_saved_on_windows_means_the_same(docs, hub):
    before = hub.context()
    text = (
        (docs / "SCHEMA.md")
        .read_text("utf-8")
        .replace(" | ", "      | ")
        .replace("| --- ", "| ------ ")
    )
    (docs / "SCHEMA.md").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert hub.context() == before


def test_a_hub_can_override_a_template(docs, do, run):
    (docs / "templates").mkdir()
    (docs / "templates/risk.md.j2").write_text(
        "# {{ title }} {#top}\n\nOwner: nobody. {{ impact }}\n"
    )
    path = do("risk", title="Fire", impact="{{ 7 * 7 }}").page.path
    assert "Owner: nobody. {{ 7 * 7 }}" in (docs / path).read_text()
    path = do("risk", title="Theft", impact="Loss", text="It has no place.").page.path
    assert (docs / path).read_text().endswith("Owner: nobody. Loss\n\nIt has no place.\n")
    (docs / "templates/risk.md.j2").write_text("{{ title.__class__.__mro__ }}")
    assert "templates/risk.md.j2" in run("risk", "Flood", code=2)
