"""`hub init --scan`: feature pages from the documents that a project already has."""
