import re
from hashlib import sha256

import pytest

from tests.bridge.tabs import Foundry, GmTab
from tests.bridge.terminal_user import voidhelm
from voidhelm_bridge.hub.pairing import GUESSES_A_MINUTE, LIFETIME_SECONDS


def verdict(server, foundry=None, **hello):
    """`welcome`, or else why not, which must be all that the tab hears."""
    tab = GmTab(server, foundry or Foundry(), **hello)
    if tab.frames[0]["type"] == "welcome":
        return "welcome"
    (denied,) = tab.frames
    assert tab.closed and denied.keys() == {"type", "reason"}
    return denied["reason"]


@pytest.fixture
def code(server):
    server.hub.code.offer()
    return server.codes[-1]


def test_a_code_has_no_letter_that_is_easily_misread(code):
    assert re.fullmatch(r"[2-9A-HJKMNP-Z]{3}-[2-9A-HJKMNP-Z]{3}", code)


def test_a_code_works_once_however_it_is_typed(server, code):
    assert verdict(server, code=f" {code.lower().replace('-', ' ')} ") == "welcome"
    assert verdict(server, code=code) == "wrong_code"
    assert verdict(server, code=server.codes[-1]) == "welcome"


def test_a_code_expires_and_a_new_one_is_announced(server, code):
    server.now += LIFETIME_SECONDS
    assert verdict(server, code=code) == "wrong_code"
    server.now += LIFETIME_SECONDS - 1
    assert verdict(server, code=server.codes[1]) == "welcome"


def test_a_code_of_no_letters_does_not_match_the_lack_of_one(server):
    assert verdict(server, code="-") == "wrong_code"


def test_after_five_wrong_guesses_even_the_right_code_waits_a_minute(server, code):
    guesses = [verdict(server, code="000-000") for _ in range(GUESSES_A_MINUTE + 1)]
    assert guesses == ["wrong_code"] * 5 + ["slow_down"]
    server.now += 59
    assert verdict(server, code=code) == "slow_down"
    server.now += 1
    assert verdict(server, code=code) == "welcome"


def test_guessing_neither_keeps_out_a_paired_browser_nor_floods_the_window(server, gm):
    for _ in range(50):
        verdict(server, code="000-000")
        verdict(server)
    assert verdict(server, token=gm.token) == "welcome"
    assert len(server.codes) == 2


def test_a_token_outlives_a_restart_and_only_its_hash_is_stored(server, gm):
    server.restart()
    assert verdict(server, token=gm.token) == "welcome"
    stored = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert gm.token.encode() not in stored
    assert (hashed := sha256(gm.token.encode()).hexdigest()).encode() in stored
    assert verdict(server, token=hashed) == "unpaired"


def test_a_token_is_good_for_one_world_and_one_origin(server, gm):
    gm.depart()
    assert verdict(server, Foundry("calixis"), token=gm.token) == "unpaired"
    for origin in ("http://localhost:30001", "https://localhost:30000", "null", ""):
        assert verdict(server, origin=origin, token=gm.token) == "unpaired"


def test_unpair_shuts_one_browser_out_and_the_next_takes_over_the_writing(server, gm):
    other = server.paired_tab(gm.foundry)
    listed = voidhelm("unpair", "--data-dir", server.folder).out
    assert listed.count("koronus") == 2
    assert gm.token not in listed

    assert voidhelm("unpair", 1, "--data-dir", server.folder).out == "Browsers unpaired: 1\n"
    server.hub.tick()
    assert (gm.closed, gm.frames[-1]) == (True, {"type": "denied", "reason": "unpaired"})
    assert verdict(server, token=gm.token) == "unpaired"
    assert (other.closed, other.frames[-1]["writer"]) == (False, True)

    assert voidhelm("unpair", 1, "--data-dir", server.folder).status == 2
    voidhelm("unpair", "--all", "--data-dir", server.folder)
    assert verdict(server, token=other.token) == "unpaired"
