"""`hub install`, `hub uninstall` and `hub doctor`."""
