"""A page is binary or too large, its frontmatter is not YAML, or SCHEMA.md has a mistake."""

from hub.findings import ERROR
from hub.lint.rule import Rule

RULE = Rule("unreadable", ERROR, on_hub=lambda subject: subject.problems("unreadable"))
