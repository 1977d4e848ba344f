"""Making a hub in a project."""
