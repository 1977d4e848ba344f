"""Other names for readers in `outline` and `plain`."""

from hub.markdown.outline import labelled_text as labelled
from hub.markdown.outline import part
from hub.markdown.plain import plain_text as spoken

__all__ = ["labelled", "part", "spoken"]
