"""Users' git settings name `hub.merging.driver`, so it stays. The code is in `hub.gitmerge`."""
