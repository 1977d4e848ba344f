"""Setting up a hub in a project."""
