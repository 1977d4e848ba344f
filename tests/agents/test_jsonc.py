import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.agents.install.jsonc import Json

words = st.text('ab/*"\\é,]', max_size=4)
values = st.recursive(
    st.none() | st.integers() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
objects = st.dictionaries(words, values, max_size=4)
indents = st.sampled_from([None, 2, 4, "\t"])


@given(objects, values, indents, st.sampled_from(["\n", "\r\n"]))
def test_adding_and_removing_gives_back_every_byte(data, value, indent, end):
    text = json.dumps(data, indent=indent).replace("\n", end) + end
    added = Json(text).with_member((), "new", value)
    assert json.loads(added.text) == data | {"new": value}
    assert added.without(("new",)).text == text


@given(objects.filter(bool), indents, st.sampled_from(["", " // note\n", " /* , */ "]), st.data())
def test_any_member_comes_out_and_comments_beside_it_stay(data, indent, comment, draw):
    members = [f"{json.dumps(k)}: {json.dumps(v, indent=indent)}" for k, v in data.items()]
    separator = draw.draw(st.sampled_from([f",{comment}", f"{comment},", f",{comment}\n  "]))
    text = f"{{{comment}{separator.join(members)}{comment}}}"
    key = draw.draw(st.sampled_from(list(data)))
    rest = Json(text).without((key,))
    assert rest.get() == {k: v for k, v in data.items() if k != key}
    assert not comment or rest.text.count(comment.strip()) == text.count(comment.strip())
    assert Json(text).with_member((), "new", 1).get() == data | {"new": 1}


def test_a_new_member_follows_the_files_own_style():
    text = '{\n\t"a": [\n\t\t1 // one\n\t]\n}\n'
    assert Json(text).with_member(("a",), None, {"b": 2}).text == (
        '{\n\t"a": [\n\t\t1, // one\n\t\t{\n\t\t\t"b": 2\n\t\t}\n\t]\n}\n'
    )


def test_a_last_comma_is_kept_where_it_is_allowed():
    text = '{\n  "a": 1,\n}'
    added = Json(text, allows_trailing_comma=True).with_member((), "b", 2)
    assert added.text == '{\n  "a": 1,\n  "b": 2,\n}'
    assert added.without(("b",)).text == text


@pytest.mark.parametrize(
    "text", ["{", '{"a": 1,}', "{a: 1}", '{"a" 1}', "{} {}", "[1 2]", "{} /*", "[" * 100_000]
)
def test_what_is_not_json_is_refused(text):
    with pytest.raises(json.JSONDecodeError):
        Json(text).get()
