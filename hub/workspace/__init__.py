"""Commands that span the projects of a workspace: search, recall, log and lint.

Lower layers need two parts, so those are elsewhere: `hub.store.workspaces` finds the projects,
and `hub.context.workspace` writes their context.
"""
