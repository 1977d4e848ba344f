import json
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import hub
from tests.files import by_hand, replace_in


def ask(url, path, method="GET", **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request(method, path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def test_it_answers_only_its_own_host_name(server):
    port = server.server_port
    assert server.server_address[0] == "127.0.0.1"
    for host in (f"127.0.0.1:{port}", f"LOCALHOST:{port}"):
        assert ask(server.url, "/", Host=host)[0] == 200
    for host in (f"other.invalid:{port}", f"localhost.invalid:{port}", "localhost", ""):
        assert ask(server.url, "/", Host=host)[0] == 403


@pytest.mark.parametrize(
    "path",
    ["/../secret.md", "/%2e%2e/secret.html", "/wiki/linked.html", "/.hub/catalog.db", "/%00%ff"],
)
def test_it_serves_nothing_outside_the_hub(docs, project, server, path):
    (project / "secret.md").write_text("# Walrus")
    (docs / "wiki/linked.md").symlink_to(project / "secret.md")
    status, text = ask(server.url, path)
    assert status == 404
    assert "Walrus" not in text


def test_it_is_read_only(server):
    assert ask(server.url, "/", "POST")[0] == 501


def test_it_follows_the_files_people_included(docs, server):
    before = ask(server.url, "/revision.txt")
    assert ask(server.url, "/wiki/people/zo%C3%AB.html")[0] == 404
    assert ask(server.url, "/revision.txt") == before
    by_hand(docs, "wiki/people/zoë.md", "person", "active", "Fresh words.")
    assert ask(server.url, "/revision.txt") != before
    assert "Fresh words." in ask(server.url, "/wiki/people/zo%C3%AB.html")[1]


@pytest.mark.parametrize("path", ["/", "/gone.html", "/gone", "/gone.png"])
def test_a_reloaded_page_is_up_to_date_and_so_reloads_no_further(docs, server, path):
    by_hand(docs, "wiki/notes/new.md", "note", "current")
    assert f'data-revision="{ask(server.url, "/revision.txt")[1]}"' in ask(server.url, path)[1]


def test_it_finds_the_themes_when_their_view_is_asked_for(product, server):
    assert "2 pieces on" in ask(server.url, "/feedback.html")[1]


def test_it_outlives_a_broken_schema(docs, server):
    replace_in(docs / "SCHEMA.md", "format: 1", "format: [")
    status, text = ask(server.url, "/")
    assert status == 500
    assert "SCHEMA.md" in text
    replace_in(docs / "SCHEMA.md", "format: [", "format: 1")
    assert ask(server.url, "/")[0] == 200


def test_a_port_in_use_is_a_clear_error(server, run):
    assert "Choose another" in run("serve", "--port", str(server.server_port), code=2)


def test_the_command_prints_its_address(docs):
    command = [sys.executable, "-m", "hub", "-C", docs, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(hub.__file__).parents[1]) as p:
        try:
            assert ask(json.loads(p.stdout.readline())["url"], "/")[0] == 200
        finally:
            p.terminate()
