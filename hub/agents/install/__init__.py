"""What `hub install` puts into a project, how it comes out again, and how it is checked."""
