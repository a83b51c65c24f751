import pytest

from tests.bridge.charting import Cartographer
from tests.bridge.tabs import Server
from tests.bridge.writing import Writer


@pytest.fixture
def server(tmp_path):
    started = Server(tmp_path / "data")
    yield started
    started.store.close()


@pytest.fixture
def gm(server):
    return server.paired_tab()


@pytest.fixture
def writer(server):
    return Writer(server)


@pytest.fixture
def charting(server):
    return Cartographer(server)
