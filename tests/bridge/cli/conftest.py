import io
import sys

import pytest

from tests.bridge.cli.computer import foundry_at
from voidhelm_bridge import cli
from voidhelm_bridge.install import installation, portable
from voidhelm_bridge.server.sockets import Server


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The one place where portable Foundry is looked for, so that no test can find a real one."""
    monkeypatch.setattr(portable, "unzipping_places", lambda: [tmp_path / "home"])
    monkeypatch.setattr(portable, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(cli.module_offer, "user_downloads_path", lambda: tmp_path / "home/Downloads")
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def usual(home, monkeypatch):
    """Likewise for an ordinary Foundry."""
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    monkeypatch.setattr(installation, "usual_places", lambda: [home / "FoundryVTT"])
    return home / "FoundryVTT"


@pytest.fixture
def folder(usual):
    return foundry_at(usual) / "Data/modules/voidhelm"


@pytest.fixture
def run(usual, monkeypatch, capsys):
    """Gives the exit code, and all that was printed. With `typing`, someone is at a terminal."""

    def run(*arguments, typing=None):
        monkeypatch.setattr(sys, "argv", ["voidhelm", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typing))
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: typing is not None)
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return stopped.value.code or 0, "".join(capsys.readouterr())

    return run


@pytest.fixture
def start(run, tmp_path, monkeypatch):
    """Starts the server as far as its greeting."""

    async def greet_and_stop(server, host, port, tls, ready):
        ready(port)

    def start(typing=None, *command):
        code, said = run(*command, "--data-dir", tmp_path / "data", typing=typing)
        assert code == 0, said
        assert "Pairing code: " in said
        return said

    monkeypatch.setattr(Server, "run", greet_and_stop)
    return start
