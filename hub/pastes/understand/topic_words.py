"""Separates the words that say what a text is about from vague and common words."""

import functools

from hub.pastes.understand.opinion_words import WORD_VALUES
from hub.text.words import STOP_WORDS, stem, terms, word_set

# Words that say nothing of what a text is about.
_VAGUE = frozenset(
    terms("""
    app application product thing stuff lot bit way time day today now still yet well yeah yes ok
    okay oh um uh hmm sure right like love good great nice awesome amazing cool best excellent bad
    worst terrible get got go make use using want know think mean say said see try one actually
    basically honestly anyway pretty quite kind sort something anything everything feedback
    question issue problem bug help star review quick hi hello thanks team guys sense sounds work
    id ill fix add asap need keep up job out back down off over every many people would able also
    since always new first two never take come put give let look find u ur longer another far
    everyone
    """)
)
# These add to a sentence, but any two writers may share them without sharing a subject.
_COMMONPLACE = _VAGUE.union(
    terms("""
    definitely especially extremely absolutely totally completely overall highly truly simply
    exactly almost already often sometimes usually probably maybe constantly recently currently
    finally anymore ago soon later anywhere everywhere anytime anyone someone nothing else whatever
    whenever except instead however although without within around through across between away
    little big small long short few less least several lots ton whole entire different various
    enough better full real sure possible ability unable wrong hard free old latest previous
    last next second three four five half once twice minute hour week month year moment
    wish hope allow seem happen try tell ask feel believe understand notice become continue
    made making went gone came took taken gave given said told thought knew saw seen found kept
    done gotten used wanted needed show start stop turn goes run
    option feature function functionality version rate reason point part place fact case life
    world person user customer developer company software program tool service experience
    item area middle side end rest couple bunch phone device iphone ipad android ios etc plz pls
    """)
)
_SHORT_NAMES = word_set("ai ui ux os pc tv qr")


def content_terms(sentence: str) -> set[str]:
    """Return the stems of a sentence, without the vague ones."""
    return set(terms(sentence)) - _VAGUE


@functools.lru_cache(maxsize=50_000)
def topic_of(word: str) -> str:
    """Return a word's stem if it could name a subject. An opinion, like "lovely", cannot."""
    if word in STOP_WORDS or word in WORD_VALUES or word.isdigit() or stem(word) in _COMMONPLACE:
        return ""
    return stem(word) if len(word) > 2 or not word.isascii() or word in _SHORT_NAMES else ""
