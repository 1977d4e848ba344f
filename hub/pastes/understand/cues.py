"""English phrases that report a fault or make a request, and the functions that match them."""

import re

from hub.text.words import words

_LOST_APOSTROPHE = re.compile(r"(?<=n) (?=t\b)")
_CONTRACTION = re.compile(r"\b\w{1,8}['’][td]\b")


def phrases(listing: str) -> re.Pattern[str]:
    """Compile a pattern for `simplified` text from alternatives, one or several on each line."""
    lines = (line.strip() for line in listing.strip().splitlines())
    return re.compile(rf"\b(?:{'|'.join(lines)})\b")


def simplified(sentence: str) -> str:
    """Return the words in lower case, with single spaces and no punctuation, for the patterns."""
    return _LOST_APOSTROPHE.sub("", " ".join(words(sentence)))


def as_written(simple: str, sentence: str) -> str:
    """Return a piece of a `simplified` sentence with its apostrophes put back."""
    contractions = _CONTRACTION.findall(sentence) if "'" in sentence or "’" in sentence else []
    written = {simplified(word): word.lower() for word in contractions}
    return " ".join(written.get(word, word) for word in simple.split())


_NOT = "(?:not|[dw]ont|doesnt|didnt|isnt|arent|wasnt|hasnt|havent|wouldnt|never|no longer)"
_ADVERB = r"(?:(?:even|always|ever|seem to|seems to|be|been|being|get|getting|\w+ly) ){0,2}"
_ACT = (
    "(?:work|load|open|sync|synch|sav|start|launch|connect|show|display|appear|updat|respond"
    "|play|upload|download|install|refresh|render|run|send|sent|log|sign|scroll|clos|function"
    "|recogni[sz]|detect|appl|trigger|fir|complet|finish|import|export|print|build|compil|receiv"
    "|arriv|come up|go through|let|visible|found|respect|honou?r|persist|restor|clear|match)"
    "(?:e|s|es|d|ed|n|y|ied|ing|ning|ging|ged)?"
)
_USE = f"(?:{_ACT}|access|get in|get into)"
_OURS = "(?:all |half )?(?:of )?(?:my|our)"
_CANNOT_IDIOM = (
    "(?:stop|wait|believe|live|imagine|beat|go wrong|say|thank|afford|help|get enough"
    r"|recommend \w+ (?:\w+ )?enough|\w+ without|.{1,30} without (?:it|this)$)"
)

# The product did something that nobody could want.
FAILURE = phrases(rf"""
    crash\w*|freez\w+|froze\w*|hangs|hanging|hung|glitch\w*|bugg(?:y|ed)|broken?|breaks
    (?<!ground )(?<!without )breaking(?! news| change| the bank)
    fail(?:s|ed|ing|ures?)?|corrupt\w*|unresponsive|unusable|stuck|segfaults?|deadlocks?
    {_NOT} {_ADVERB}{_ACT}|(?:stop|quit)(?:s|ped)? (?:work|respond|sync|load)ing|has stopped
    force (?:clos|quit|stop)\w+|shut(?:s|ting)? (?:down|off|itself)
    (?:kick|boot|log)\w* me (?:out|off)|(?:get|gets|getting) (?:logged|signed|kicked) out
    keeps? (?:on )?(?:clos|stopp|restart|reload|quitt|logg|say|tell|ask|disconnect|dropp)ing
    (?:closes|quits|exits|restarts) (?:on|when|by|itself|after|every|unexpectedly|immediately)
    (?:blank|black|white) (?:screen|page)|(?:is|are|goes|stays|comes out) (?:blank|empty)
    nothing (?:happens|happened|loads|shows)|does nothing|times? out|timed out|timing out
    disappear\w*|vanish\w*|flicker\w*|garbled|(?:memory|resource) leaks?|regress(?:ion|ed)
    (?:an|this|the|with|get|getting|same|\d\d\d) error
    error (?:message|code|when|\d+)|errors out
    throws|thrown|exception|panics?
    (?:data|work) loss|(?:drops|loses|skips)(?= (?:the|my|our|all|some|half|every|rows|data)\b)
    (?<!\bi )(?:delete|wipe|erase)[sd] {_OURS}|(?<!after )(?<!by )deleting {_OURS}
    lost (?:all|my|our)|please fix|fix (?:it|this)
""")

# The writer cannot use the product.
BLOCKED = phrases(f"(?:cant|cannot|can not|unable to)(?! {_CANNOT_IDIOM}) {_ADVERB}{_USE}")

# Something is wrong, though it may be by design.
TROUBLE = phrases(rf"""
    bugs?|errors?|problems?|issues|(?:an|same|only) issue|issue (?:with|when)|fix
    (?:be|it|this) fixed|wrong(?:ly)?|incorrect(?:ly)?|invalid
    (?:cant|cannot|can not|couldnt)(?! {_CANNOT_IDIOM})|unable|not (?:being )?able|wont|doesnt
    does not|didnt (?!have|know|think)\w+|isnt|(?:is|are) not \w+(?:ing|ed)|no longer(?! need| have)
    instead of|should(?:nt| not)|unexpected(?:ly)?|missing(?! out)
    gone|slow(?:ly|er)?|lag\w*|takes forever|duplicated|(?:creates|get|getting) duplicates?|twice
    cut off|truncated|overlap\w*|misaligned|inconsistent|ignored|ignores|used to work
    (?:since|after|with) (?:the |this |your |i )?(?:last |latest |new |recent )?(?:updat|upgrad)\w+
    (?:every|each) time|whenever i|when i try|reinstall\w*
""")

# "It does what it should" and "It is there when I need a chart" ask for nothing.
_NO_CLAUSE = "".join(
    rf"(?<!\b{word} )" for word in ("what", "all", "everything", "as", "like", "when", "whenever")
)
_OUGHT = r"(?:should|ought to|needs? to)(?! (?:\w+ly )?(?:try|get|buy|download) (?:it|this)\b)"
_COURTESY = "help|advise|let me know|see|find|note|reply|respond|contact|thank|keep (?:it )?up"
_SAY = "say|thank|know|report|ask|congratulate|praise|recommend"
_WANTED = "(?:an?|more|some|to be able|it to)"
# Words that ask for something in most sentences, and that praise uses too.
_WISH = rf"""
    (?<!\bme the )(?<!\bus the )(?<!\byou the )(?:option|ability) to|suggest(?:ion)?
    {_NO_CLAUSE}(?:i|we) (?:really |also |just |still )?(?:need|want) the
"""
WISH = phrases(_WISH)

# The writer asks for something new or different.
REQUEST = phrases(rf"""
    (?:please|pls|plz) (?!{_COURTESY})\w+
    (?:can|could|would|will) (?:you|u|we) (?!help|tell|explain|hear|see|believe|say|walk)\w+
    (?:would|id|wed|itd|(?<!you )will) (?:\w+ly |also |just )?(?:love|prefer|appreciate)
    (?:would|id|wed) (?:really |also |just )?like (?!to (?:{_SAY}))\w+
    (?:would|itd|could|will) be (?:\w+ ){{0,2}}(?:nice|great|good|helpful|useful|cool|better)
    (?:would|itd) be (?:\w+ )?(?:handy|perfect|amazing|awesome|ideal|easier|lovely)
    would (?:really )?help|^could (?:the|this|it|there) (?:\w+ ){{0,4}}be (?:made|added|an?|\w+able)
    (?<!\bas i )wish(?! for| list| you (?:all|the|a)\b|.* (?:sooner|earlier|years ago)\b)
    if only|any chance|any plans?|is (?:there a way|it possible)|would it be possible
    {_NO_CLAUSE}(?:you|u|we|it|there|they|app|users?) (?:really |guys |also )?{_OUGHT}
    should (?:be able|have|add|allow|support|offer|let)
    (?<!everyone )needs (?:an?|more|better|some|to be)
    {_NO_CLAUSE}(?:i|we) (?:really |also |just |still )?(?:need|want) {_WANTED}
    what (?:i|we) (?:really )?(?:need|want)(?= (?:\w+ )?(?:is|are)\b)|feature request|how about
    bring back|hope (?:you|they) (?:add|can|will|fix)|why not
    ^(?:add|allow|provide|enable|consider|improve|let (?:us|me|users)|give (?:us|me))
    ^(?:support(?! (?:is|was|has|team|staff|\w+ed)\b)|make(?! no ))
    {_WISH.strip()}
""")

_DENIAL = phrases(r"""
    no(?! longer)|never|without|zero|rarely|not had|havent had|(?:dont|not|havent) (?:have|seen) any
    (?:doesnt|dont|hasnt|didnt|not|no longer)(?= $)
    fix(?:ed|ing)|solved|resolved
""")
_DENIAL_REACH = 5
_DENIAL_END = re.compile(r"\b(?:and|but|is) ")


def affirmed(pattern: re.Pattern[str], simple: str) -> list[str]:
    """Return the matches in `simplified` text that are not negated, unlike "never crashes"."""
    return [match[0] for match in pattern.finditer(simple) if not _is_denied(simple, match.start())]


def _is_denied(simple: str, at: int) -> bool:
    before = " ".join(simple[max(0, at - 50) : at].split()[-_DENIAL_REACH:]) + " "
    return bool(_DENIAL.search(_DENIAL_END.split(before)[-1]))
