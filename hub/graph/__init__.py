"""The links among pages: where each one leads, and the graph that they make."""
