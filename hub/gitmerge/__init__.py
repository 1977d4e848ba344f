"""Three-way merges of a hub's files, and the git merge driver that runs them."""
