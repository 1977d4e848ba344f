import importlib.util

import pytest

from hub.pastes.route.matcher import Profile, index_profile
from hub.pastes.route.router import Router
from hub.store.vector_cache import VectorCache
from hub.text.embeddings import DEFAULT_MODEL, load_embedder


@pytest.fixture
def embedder(monkeypatch, tmp_path):
    hub = pytest.importorskip("huggingface_hub", reason="the extra `semantic` is not installed")
    if not isinstance(hub.try_to_load_from_cache(DEFAULT_MODEL, "tokenizer.json"), str):
        pytest.skip("the model has not been fetched: run any hub search with the extra installed")
    monkeypatch.delenv("HUB_MODEL", raising=False)
    return load_embedder(VectorCache(tmp_path))


def test_off_is_silent(monkeypatch, caplog):
    monkeypatch.setenv("HUB_MODEL", "off")
    assert (load_embedder(), caplog.text) == (None, "")


def test_a_folder_without_a_model_falls_back_and_says_so(monkeypatch, caplog, tmp_path):
    monkeypatch.setenv("HUB_MODEL", str(tmp_path))
    assert load_embedder() is None
    assert "Matching by words alone" in caplog.text


def test_a_model_without_the_extra_names_the_extra(monkeypatch, caplog):
    monkeypatch.setenv("HUB_MODEL", "some/model")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert load_embedder() is None
    assert "extra `semantic`" in caplog.text


def test_a_vector_is_made_once(embedder, monkeypatch):
    first = embedder.embed(["a cat", "a tax return"])
    monkeypatch.setattr(embedder._model, "vector", lambda text: pytest.fail("made again"))
    assert (embedder.embed(["a tax return", "a cat"]) == first[::-1]).all()


def test_a_damaged_cache_changes_no_vector(embedder, tmp_path):
    first = embedder.embed(["a cat"])
    (tmp_path / "vectors.sqlite").write_bytes(b"not a database" * 100)
    assert (embedder.embed(["a cat"]) == first).all()
    assert embedder.embed([]).shape == (0, first.shape[1])


def test_routing_by_meaning_needs_no_shared_word(embedder):
    profiles = [
        index_profile(Profile("billing", "Billing")),
        index_profile(Profile("dark-mode", "Dark mode")),
    ]
    text = "The screen is too bright at bedtime"
    assert Router(profiles).route(text).ranked == []
    router = Router(profiles, embedder)
    assert router.route(text).ranked[0][0] == "dark-mode"
    router.learn(index_profile(Profile("dark-mode", "Dark mode", examples=["Too bright in bed"])))
    assert router.route(text).sure == ["dark-mode"]
