"""`hub lint`. Start at `engine.py` to see how a run goes, and at `rule.py` to add a rule."""
