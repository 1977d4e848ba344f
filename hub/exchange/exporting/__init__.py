"""`hub export`: a hub as a few files that stand alone."""
