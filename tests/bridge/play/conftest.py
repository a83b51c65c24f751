import json

import pytest

from tests.bridge.terminal_user import voidhelm


@pytest.fixture
def checked(tmp_path):
    """The voyage's exported log, once it has passed `verify` with the fingerprint on its last card."""

    def check(gm):
        exported = voidhelm("log", gm.voyage, "--json", "--data-dir", gm.server.folder).json
        (tmp_path / "log.json").write_text(json.dumps(exported))
        ran = voidhelm("verify", tmp_path / "log.json", "--fingerprint", ending(gm)["fingerprint"])
        assert ran.err == ""
        return exported

    return check


def ending(gm):
    cards = (card for card in gm.foundry.cards.values() if card["voyage"] == gm.voyage)
    return [line["event"] for card in cards for line in card["lines"] if line["event"]["kind"] == "ending"][
        -1
    ]
