import pytest

from tests.bridge.config.installed import Site


@pytest.fixture
def site(tmp_path_factory, monkeypatch):
    made = Site(tmp_path_factory.mktemp("site"))
    monkeypatch.syspath_prepend(made.folder)
    monkeypatch.chdir(made.folder)
    made.forget()
    yield made
    made.forget()
