"""The optional embedding model: fetching it, running it and keeping its vectors."""
