import pytest


@pytest.fixture(autouse=True)
def _default_tier(monkeypatch):
    monkeypatch.setenv("HUB_MODEL", "off")
