import pytest

from hub.reconcile.file_map import FileMap
from hub.store.access import reading
from hub.store.location import Location


@pytest.fixture
def claims(project, docs):
    def claims(path):
        found = reading(Location(docs, project), lambda snapshot: FileMap(snapshot).claims(path))
        names = [[page.split("/")[-1].removesuffix(".md") for page in pages] for pages in found]
        return *names, found.is_common

    return claims


def test_the_closest_claim_comes_first(do, claims):
    do("feature", title="Files", code=["src/"])
    do("feature", title="Audit", code=["src/audit.py", "src/export/rows.py"])
    do("feature", title="Exports", code=["src/a.py", "src/b.py", "src/export/rows.py"])
    ranked = ["exports", "audit", "files"]
    assert claims("src/export/rows.py") == (ranked, ranked, False)
    assert claims("lib/other.py") == ([], [], False)


def test_a_file_that_many_claim_belongs_only_to_those_that_stand_out(do, claims):
    for title in ("Billing", "Search", "Sharing", "Settings"):
        do("feature", title=title, code=["app/main.py", "app/settings.py", "web/"])
    do("feature", title="Login", code=["web/form.ts"])
    assert claims("app/main.py")[1:] == ([], True)
    assert claims("app/settings.py")[1:] == (["settings"], True)
    assert claims("web/form.ts")[1:] == (["login"], True)
