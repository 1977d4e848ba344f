"""What users say of any product, in words that differ too much to be matched one by one."""

from hub.pastes.understand.cues import phrases, stated

_LOG_IN = "(?:log|sign) ?(?:in|on|into)"
_GONE = r"(?:lost|loses?|losing|deletes|wipe[sd]|erase[sd]) (?:all|my|our|everything|data)"
# What does not open is the product, and not some file in it.
_ITSELF = r"(?=$| (?:at all|any ?more|since|after|it|the app|this app)\b)"
_NOT_DENIED = "(?<!not )(?<!isnt )(?<!not very )(?<!more )(?<!less )"

_CONCERNS = {
    "crashes": phrases(r"""
        crash\w*|force (?:clos|quit)\w+|keeps? (?:on )?(?:clos|quitt|shutt)ing
        (?:closes|quits|exits|shuts down) (?:on|when|by|itself|after|every|unexpectedly)
    """),
    "freezes": phrases(r"freez(?:es|ing)|froze|hangs|hanging(?! out)|unresponsive|locks up"),
    "slow": phrases(r"slow\w*|lag(?:s|gy|ging)?|sluggish|takes? (?:forever|ages|too long)"),
    "times out": phrases("tim(?:es?|ed|ing) out|timeouts?"),
    "lost data": phrases(f"data loss|{_GONE}|(?:is|are|were|all) gone|disappeared|vanished"),
    "trouble logging in": phrases(rf"""
        (?:cant|cannot|can not|couldnt|unable to|wont let (?:me|us)) (?:\w+ )?{_LOG_IN}
        {_LOG_IN} (?:fail\w+|problems?|issues?|errors?|loop|is broken|(?:does not|doesnt) work)
        (?:logs|logged|logging|signs|signed|signing) (?:me |us )?out
    """),
    "does not start": phrases(
        f"(?:wont|doesnt|does not|will not|cant|cannot) (?:even )?(?:open|start|launch){_ITSELF}"
    ),
    "battery use": phrases(r"(?:drain|eat|kill|hog)\w* (?:\w+ ){0,2}battery|battery (?:drain|hog)"),
    "ads": phrases("ads|adverts?|advertisements?"),
    "price": phrases("expensive|overpriced|pricey|price (?:hike|increase|rise)|costs too much"),
    "hard to use": phrases(r"""
        confusing|unintuitive|clunky|cumbersome|too complicated|not (?:user friendly|intuitive)
        (?:hard|harder|difficult|not easy) to (?:use|navigate|understand|figure out)
    """),
    "easy to use": phrases(
        f"{_NOT_DENIED}(?:(?:easy|simple) to (?:use|navigate)|user friendly|intuitive)"
    ),
}
# Most sentences raise none, which one scan tells sooner.
_ANY = phrases("|".join(pattern.pattern.removeprefix(r"\b") for pattern in _CONCERNS.values()))


def concerns(speech: str) -> list[str]:
    """The labels of those that `spoken` text raises. "It never crashes" raises none."""
    if not _ANY.search(speech):
        return []
    return [label for label, pattern in _CONCERNS.items() if stated(pattern, speech)]
