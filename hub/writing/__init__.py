"""What every trigger is built from: events, changesets, and the making of pages."""
