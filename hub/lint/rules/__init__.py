"""One module a rule, each with a `RULE`. Its docstring is the rule's entry in the manual."""
