"""What `refresh` does besides the views, one module for each thing that it can be given."""
