import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hub.errors import InputError
from hub.pastes.read import json_stream

VALUES = st.recursive(
    st.none() | st.booleans() | st.text() | st.integers(-99, 999),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(), inner, max_size=5),
)


@pytest.fixture(autouse=True, scope="module")
def _small_window():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_WINDOW", 8)
        yield


def parsed(text):
    return list(json_stream.json_values(io.StringIO(text), "a.json"))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(VALUES, st.sampled_from([None, 2]))
def test_the_window_changes_no_value(value, indent):
    text = json.dumps({"all": value}, indent=indent)
    whole = json.loads(text, parse_int=str)
    assert parsed(f"\n{text}\n{text}") == [(2, whole), (3 + text.count("\n"), whole)]


@pytest.mark.parametrize("last", ['{"a" 1}]', '{"a": 1} {}]', '{"a": "b', "{1: 2}]", "{}"])
def test_a_fault_beyond_the_first_window_has_its_line(last):
    with pytest.raises(InputError, match="line 31: not valid JSON"):
        parsed("[" + '{"text": "Fine"},\n' * 30 + last)
