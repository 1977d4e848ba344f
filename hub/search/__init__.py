"""Search: `hub search`, `hub list`, `hub ask`, and the pages that resemble a new paste."""
