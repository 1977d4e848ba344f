import os

import pytest

from hub.errors import NotFoundError
from hub.text.model_files import model_files


def test_with_no_network_it_tries_once_briefly_and_remembers_for_a_day(monkeypatch, tmp_path):
    library = pytest.importorskip("huggingface_hub", reason="the extra `semantic` is not installed")
    timeouts = []

    def unreachable(url, timeout):
        timeouts.append(timeout)
        raise ConnectionError

    monkeypatch.setattr(library, "get_hf_file_metadata", unreachable)
    monkeypatch.setattr(library, "hf_hub_download", lambda *_: pytest.fail("it would retry"))
    monkeypatch.setattr(library, "cached_assets_path", lambda *_, **__: tmp_path)
    with pytest.raises(ConnectionError):
        model_files("some/model")
    with pytest.raises(NotFoundError, match=r"delete .*failed"):
        model_files("some/model")
    assert timeouts == [3]
    os.utime(tmp_path / "failed", (0, 0))
    with pytest.raises(ConnectionError):
        model_files("some/model")
