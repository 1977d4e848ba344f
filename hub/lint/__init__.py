"""Lint: every way in which a hub rots, as findings. It advises, and writes nothing unasked."""
