import pytest


@pytest.fixture(autouse=True)
def own_cache_and_no_key(tmp_path, monkeypatch):
    monkeypatch.setattr("longgen.models.reply_cache.cache_dir", lambda *parts: tmp_path.joinpath("cache", *parts))
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setattr("openai._base_client.INITIAL_RETRY_DELAY", 0.02)
