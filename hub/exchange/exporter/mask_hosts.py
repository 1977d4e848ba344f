"""Masks hosts, addresses, ports and paths in text that leaves the repository."""

import ipaddress
import re
from collections import Counter
from functools import partial

from hub.text.secrets import mask_secrets
from hub.text.words import word_set

# Well-known sites. A link to one of them reveals nothing about a team's own machines.
_PUBLIC_SITES = word_set("""
    github.com gitlab.com bitbucket.org codeberg.org stackoverflow.com serverfault.com
    wikipedia.org arxiv.org doi.org youtube.com medium.com martinfowler.com
    w3.org whatwg.org ietf.org datatracker.ietf.org rfc-editor.org owasp.org cve.org nvd.nist.gov
    semver.org json-schema.org opensource.org creativecommons.org adr.github.io
    pypi.org npmjs.com crates.io rubygems.org nuget.org pkg.go.dev hub.docker.com huggingface.co
    python.org nodejs.org go.dev rust-lang.org typescriptlang.org php.net ruby-lang.org
    kotlinlang.org swift.org mozilla.org kernel.org gnu.org apache.org git-scm.com
    react.dev vuejs.org angular.dev svelte.dev nextjs.org tailwindcss.com socket.io
    djangoproject.com rubyonrails.org spring.io prisma.io graphql.org grpc.io
    postgresql.org sqlite.org mysql.com mongodb.com redis.io elastic.co nginx.org
    docker.com kubernetes.io helm.sh hashicorp.com terraform.io prometheus.io
    aws.amazon.com cloud.google.com google.com microsoft.com apple.com android.com cloudflare.com
    vercel.com netlify.com fly.io heroku.com supabase.com stripe.com openai.com anthropic.com
""")
# Any other subdomain of those sites may belong to a customer.
_PUBLIC_SUBDOMAIN = re.compile(r"^(?:www|docs?|developers?|learn|support|blog|wiki|gist|peps|en)\.")
_DOMAINS = (
    "com|net|org|io|dev|app|cloud|ai|co|gov|edu|biz|xyz|tech|site|online|example|invalid"
    "|internal|local|localdomain|localhost|lan|corp|intranet|svc|consul|arpa"
    "|eu|uk|de|fr|nl|es|ch|at|se|dk|fi|cz|ru|ua|jp|cn|kr|tw|au|nz|ca|us|br|mx|za"
)
# These are also file extensions and attribute names, so they count only after two more labels.
_DOUBTFUL_DOMAINS = "pl|in|it|me|no|be|ie|pt|sg|tv|cc|info|prod|staging|home"
_LABEL = r"[A-Za-z0-9][A-Za-z0-9-]{0,62}+\."
_ROOTS = "home|Users|root|etc|var|opt|srv|usr|tmp|mnt|media|Volumes"
_SEGMENT = r"[\w.@+~%$-]++"
_ASSIGNED = r"""["'`*]{0,2}\s?[=:]\*{0,2}\s?["'`]?"""

# Applied in order, as a pattern may match the mask of an earlier one. Each masks its group `it`.
_PATTERNS = [
    ("path", r"\bfile://(?P<it>[^\s)>\"'`]++)"),
    ("ip", r"(?<![\w.])(?P<it>(?:\d{1,3}\.){3}\d{1,3}(?:/\d\d?\b)?)(?!\w|\.\d)"),
    ("ip", r"(?<![\w:])(?P<it>(?:[0-9A-Fa-f]{0,4}:){2,7}[0-9A-Fa-f]{1,4})(?![\w:])"),
    ("host", r"://(?:[^\s/@\[]{0,200}+(?:\[masked password\])?@)?(?P<it>\w[\w.-]*+)"),
    ("host", r"\b(?:ssh|scp|sftp|rsync) (?:-\w+ (?:\S+ )??){0,4}(?P<it>[\w.-]++@[\w.-]++)"),
    ("email", r"(?<![\w.+-])(?P<it>[\w.+-]++@[A-Za-z][\w-]*+(?:\.[\w-]++)++)"),
    (
        "path",
        rf"(?<![\w\]/.<~*}}-])(?P<it>~(?:/{_SEGMENT})++|/(?:{_ROOTS})(?:/{_SEGMENT})*+(?!\w))",
    ),
    # An API route of the product is not a file path.
    (
        "path",
        r"(?<![\w\]/.<~*}):-])(?<!GET )(?<!POST )(?<!PUT )(?<!PATCH )(?<!DELETE )"
        rf"(?!/(?:api|v\d+)/)(?P<it>(?:/{_SEGMENT}){{2,}}+)",
    ),
    ("path", r"(?<![\w\\])(?P<it>(?:[A-Za-z]:(?:\\{1,2}|/)|\\{2,4})\w[^\s\"'`|*<>)]*+)"),
    (
        "host",
        rf"(?<![\w.-])(?P<it>localhost|(?:{_LABEL}){{1,8}}(?:{_DOMAINS})"
        rf"|(?:{_LABEL}){{2,8}}(?:{_DOUBTFUL_DOMAINS}))(?![\w(-]|\.\w)",
    ),
    ("host", rf"(?:(?<![A-Za-z])(?i:host(?:name)?)){_ASSIGNED}(?P<it>\w[\w.-]*+)(?! \w)"),
    ("host", r"(?<![A-Za-z])(?i:host(?:name)?)=(?P<it>\w[\w.-]*+)"),
    ("port", r"(?:\[host\]|\[ip\]\]?):(?P<it>\d{1,5})\b"),
    ("port", r"(?<![\w.:/-])(?:[A-Za-z][\w-]*+)?:(?P<it>\d{4,5}|443)(?![\w-]|\.\d)"),
    (
        "port",
        r"(?:(?<![A-Za-z])(?i:ports?)\W{1,4}|\s-p )"
        r"(?P<it>\d{2,5}(?:(?:, | and |[:/-])\d{2,5})*+)\b",
    ),
]
_COMPILED = [(kind, re.compile(pattern)) for kind, pattern in _PATTERNS]
_MASK = re.compile(r"\[(ip|host|email|port|path)\]|\[masked [\w ]{1,30}\]")


def masked(text: str, *, include_infra: bool) -> str:
    """The text with secrets masked, and infrastructure too unless `include_infra`.

    It masks when in doubt, and can still miss things.
    """
    text = mask_secrets(text)[0]
    for kind, pattern in () if include_infra else _COMPILED:
        text = pattern.sub(partial(_mask, kind), text)
    return text


def masks_in(text: str) -> dict[str, int]:
    """How many masks of each kind the text has."""
    return dict(Counter(found[1] or "secret" for found in _MASK.finditer(text)))


def _mask(kind: str, found: re.Match[str]) -> str:
    value = found["it"].rstrip(".,")
    if (kind == "ip" and not _is_address(value)) or (kind == "host" and _is_public(value)):
        return found[0]
    start = found.start("it") - found.start()
    return f"{found[0][:start]}[{kind}]{found[0][start + len(value) :]}"


def _is_address(text: str) -> bool:
    try:
        ipaddress.ip_interface(text)
    except ValueError:
        return False
    # `a::b` is an address to the parser, and a path in C++ or Rust to everyone else.
    return any(map(str.isdigit, text))


def _is_public(host: str) -> bool:
    return _PUBLIC_SUBDOMAIN.sub("", host.lower()) in _PUBLIC_SITES
