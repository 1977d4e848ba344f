"""`python -m hub.merging.driver BASE OURS THEIRS PATH`: the entry point of the merge driver."""

import sys

from hub.gitmerge.driver import main

if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
