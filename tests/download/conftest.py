import shutil

import pytest

from tests.bridge.conftest import gm, server  # noqa: F401
from tests.browser.conftest import browser, lay_table, playwright  # noqa: F401
from tests.download.wine import Computer


@pytest.fixture(scope="session")
def booted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wine")
    with Computer(folder) as started:
        yield started
    shutil.rmtree(folder)


@pytest.fixture
def computer(booted):
    """Neither Voidhelm nor Foundry has run on it."""
    for name in ("voidhelm", "FoundryVTT"):
        shutil.rmtree(booted.local / name, ignore_errors=True)
    return booted


@pytest.fixture(scope="session")
def download(booted):
    """Unzipped, in a folder whose name has the signs that trouble a batch file."""
    return booted.unzip("Würfel & Łodzie! (1)")
