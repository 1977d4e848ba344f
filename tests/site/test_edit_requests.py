"""What `hub serve --edit` does with each request, and which requests it refuses."""

import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from urllib.request import urlopen

import pytest
from bs4 import BeautifulSoup

from hub.store.catalog import digest
from tests.files import by_hand, contents, replace_in
from tests.projects import commit, git

MAIL, SYNC = "brain/decisions/mail.md", "wiki/features/sync.md"
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


def screen(server, address):
    with urlopen(server.url + address) as answer:
        return BeautifulSoup(answer.read(), "html.parser")


def send(server, action, body, **headers):
    own = {"Origin": server.url.rstrip("/"), "X-Hub-Token": server.site.editor.token} | headers
    with closing(HTTPConnection("127.0.0.1", server.server_port)) as connection:
        given = {name: value for name, value in own.items() if value is not None}
        connection.request("POST", f"/edit/{action}", body, given)
        answer = connection.getresponse()
        return answer.status, json.load(answer)


@pytest.fixture
def post(editor):
    attempts = count()

    def post(action, status=200, **values):
        found, answer = send(editor, action, json.dumps({"attempt": next(attempts), **values}))
        assert found == status, answer
        return answer

    return post


@pytest.fixture
def seen(docs):
    """A page's path and its present version, as a form holds them."""
    return lambda path: {"page": path, "version": digest((docs / path).read_bytes()).hex()}


def upload(name, data):
    return {"name": name, "base64": b64encode(data).decode()}


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": None},
        {"Origin": "null"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "other.invalid", "Origin": "http://other.invalid"},
        {"X-Hub-Token": None},
        {"X-Hub-Token": "é"},
    ],
)
def test_it_takes_writes_only_from_its_own_pages(docs, editor, headers):
    before, body = contents(docs), json.dumps({"text": "The export is slow."})
    assert send(editor, "keep", body, **headers)[0] == 403
    assert contents(docs) == before
    assert send(editor, "keep", body)[0] == 200
    assert contents(docs) != before


def test_each_run_has_its_own_token(editor, serve):
    token = screen(editor, "").select_one("meta[name=hub-token]")["content"]
    assert send(editor, "preview", '{"text": "Slow."}', **{"X-Hub-Token": token})[0] == 200
    with serve(edit=True) as other:
        assert other.server_address[0] == "127.0.0.1"
        assert send(other, "preview", '{"text": "Slow."}', **{"X-Hub-Token": token})[0] == 403


def test_without_the_flag_and_in_a_static_build_nothing_edits(product, server, build):
    out = build("--include-raw", "--include-people")
    for address in ("index.html", "brain/decisions/mail.html", "wiki/features/sync.html"):
        for page in (
            screen(server, address),
            BeautifulSoup((out / address).read_text(), "html.parser"),
        ):
            assert page.select("main form, #edit-bar, meta[name=hub-token]") == []
    for address in ("add.html", "triage.html", "assets/edit.js"):
        assert server.site.answer(address)[0] == 404
        assert not (out / address).exists()


@pytest.mark.parametrize(
    ("action", "body", "said"),
    [
        ("change", "{", "not JSON"),
        ("change", "[]", "must be a dict"),
        ("change", '{"changes": [{"trigger": "rename", "page": "x"}]}', "does not send"),
        ("change", '{"changes": [{"trigger": "set", "values": {"code": "x"}}]}', "only a status"),
        ("change", '{"changes": [{"trigger": "reject", "why": " "}]}', "Give a reason"),
        ("keep", '{"text": 7}', "must be a str"),
        ("keep", '{"text": "\\ud800"}', "not valid Unicode"),
        ("keep", '{"text": " "}', "nothing to add"),
        ("keep", '{"files": [{"name": "a.csv", "base64": "%"}]}', "did not arrive whole"),
        ("card", '{"page": "../../secret.md"}', "settled elsewhere"),
        ("erase", "{}", "no action"),
    ],
)
def test_a_bad_request_gets_a_clear_error(docs, editor, action, body, said):
    before = contents(docs)
    status, answer = send(editor, action, body)
    assert (status, contents(docs)) == (400, before)
    assert said in answer["error"]


def test_a_request_that_is_too_large_is_refused_unread(editor):
    assert send(editor, "keep", "", **{"Content-Length": str(10**9)})[0] == 413


def test_an_action_writes_what_its_command_writes(product, post, seen, run):
    def pages():
        return {path: data for path, data in contents(product).items() if "log" not in path}

    old, paste = "wiki/notes/old.md", "wiki/feedback/2027-01-13.md"
    values = {"status": "shipped", "readiness.beta": "ready"}
    for path, event, command in [
        (MAIL, {"why": "Agreed."}, "accept mail --why Agreed."),
        (MAIL, {"why": "Costly."}, "reject mail --why Costly."),
        (SYNC, {"values": values}, "set sync status=shipped readiness.beta=ready"),
        (old, {}, "confirm old"),
        (paste, {"features": [SYNC]}, "triage 2027-01-13 --feature sync"),
        (paste, {}, "triage 2027-01-13 --none"),
    ]:
        before, trigger = pages(), command.split()[0]
        answer = post("change", changes=[{**seen(path), "trigger": trigger, **event}])
        by_site = pages()
        assert by_site != before
        assert run("log", "--json")["entries"][-1]["operation"] == trigger
        post("undo", id=answer["undo"]["id"])
        assert pages() == before
        run(*command.split())
        assert pages() == by_site
        run("undo")


def test_a_page_that_changed_meanwhile_is_not_overwritten(product, post, seen):
    changes = [
        {**seen(SYNC), "trigger": "set", "values": {"status": "shipped"}},
        {**seen(MAIL), "trigger": "accept"},
    ]
    replace_in(product / MAIL, "a relay", "a pigeon")
    before = contents(product)
    assert (
        "“Send mail” changed after you opened it" in post("change", 409, changes=changes)["error"]
    )
    assert contents(product) == before
    (product / MAIL).unlink()
    assert "moved or removed" in post("change", 409, changes=changes)["error"]


def test_the_same_request_twice_acts_once(product, editor, seen):
    body = json.dumps({"changes": [{**seen(SYNC), "trigger": "confirm"}]})
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda _: send(editor, "change", body), range(2))
    assert one == other
    assert (product / "wiki/log.md").read_text().count("confirm") == 1


def test_undo_goes_back_through_its_own_writes_and_no_others(product, post, seen, do):
    def change(status):
        return post("change", changes=[{**seen(SYNC), "trigger": "set", "values": status}])["undo"]

    first, second = change({"status": "shipped"}), change({"status": "deprecated"})
    assert post("undo", id=second["id"])["undo"] == first
    post("undo", 409, id=second["id"])
    do("note", title="An agent's note", text="Kept.")
    before = contents(product)
    assert "written since" in post("undo", 409, id=first["id"])["error"]
    assert contents(product) == before
    assert "status: shipped" in (product / SYNC).read_text()


def test_a_preview_writes_nothing_and_shows_what_is_then_kept(product, post, hub):
    values = {"text": f"Export crashes with <b>an error</b>. My token is {TOKEN}", "kind": "bug"}
    before = contents(product)
    html = post("preview", **values, severity="high")["html"]
    shown = BeautifulSoup(html, "html.parser")
    assert contents(product) == before
    assert "Masked before storing" in shown.text
    assert [word for word in (TOKEN, "<b>", "--keep-secrets", "[[") if word in html] == []
    post("keep", **values, severity="high")
    (bug,) = hub.pages(type="bug")
    assert (bug.title, bug.meta["severity"]) == (shown.h2.text, "high")
    assert not any(TOKEN.encode() in data for data in contents(product).values())
    assert post("preview", **values)["changes"] is False
    assert post("keep", **values)["summary"] == "The hub already has this."


def test_an_export_is_read_by_its_columns_and_undone_as_one(product, post, hub):
    files = [upload("rows.csv", "Wer;Wortlaut\r\nA;Zu träge\r\nB;Très bien\r\n".encode("utf-16"))]
    error = post("preview", 400, files=files)["error"]
    assert "'Wortlaut'" in error
    assert "“text” under Columns" in error
    values = {"files": files, "kind": "feedback", "columns": {"text": "Wortlaut", "author": "Wer"}}
    assert "2 items read" in post("preview", **values)["html"]
    assert "One title" in post("preview", 400, **values, title="Both")["error"]
    answer = post("keep", **values)
    assert answer["summary"] == "Added 2 pages."
    assert {"Zu träge", "Très bien"} <= {page.title for page in hub.pages(type="feedback")}
    post("undo", id=answer["undo"]["id"])
    assert len(hub.pages(type="feedback")) == 3


def test_a_card_shows_no_file_from_outside_raw(docs, project, post):
    (project / "secret.txt").write_text("Walrus")
    (docs / "raw").mkdir(exist_ok=True)
    (docs / "raw/linked.txt").symlink_to(project / "secret.txt")
    for raw in ("raw/linked.txt", "raw/../../secret.txt"):
        by_hand(docs, "wiki/feedback/one.md", "feedback", "new", "Slow.", raw=raw)
        html = post("card", page="wiki/feedback/one.md")["html"]
        assert "Slow." in html
        assert "Walrus" not in html


@pytest.mark.parametrize("action", ["confirm", "set"])
def test_on_a_branch_the_version_of_a_form_is_the_one_that_is_checked(
    project, product, editor, post, action
):
    replace_in(product / "SCHEMA.md", "format: 1", "format: 1\nviews: trunk")
    commit(project, "Start")
    git(project, "switch", "--create", "work")
    log = (product / "wiki/log.md").read_bytes()
    for status in ("shipped", "deprecated"):
        post("keep", text=f"Sync loses what is {status}.", features=[SYNC])
        form = screen(editor, "brain/milestones/beta.html").select(f"[data-page='{SYNC}']")[0]
        change = {"page": SYNC, "version": form["data-version"], "values": {"status": status}}
        answer = post("change", changes=[{**change, "trigger": action}])
    post("undo", id=answer["undo"]["id"])
    assert (product / "wiki/log.md").read_bytes() == log


def test_a_card_offers_the_features_that_rank_best(product, do, post):
    path = do("bug", text="Offline, in a café, nothing works.").page.path
    candidates = post("rank", pages=[path, "wiki/bugs/gone.md"])
    assert list(candidates) == [path]
    card = post("card", page=path, candidates=candidates[path])["html"]
    assert BeautifulSoup(card, "html.parser").select_one(".options label").span.text == "Sync"
