import pytest

from tests.bridge.charting import Cartographer
from tests.bridge.tabs import Server


@pytest.fixture
def server(tmp_path):
    started = Server(tmp_path / "data")
    yield started
    started.store.close()


@pytest.fixture
def gm(server):
    return server.paired_tab()


@pytest.fixture
def charting(server):
    return Cartographer(server)
