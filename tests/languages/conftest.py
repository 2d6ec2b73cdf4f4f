import sys

import pytest

from brelan import _catalogues
from tests.support.spanish import lay_language, lay_spanish, po


def forget_languages():
    _catalogues.packs.cache_clear()
    _catalogues._read.cache_clear()


@pytest.fixture
def site(tmp_path, monkeypatch, caplog):
    """A folder on this process's path, whose languages are looked for afresh."""
    caplog.set_level("WARNING", "brelan")
    (tmp_path / "site").mkdir()
    monkeypatch.setattr(sys, "path", [str(tmp_path / "site"), *sys.path])
    forget_languages()
    yield tmp_path / "site"
    forget_languages()


@pytest.fixture
def install(site):
    return lambda translations: lay_language(site, {"core": po(translations)})


@pytest.fixture
def spanish(site):
    return lay_spanish(site)
