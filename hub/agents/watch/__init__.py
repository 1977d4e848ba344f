"""`hub watch`. File events only wake the watcher, which then compares the files themselves."""
