import json
from hashlib import sha256

import pytest

from tests.bridge.tabs import BREAKERS_SEED, ROUTE
from tests.bridge.terminal_user import EXAMPLES, voidhelm

SEAL = sha256(BREAKERS_SEED.encode()).hexdigest()


@pytest.fixture
def log(server):
    return lambda *arguments: voidhelm("log", *arguments, "--data-dir", server.folder)


@pytest.fixture
def verify(tmp_path):
    def run(exported, *options):
        (tmp_path / "log.json").write_text(json.dumps(exported))
        return voidhelm("verify", tmp_path / "log.json", *options)

    return run


@pytest.fixture
def finished(gm, log):
    gm.depart()
    gm.finish()
    return log("last", "--json").json


def throws(exported):
    return [(entry, event) for entry, event in enumerate(exported["log"], 1) if event.get("dice")]


def test_voyages_are_listed_and_found_by_the_start_of_their_id(gm, log):
    assert log().out == "No voyages yet.\n"
    assert log("last").status == 2
    gm.depart()
    assert all(part in log().out for part in (gm.voyage, "koronus", "under way"))
    assert log(gm.voyage[:4].upper()) == log("Last")
    assert log("last").out.startswith("# Log of the Patient Ledger\n")
    assert "No voyages match “zz”" in log("zz").err


def test_a_folder_with_no_database_is_named_and_not_made(tmp_path):
    for command in (["log"], ["unpair"], ["backup", tmp_path / "copy"]):
        assert "There is no Voidhelm database" in voidhelm(*command, "--data-dir", tmp_path / "typo").err
    assert list(tmp_path.iterdir()) == []


def test_a_log_under_way_gives_away_neither_the_seed_nor_the_coming_encounter(gm, log, verify):
    gm.depart()
    for shown in (log("last").out, log("last", "--json").out):
        assert BREAKERS_SEED not in shown and "Aetheric Breakers" not in shown
    assert "seed is still secret" in verify(log("last", "--json").json).err


def test_markdown_strikes_what_was_undone(gm, log):
    gm.depart()
    gm.answer()
    gm.order("undo", line=gm.foundry.lines("change")[0]["number"])
    assert "~~ (undone)" in log("last").out


def test_markdown_leaves_out_what_only_the_gm_saw(gm, log):
    gm.form("settings", {"ruleset": "black-crusade"})
    gm.depart({"route.base_days": "20"})
    secrets = [event["text"]["en"] for event in log("last", "--json").json["log"] if event["secret"]]
    shown = log("last").out
    assert secrets and not any(secret in shown for secret in secrets)


def test_an_honest_log_passes(finished, verify):
    ran = verify(finished, "--seal", f" {SEAL.upper()}")
    count = sum(len(event["dice"]) for _, event in throws(finished))
    assert (ran.status, ran.out) == (0, f"All {count} dice agree with the seed.\nSeal: {SEAL}\n")


@pytest.mark.parametrize("example", ["reckless", "rogue-trader-core", "black-crusade", "star-wars"])
def test_a_log_from_play_passes(verify, example):
    assert (
        verify(voidhelm("play", EXAMPLES / f"{example}.toml", "--auto", "--json", "--seed", 5).json).status
        == 0
    )


def test_the_first_die_that_differs_is_named(finished, verify):
    (entry, event), (_, later) = throws(finished)[2:4]
    die, true = event["dice"][0], event["dice"][0]["value"]
    die["value"] = later["dice"][0]["value"] = 0
    ran = verify(finished)
    assert (ran.status, ran.out) == (1, "")
    assert ran.err.startswith(f"Entry {entry} (")
    assert f"die {die['draw']}, a d{die['faces']}, shows 0; the seed gives {true}." in ran.err


@pytest.mark.parametrize(("place", "message"), [(1, "die {} should come next"), (-1, "Die {} was thrown")])
def test_a_missing_die_is_named(finished, verify, place, message):
    entry, event = throws(finished)[place]
    del finished["log"][entry - 1]
    assert message.format(event["dice"][0]["draw"]) in verify(finished).err


def test_a_wrong_seal_or_seed_is_refused(finished, verify):
    for seal in ("0" * 64, ""):
        assert f"sealed with {SEAL}, which is not the seal given" in verify(finished, "--seal", seal).err
    finished["log"][-1]["seed"] = "a luckier one"
    assert "is not the one that was sealed" in verify(finished).err


def test_overrides_and_typed_dice_are_shown(gm, log, verify):
    gm.depart(ROUTE | {"pace": "rolls"})
    while gm.prompt["kind"] != "roll":
        gm.answer()
    gm.answer(dice=[7])
    gm.form("modifier", {"label": "[bold]Favour", "value": "10"}, voyage=gm.voyage)
    gm.order("act", action="abandon")
    shown = verify(log("last", "--json").json).out.splitlines()
    assert "Dice typed in by the GM, which cannot be checked: 1" in shown
    assert any(line.startswith("Override at entry") and "[bold]Favour" in line for line in shown)


@pytest.mark.parametrize(
    ("exported", "message"),
    [([], "should hold one object"), ({}, "log: is missing"), ({"format": 2, "log": []}, "newer Voidhelm")],
)
def test_a_file_that_is_not_a_log_exits_2(verify, exported, message):
    ran = verify(exported)
    assert (ran.status, "log.json: " in ran.err, message in ran.err) == (2, True, True)
