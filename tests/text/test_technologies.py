from hypothesis import given
from hypothesis import strategies as st

from hub.text.technologies import _HINTS, _RIVALS

PATTERNS = [pattern for names in _RIVALS.values() for pattern in names.values()]


@given(
    st.tuples(
        *(st.from_regex(pattern, alphabet=st.characters(codec="ascii")) for pattern in PATTERNS)
    )
)
def test_the_quick_check_lets_every_spelling_through(spellings):
    assert [text for text in spellings if not any(hint in text for hint in _HINTS)] == []
