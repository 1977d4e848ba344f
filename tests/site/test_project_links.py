"""The project around the hub: its documents in the served search, and links to its hosting site."""

import json
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

from tests.changes import spec
from tests.files import by_hand, contents, replace_in
from tests.projects import commit, git, write

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
ESCAPED = TOKEN.replace("_", "\\_")
HOME = "https://github.com/acme/app"
GUIDE = f"""# Running it

Never <script>window.ran = 1</script>. See [the spec](../openspec/specs/export/spec.md#purpose),
[the code](../src/export.py#L2) and [nothing](../../outside.md).

## Deployment

Zeppelins carry each release. Log in with {TOKEN} or {ESCAPED}.
"""


@pytest.fixture
def first_commit(project, docs, do):
    spec(project, "export", "Download")
    files = {"guide/running.md": GUIDE, "src/export.py": "def export():\n    pass\n"}
    files |= {".env": "WALRUS=1", "vendor/lib/README.md": "# Walrus", "notes.rst": "Notes\n=====\n"}
    id = commit(project, f"Add the quokka exporter\n\nTried with {TOKEN}.", files)
    do("feature", title="Export")
    do("set", page="export", values={"code": ["src/export.py"], "capabilities": ["export"]})
    text = f"Since {id[:8]}, `src/export.py:2` and `src/` do it. Not `src/gone.py` nor deadbeef1."
    by_hand(docs, "wiki/notes/how.md", "note", "current", f"{text}\n\n```\nsrc/export.py {id}\n```")
    return id


@pytest.fixture
def remote(project, first_commit):
    git(project, "remote", "add", "origin", "https://me:s3cret@github.com/acme/app.git")


def search(server, text, **more):
    return json.loads(server.site.search(urlencode({"q": text, **more}))[2])


def title(row):
    return "".join(text for text, _ in row["title"])


def screen(server, address):
    status, _, html = server.site.answer(address)
    assert status == 200
    return BeautifulSoup(html, "html.parser")


def links(page):
    return {link.text: link["href"] for link in page.select(".prose a")}


def test_it_ranks_as_hub_search_does(first_commit, server, run):
    found = search(server, "exports")["results"]
    printed = run("search", "exports")
    places = [row.get("place", "").split()[-1:] or [f"{title(row)} ("] for row in found]
    places = [place for (place,) in places]
    assert {"feature", "document", "commit"} <= {row["type"] for row in found}
    assert sorted(places, key=printed.index) == places
    assert search(server, "exports", limit=2) == {"results": found[:2], "more": True}
    assert search(server, "", limit="x") == {"results": [], "more": False}


def test_a_word_is_found_before_it_is_finished(first_commit, server):
    (row,) = search(server, "zepp")["results"]
    assert (row["href"], title(row)) == (
        "project/guide/running.md.html#s-deployment",
        "Deployment",
    )
    assert ["Zeppelins", True] in row["passage"]
    assert TOKEN[4:] not in json.dumps(row)


def test_a_document_opens_rendered_with_its_credentials_masked(first_commit, server):
    page = screen(server, "project/guide/running.md.html")
    assert (page.h1.text, page.select_one("#s-deployment").text) == ("Running it", "Deployment")
    assert "<script>window.ran = 1</script>" in page.main.text
    assert page.select("main script") == []
    assert TOKEN[4:] not in str(page)
    assert screen(server, "project/notes.rst.html").h1.text == "Notes"


def test_a_redacted_name_stays_out_of_a_document(first_commit, do, run, server):
    do("feedback", text="Zeppelins said so.")
    run("redact", "Zeppelins")
    assert "Zeppelins" not in screen(server, "project/guide/running.md.html").text


def test_only_what_hub_reads_is_served(project, docs, first_commit, server):
    (project / "guide/linked.md").symlink_to(project / ".env")
    commit(project, "Link")
    write(project, {"untracked.md": "# Walrus", "../outside.md": "# Walrus"})
    paths = [".env", "src/export.py", "vendor/lib/README.md", "untracked.md", "../outside.md"]
    for path in [*paths, "guide/linked.md", "guide/../.env", "docs/wiki/notes/how.md"]:
        assert server.site.answer(f"project/{path}.html")[0] == 404, path
    assert server.site.answer(f"commits/{'0' * 40}.html")[0] == 404
    replace_in(docs / "SCHEMA.md", "format: 1", "format: 1\ndocuments: []")
    for address in ("project/guide/running.md.html", f"commits/{first_commit}.html"):
        assert server.site.answer(address)[0] == 404


def test_without_a_remote_specs_and_commits_open_here(first_commit, server):
    (row,) = search(server, "quokka")["results"]
    page = screen(server, row["href"])
    assert page.h1.text == "Add the quokka exporter"
    assert "Tried with [masked" in page.text
    assert list(links(screen(server, "wiki/features/export.html")).values()) == [
        "../../project/openspec/specs/export/spec.md.html"
    ]


def test_files_specs_and_commits_link_to_the_hosting_site(first_commit, remote, server):
    spec_url = f"{HOME}/blob/main/openspec/specs/export/spec.md"
    file_url, commit_url = f"{HOME}/blob/main/src/export.py", f"{HOME}/commit/{first_commit}"
    assert set(links(screen(server, "wiki/features/export.html")).values()) == {spec_url, file_url}
    assert links(screen(server, "wiki/notes/how.html")) == {
        first_commit[:8]: commit_url,
        "src/export.py:2": f"{file_url}#L2",
        "src/": f"{HOME}/blob/main/src",
    }
    assert search(server, "quokka")["results"][0]["url"] == commit_url
    guide = screen(server, "project/guide/running.md.html")
    assert guide.select_one(".lede a")["href"] == f"{HOME}/blob/main/guide/running.md"
    assert links(guide) == {
        "the spec": "../../project/openspec/specs/export/spec.md.html#s-purpose",
        "the code": f"{file_url}#L2",
    }


def test_links_follow_a_branch_only_once_it_is_pushed(project, remote, build):
    def feature():
        return (build() / "wiki/features/export.html").read_text()

    git(project, "switch", "--create", "work")
    assert "/blob/main/src/export.py" in feature()
    git(project, "update-ref", "refs/remotes/origin/work", "HEAD")
    assert "/blob/work/src/export.py" in feature()


def test_a_static_site_holds_no_document_and_no_credential(remote, build):
    files = contents(build())
    assert [path for path in files if path.startswith(("project/", "commits/"))] == []
    assert not any(word in data for data in files.values() for word in (b"s3cret", b"Zeppelins"))


def test_the_search_box_leads_to_a_documents_section(first_commit, server, tab):
    tab.goto(f"{server.url}wiki/notes/how.html")
    tab.keyboard.type("/zeppel\n")
    tab.wait_for_url("**/project/guide/running.md.html#s-deployment")
    assert tab.locator("h1").inner_text() == "Running it"
    assert tab.evaluate("window.ran") is None


def test_a_remote_named_after_a_person_is_published_only_with_people(project, remote, do, build):
    def is_published(*options):
        return any(b"kim-lee" in data for data in contents(build(*options)).values())

    do("person", title="Kim Lee", name="kim")
    git(project, "remote", "set-url", "origin", "git@github.com:kim-lee/app.git")
    assert not is_published()
    assert is_published("--include-people")
