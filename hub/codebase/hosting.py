"""The addresses of a project's files and commits on the site that hosts its repository."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from hub.codebase.git import git
from hub.codebase.trunk import current_branch, trunk_name


class _Layout(NamedTuple):
    file: str
    line: str
    commit: str


# By a word in the host's name. Any other host is taken to be GitHub Enterprise.
_LAYOUTS = {
    "github": _Layout("/blob/{branch}/{path}", "#L{}", "/commit/{}"),
    "gitlab": _Layout("/-/blob/{branch}/{path}", "#L{}", "/-/commit/{}"),
    "bitbucket.org": _Layout("/src/{branch}/{path}", "#lines-{}", "/commits/{}"),
    "codeberg|gitea|forgejo": _Layout("/src/branch/{branch}/{path}", "#L{}", "/commit/{}"),
    "dev.azure.com": _Layout("?path=/{path}&version=GB{branch}", "&line={}", "/commit/{}"),
}
# A credential is all that comes before the last `@`, or after a `?`. No group holds any of it.
_REMOTE = re.compile(
    r"(?:(?P<scheme>https?|ssh|git|git\+ssh)://)?(?:[^?#]*@)?"
    r"(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?(scheme)(?P<port>:\d+)?/|:)"
    r"(?P<path>[\w.~%-]+(?:/[\w.~%-]+?)+?)(?:\.git)?/?(?:[?#].*)?",
    re.IGNORECASE | re.ASCII,
)
# Hosts that are only for SSH, and the aliases that people make for a second account.
_SSH_ONLY = re.compile(r"^(?:alt)?ssh\.|(?<=\.com|\.org)-[\w-]+$")
_AZURE_OVER_SSH = re.compile(r"(?<=^dev\.azure\.com/)v3/([^/]+/[^/]+)/")


class Hosting(NamedTuple):
    url: str  # of the repository
    branch: str
    prefix: str = ""  # the project's folder in the repository, with its slash

    @property
    def host(self) -> str:
        return self.url.split("/")[2]

    def file_url(self, path: str, line: str = "") -> str:
        layout = self._layout
        file = layout.file.format(branch=quote(self.branch), path=quote(self.prefix + path))
        return self.url + file + (layout.line.format(line) if line else "")

    def commit_url(self, commit: str) -> str:
        return self.url + self._layout.commit.format(commit)

    @property
    def _layout(self) -> _Layout:
        known = (layout for name, layout in _LAYOUTS.items() if re.search(name, self.host))
        return next(known, _LAYOUTS["github"])


def find_hosting(project: Path, trunk: str = "") -> Hosting | None:
    """By `origin`, or else the first remote. Links go to this branch if it was pushed there."""
    remotes = (git(project, "remote") or "").split()
    remote = "origin" if "origin" in remotes or not remotes else remotes[0]
    url = (
        web_url((git(project, "remote", "get-url", "--", remote) or "").strip()) if remotes else ""
    )
    if not url:
        return None
    branch = current_branch(project)
    if git(project, "show-ref", "--verify", f"refs/remotes/{remote}/{branch}") is None:
        branch = trunk_name(project, trunk) or "HEAD"
    return Hosting(url, branch, (git(project, "rev-parse", "--show-prefix") or "").strip())


def web_url(remote: str) -> str:
    """The repository's web address, with no credential. Empty for a folder or a plain server."""
    found = _REMOTE.fullmatch(remote)
    if not found:
        return ""
    scheme, host, path = (found["scheme"] or "").lower(), found["host"].lower(), found["path"]
    if scheme.startswith("http"):
        return f"{scheme}://{host}{found['port'] or ''}/{path}"
    if "git@" not in remote and not any(re.search(name, host) for name in _LAYOUTS):
        return ""
    return "https://" + _AZURE_OVER_SSH.sub(r"\1/_git/", f"{_SSH_ONLY.sub('', host)}/{path}")
