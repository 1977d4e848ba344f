"""`hub hook`. It runs after every edit, so what leads up to `claims` imports next to nothing."""

EVENTS = ("session-start", "after-edit", "stop")

# Committed settings call hub by its long name, since `hub` may be GitHub's git wrapper.
PROGRAM = "project-brain-hub"
