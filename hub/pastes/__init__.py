"""A paste's whole way: it is read, masked, identified, understood and written."""
