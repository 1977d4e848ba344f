"""Commands that span the projects of a workspace."""
