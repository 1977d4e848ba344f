"""`hub watch`. File events only wake it: what it does comes from looking at the files."""
