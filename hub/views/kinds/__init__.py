"""The views on each type of page. A module here lists its own in `VIEWS`."""
