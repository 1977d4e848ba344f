import pytest

from hub.codebase.hosting import Hosting, web_url


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://github.com/acme/app.git", "https://github.com/acme/app"),
        ("https://github.com/acme/app.js/", "https://github.com/acme/app.js"),
        ("git@github.com:acme/app.git", "https://github.com/acme/app"),
        ("git@github.com-work:acme/app.git", "https://github.com/acme/app"),
        ("ssh://git@ssh.github.com:443/acme/app.git", "https://github.com/acme/app"),
        ("ssh://git@code.invalid:2222/a/b/c.git", "https://code.invalid/a/b/c"),
        ("http://code.invalid:3000/a/b", "http://code.invalid:3000/a/b"),
        ("git@ssh.dev.azure.com:v3/acme/shop/app", "https://dev.azure.com/acme/shop/_git/app"),
        ("https://s3cret@github.com/acme/app", "https://github.com/acme/app"),
        ("https://me:s3cret@gitlab.com/acme/app.git", "https://gitlab.com/acme/app"),
        ("https://me@x.invalid:s3/cr@et@gitlab.com/acme/app", "https://gitlab.com/acme/app"),
        ("https://gitlab.com/acme/app.git?private_token=s3cret", "https://gitlab.com/acme/app"),
        ("https://gitlab.com/acme/app?token=s3@cr.et/a/b", "https://gitlab.com/acme/app"),
        ("https://me:s3?cret@gitlab.com/acme/app", ""),
        ("me@server.invalid:repos/app.git", ""),
        ("work:acme/app.git", ""),
        ("/srv/git/app.git", ""),
        ("../app.old/a/b", ""),
        ("file:///srv/git/app.git", ""),
        ("C:\\repos\\app", ""),
        ('https://github.com/acme/"><script>', ""),
    ],
)
def test_a_remote_gives_a_web_address_without_its_credential(remote, url):
    assert web_url(remote) == url


@pytest.mark.parametrize(
    ("host", "file", "commit"),
    [
        ("github.com", "/blob/main/web/a%20b.py#L3", "/commit/abc"),
        ("code.invalid", "/blob/main/web/a%20b.py#L3", "/commit/abc"),
        ("gitlab.acme.invalid", "/-/blob/main/web/a%20b.py#L3", "/-/commit/abc"),
        ("bitbucket.org", "/src/main/web/a%20b.py#lines-3", "/commits/abc"),
        ("codeberg.org", "/src/branch/main/web/a%20b.py#L3", "/commit/abc"),
        ("dev.azure.com", "?path=/web/a%20b.py&version=GBmain&line=3", "/commit/abc"),
    ],
)
def test_each_host_has_its_own_layout(host, file, commit):
    hosting = Hosting(f"https://{host}/acme/app", "main", "web/")
    assert hosting.file_url("a b.py", "3") == hosting.url + file
    assert hosting.commit_url("abc") == hosting.url + commit
