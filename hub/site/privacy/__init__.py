"""What a site leaves out: whole files, fields that are not known to be safe, and names in prose."""
