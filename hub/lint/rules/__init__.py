"""The lint rules, in one file for each family. Every module here is loaded into the registry."""
