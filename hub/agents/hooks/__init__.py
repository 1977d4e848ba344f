"""`hub hook`: `process` runs it, `call` parses it, and `handle` passes it to its event's module.

A hook runs after every edit, so those modules and `claims` import as little as they can.
"""

EVENTS = ("session-start", "after-edit", "stop")

# Committed settings call hub by its long name, since `hub` may be GitHub's git wrapper.
PROGRAM = "project-brain-hub"
