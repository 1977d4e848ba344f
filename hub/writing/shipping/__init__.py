"""The steps that `implement` and `archive` share, one module for each thing that they reconcile."""
