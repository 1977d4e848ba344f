"""Everything that happens to a paste. Start with `pipeline.py`, which has the five steps."""
