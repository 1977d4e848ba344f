"""A reader of OpenSpec's folder that agrees with OpenSpec's own parser and needs no Node."""
