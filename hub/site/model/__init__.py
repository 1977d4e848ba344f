"""What the site shows, as values: the hub, less what its audience may not see."""
