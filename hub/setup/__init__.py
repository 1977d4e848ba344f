"""`hub init`: sets up a hub in a project or a workspace."""
