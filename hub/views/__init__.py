"""Generated views: blocks that repeat facts from other pages. hub never reads them as input."""
