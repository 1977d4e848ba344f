"""`hub import`: the entries of a source, placed, relinked and committed as pages."""
