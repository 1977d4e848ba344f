"""Groups feedback into recurring themes."""
