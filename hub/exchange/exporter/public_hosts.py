"""Sites that everyone refers to. A link to one says nothing of a team's own machines."""

import re

from hub.text.words import word_set

_SITES = word_set("""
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
# Any other name before a site's may be a customer's own.
_READING_ROOM = re.compile(r"^(?:www|docs?|developers?|learn|support|blog|wiki|gist|peps|en)\.")


def is_public(host: str) -> bool:
    return _READING_ROOM.sub("", host.lower()) in _SITES
