"""One module for each trigger. Each defines its event, and `write(snapshot, event)`.

The event's docstring is the command's `--help`, and its first line describes the MCP tool. `write`
returns a changeset, or yields several steps that each see the earlier steps' edits.
"""
