"""From those values to HTML and scripts."""
