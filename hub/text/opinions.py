"""Words and phrases of praise and complaint, as people use them about software."""

from hub.text.cues import phrases
from hub.text.words import stem


def _valued(by_value: dict[float, str]) -> dict[str, float]:
    return {stem(word): value for value, listing in by_value.items() for word in listing.split()}


# By stem. A stem stands for all its forms, so "useful" and "useless" cannot be told by theirs.
STEM_VALUES = _valued(
    {
        3: """
            love luv adore awesome amazing excellent fantastic wonderful brilliant superb perfect
            outstanding fabulous terrific phenomenal delightful flawless best lifesaver
            indispensable invaluable magnificent marvellous marvelous stellar gorgeous thrilled
        """,
        2: """
            great good gud nice cool beautiful enjoy fun happy glad impressive favorite favourite
            handy convenient intuitive reliable smooth seamless recommend easy elegant addictive
            satisfied pleasant pleasure kudos bravo wow sweet neat slick polished efficient superior
            entertaining grateful thank thx yay genius snappy effortless painless exciting liked
        """,
        1: """
            fast quick simple clean easier faster fine decent solid stable accurate worth friendly
            powerful improved appreciate interesting informative valuable responsive super ok okay
        """,
        -1: """
            difficult complicated expensive ads advert lack outdated weird strange odd sorry
            unfortunately sadly limited delete remove lose lost waiting meh harder cumbersome
            tedious unclear inconvenient charged forced struggle downside trouble complaint ugh
        """,
        -2: """
            bad poor annoying frustrating confusing clunky ugly boring disappointing sad upset
            unhappy dislike irritating unreliable unstable sluggish bloated cluttered mess worse
            painful spam misleading overpriced uninstall refund stupid dumb lame unfair rude shame
            drain intrusive unintuitive inaccurate unhelpful hassle angry fault faulty wtf boo
        """,
        -3: """
            hate terrible horrible awful worst useless garbage trash rubbish junk crap crappy suck
            sux pathetic ridiculous unacceptable disgusting scam fraud ripoff waste worthless ruin
            nightmare disaster pointless atrocious abysmal furious horrendous infuriating shit
        """,
    }
)
WORD_VALUES = {
    "useful": 2.0,
    "helpful": 2.0,
    "pleased": 2.0,
    "rocks": 2.0,
    "likely": 0.0,
    "like": 0.0,
}

PRAISE = phrases(r"""
    (?:i|we|really|do) like|^like(?: it| this|$)|works? (?:well|fine|like a charm|as expected)
    must have|life saver|game changer|well done|thumbs up|top notch|spot on|keep it up
    (?:cant|cannot|couldnt) (?:live|do|imagine \w+) without|(?:cant|cannot) (?:stop|get enough|wait)
    (?:cant|cannot) (?:beat|go wrong|put it down|say enough)
    couldnt (?:be|ask for) (?:happier|better|more)
    (?:much|even|way|getting|lot) better|saves? (?:me|us)|does (?:the job|what it|exactly)
    (?:just|exactly) what (?:i|we)|every ?day
""")
COMPLAINT = phrases(r"""
    (?:dont|do not|didnt|not) (?:\w+ly )?like|(?:hard|impossible) to|rip off|fed up|sick of|tired of
    used to (?:be|love|like|work)|money back|(?:dont|do not) (?:buy|bother|download|get)|no way to
    too (?:many|much|long|small|big|hard|often)|(?:give|gave|giving) up|switching to|let down
    (?:change|put|bring) (?:it )?back|go back to|(?:old|previous) version|what happened|step back\w*
    deal ?breaker|no (?:response|reply|support|use|option|sound)|(?:1|one|zero|no|0) stars?
    (?:will|to|might) cancel|cancell?ing (?:my|our)|takes? (?:ages|too)|why (?:cant|did|would|do)
""")

EMOJI_VALUES = dict.fromkeys("👍❤😍😊😀😁😃🙂🥰🎉👏🙌💯👌", 2.0) | dict.fromkeys(
    "👎😡😠😞😢😭😤🙁☹💩🤬😒", -2.0
)
