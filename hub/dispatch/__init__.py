"""Events in, one atomic commit out."""
