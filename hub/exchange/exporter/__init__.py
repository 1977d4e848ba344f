"""`hub export`: a hub as text for other tools."""
