import sys

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """What a test writes and imports is gone before the next one starts."""
    monkeypatch.chdir(tmp_path)
    before = set(sys.modules)
    yield
    for name in set(sys.modules) - before:
        if name.startswith("brelan_") and not name.startswith(
            ("brelan_mao", "brelan_tarot", "brelan_clients")
        ):
            del sys.modules[name]
