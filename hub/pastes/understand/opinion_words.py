"""Words and phrases of praise and complaint, as people use them about software."""

from hub.pastes.understand.cues import phrases

_LISTINGS = {
    3: """
        love luv adore awesome amaze excellent fantastic wonderful brilliant superb perfect fab
        fabulous terrific phenomenal delight delightful flawless best lifesaver indispensable epic
        invaluable magnificent marvellous marvelous stellar gorgeous thrilled incredible
        exceptional outstanding spectacular
    """,
    2: """
        great greatest good gud nice nicest cool coolest beautiful enjoy enjoyable fun happy glad
        impress impressive fav fave handy convenient intuitive reliable smooth seamless recommend
        easy easiest elegant addictive addicted addicting satisfied pleased pleasant pleasure kudos
        bravo wow sweet neat slick polished efficient superior entertaining grateful thankful yay
        genius snappy effortless painless excite splendid fond charming funny useful helpful rocks
        awsome exellent gr8
    """,
    1: """
        fast fastest quick simple clean easier faster fine decent solid stable accurate worth ok
        okay friendly powerful improved appreciate interesting informative valuable responsive super
        essential rely clever smart cute liked favorite favourite helps helped better simplicity
        convenience versatile thank flexible effective
    """,
    -1: """
        difficult complicated expensive ads advert lack outdated weird strange odd sorry meh ugh
        unfortunately removed deleted lose losing lost harder cumbersome tedious unclear forced
        inconvenient struggle downside trouble complaint refund ignore drawback pain
    """,
    -2: """
        bad poor annoy annoyance frustrate frustration confuse clunky ugly boring disappoint sad
        disappointment upset unhappy dislike irritate unreliable unstable sluggish bloated mess
        cluttered messy worse painful spam misleading overpriced uninstall stupid dumb lame unfair
        rude shame drain intrusive unintuitive inaccurate unhelpful hassle angry faulty wtf wth boo
        awkward mediocre primitive screwed nonsense lousy dreadful regret hideous fiddly dangerous
        dissatisfied downgrade inferior
    """,
    -3: """
        hate terrible terribly horrible horribly awful worst useless garbage rubbish junk crap suck
        crappy sux pathetic ridiculous unacceptable disgusting scam fraud ripoff waste worthless
        ruin nightmare disaster pointless atrocious abysmal furious horrendous infuriating shit
    """,
}


def _forms(word: str) -> list[str]:
    """Return the regular inflections. Stems would not do: "excellent" has the stem of "Excel"."""
    root = word.removesuffix("e")
    adverb = f"{word[:-1]}ily" if word.endswith("y") else f"{word}ly"
    return [word, f"{word}s", f"{root}ed", f"{root}ing", adverb]


WORD_VALUES = {
    form: float(value)
    for value, listing in _LISTINGS.items()
    for word in listing.split()
    for form in _forms(word)
}

PRAISE = phrases(r"""
    (?:i|we|really|do|team|everyone) likes?|^like(?: it| th\w+|$)
    works? (?:well|fine|again|like a charm|as expected)
    must have|life saver|game changer|well done|thumbs up|top notch|spot on|keep it up
    (?:cant|cannot|couldnt) (?:live|do|imagine \w+) without|(?:cant|cannot) (?:stop|get enough|wait)
    (?:cant|cannot) (?:beat|go wrong|put it down|say enough)
    couldnt (?:be|ask for) (?:happier|better|more)
    (?:much|even|way|getting|lot) better|saves? (?:me|us)|does (?:the job|what it|exactly)
    help(?:s|ed) (?:me|us|so much|a lot|with)|life chang\w+|go to (?:app\w*|tool)
    (?<!be )(?<!give )(?:5|five) stars
    (?:just|exactly) what (?:i|we)|every ?day|(?:cant|cannot) recommend \w+ (?:\w+ )?enough
""")
COMPLAINT = phrases(r"""
    (?:dont|do not|didnt|not) (?:\w+ly )?like|(?:hard|impossible) to|rip off|fed up|sick of|tired of
    used to (?:be|love|like|work)|money back|(?:dont|do not) (?:buy|bother|download|get)|no way to
    too (?:many|much|long|small|big|hard|often)|(?:give|gave|giving) up|switching to|let down
    (?:change|put|bring) (?:it )?back|go back to|(?:old|previous) version|what happened|step back\w*
    (?:was|worked) (?:\w+ )?(?:great|good|fine|perfect\w*)|old (?:\w+ )?(?:is|was) better
    deal ?breaker|no (?:response|reply|support|use|option|sound)|(?:1|one|zero|no|0) stars?
    (?:will|to|might) cancel|cancell?ing (?:my|our)|takes? (?:ages|too)|why (?:cant|did|would|do)
    (?:more|another) (?:ads|adverts?)|price (?:hike|increase|rise)|charged (?:me |us )?twice
""")
# These look like praise, and never are.
SNEER = phrases(r"""
    thanks? (?:you )?for nothing|^so much for|^good luck (?:\w+ing|with that)|yeah right
""")
_EXCLAMATION = (
    "(?:great|wonderful|brilliant|fantastic|perfect|awesome|nice|lovely|excellent|amazing|super"
    "|cool|helpful|wow|yay|bravo|well done|just what (?:i|we) needed)"
)
# How a clause of praise starts, and so does one of sarcasm.
CHEER = phrases(rf"""
    (?:(?:oh|ah|yeah|wow|well|just|really|very) )*{_EXCLAMATION}(?: job| work| one)?$
    (?:(?:great|good|nice) (?:job|work)|thanks?(?: you)?(?: a lot| so much)? for)(?= \w+ing)
    (?:i |gotta )?(?:just |really )?love (?:how|it when|the way)
""")
# What follows one of these is a fault that the product deals with, and not its own.
REMEDY = phrases(r"(?:find|catch|block|remov|fix|tell|warn|prevent|detect)(?:e?s|ed|ing)")

EMOJI_VALUES = dict.fromkeys("👍❤😍😊😀😁😃🙂🥰🎉👏🙌💯👌", 2.0) | dict.fromkeys(
    "👎😡😠😞😢😭😤🙁☹💩🤬😒", -2.0
)
EMOJI_VALUES |= {":)": 1.0, ":-)": 1.0, ":(": -1.0, ":-(": -1.0}
