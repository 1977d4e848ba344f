"""One module a trigger. Each defines its event, and `write(snapshot, event)`.

A writer returns a changeset. One with several steps yields them instead, and each step then
sees the ones before it.
"""
