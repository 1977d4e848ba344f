"""Where CI installs hub from: a URL that pip accepts, and that is safe to commit.

hub is never installed by name, because `hub` on PyPI is someone else's package.
"""

import json
import re
from importlib.metadata import distributions
from urllib.parse import urlsplit

from hub.agents.hooks import PROGRAM
from hub.errors import InputError
from hub.text.secrets import find_secrets

EXAMPLE = "git+https://HOST/OWNER/hub.git@TAG"

# No space, quote or brace, so that it stays one value in YAML, to GitHub and to pip.
_URL = re.compile(r"(?:git\+)?(?:(?:https?|ssh|git)://(?!/)|file://)[\w.~:/?#@!$&()*+,;=%-]+", re.A)
_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
_USER = re.compile(r"(?<=://)[^/]*@")
_SECRET_PARAMETER = re.compile(r"[?&][^=&]*(?:token|key|sig|auth|pass|secret|credential)", re.I)


def given_source(url: str) -> str:
    """The value of `--from`, as pip wants it. No error repeats it, since it may hold a secret."""
    if not _URL.fullmatch(url):
        raise InputError(f"--from needs the URL of hub's repository or wheel, such as {EXAMPLE}.")
    if _holds_credential(url):
        raise InputError(
            "The URL after --from holds a credential, and the workflow is committed. "
            "Give a URL that can be read without one."
        )
    is_repository = not (urlsplit(url).path.endswith(_ARCHIVES) or "?" in url)
    return f"git+{url.removeprefix('git+')}" if is_repository else url


def own_source() -> str:
    """Where this copy came from, at the same commit. Empty if CI could not fetch that."""
    records = (each.read_text("direct_url.json") for each in distributions(name=PROGRAM))
    origin = json.loads(next(records, None) or "{}")
    # A runner has no SSH key, and hosts serve the same repositories over HTTPS.
    url = re.sub(r"^ssh://([^/:]+)(?::\d+)?", r"https://\1", _USER.sub("", origin.get("url", "")))
    if repository := origin.get("vcs_info"):
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    if folder := origin.get("subdirectory"):
        url += f"#subdirectory={folder}"
    # A query may be a signature, whatever it is called.
    if not _URL.fullmatch(url) or "?" in url or _holds_credential(url):
        return ""
    return "" if is_local(url) else url


def is_local(url: str) -> bool:
    return url.removeprefix("git+").startswith("file:")


def _holds_credential(url: str) -> bool:
    has_user = _USER.search(url.replace("ssh://git@", "ssh://"))
    return bool(has_user or _SECRET_PARAMETER.search(url) or find_secrets(url))
