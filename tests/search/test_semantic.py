"""The semantic tier, with a stand-in model that knows three topics."""

import pytest

from hub.search.rank import search
from hub.store.access import reading
from hub.store.location import locate
from hub.store.lock import locked
from tests.files import by_hand, replace_in

np = pytest.importorskip("numpy")

TOPICS = (("car", "automobile"), ("invoice", "receipt"), ("dog", "puppy"))


class Model:
    identity = "topics"

    def __init__(self):
        self.read = []

    def embed(self, texts):
        self.read += texts
        about = [[any(word in text.lower() for word in t) for t in TOPICS] for text in texts]
        # Spread over many dimensions, as a real model's vectors are.
        return np.repeat(np.array(about, np.float32).reshape(-1, 3), 16, axis=1) / 4


@pytest.fixture
def model(monkeypatch):
    model = Model()
    monkeypatch.setattr("hub.text.embeddings.load_embedder", lambda cache: model)
    return model


def test_search_finds_other_words_for_the_same_thing(model, docs, hub):
    by_hand(docs, "wiki/notes/one.md", "note", "current", "The car is red.")
    two = by_hand(docs, "wiki/notes/two.md", "note", "current", "The dog is old.")
    assert [hit.name for hit in hub.search("automobile")] == ["one"]
    assert hub.search("automobile", type="bug") == []
    model.read.clear()
    replace_in(two, "dog", "invoice")
    assert [hit.name for hit in hub.search("receipt")] == ["two"]
    assert model.read == ["receipt", "Two\nThe invoice is old."]


def test_a_caller_can_keep_the_model_unloaded(model, docs):
    by_hand(docs, "wiki/notes/one.md", "note", "current", "The car is red.")
    assert reading(locate(docs), lambda hub: search(hub, "automobile", semantic=False)) == []
    assert model.read == []


def test_repeats_and_answers_by_meaning(model, do):
    do("bug", text="The invoice is blank.", name="blank")
    do("bug", text="The dog barks.")
    assert [match.name for match in do("bug", text="Empty receipt.").similar] == ["blank"]
    assert do("ask", text="Any puppy?").details["known"]


def test_the_model_reorders_the_documents_that_match_by_words(model, project, hub):
    (project / "a.md").write_text("Wash the dog. Wash it well.")
    (project / "b.md").write_text("Wash the car when it is dirty, which is often.")
    assert [found["file"] for found in hub.documents("wash automobile")] == ["b.md", "a.md"]


def test_a_paste_loads_the_model_before_it_takes_the_write_lock(monkeypatch, docs, do):
    was_free = []

    def load(cache):
        if not was_free:
            with locked(locate(docs), 0):
                was_free.append(True)

    monkeypatch.setattr("hub.text.embeddings.load_embedder", load)
    do("feature", title="Export")
    assert not was_free
    do("bug", text="The export hangs.")
    assert was_free
