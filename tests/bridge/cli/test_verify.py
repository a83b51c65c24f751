"""What `verify` finds beyond the dice. A log whose fingerprint is taken off must speak for itself."""

import json
from pathlib import Path

import pytest

from tests.bridge.terminal_user import EXAMPLES, voidhelm
from tests.rules.engine.at_table import waiting
from tests.rules.scripted import example
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.prompts import Answer


@pytest.fixture
def verify(tmp_path):
    def run(exported, *options, encoding="utf-8"):
        (tmp_path / "log.json").write_text(json.dumps(exported), encoding)
        return voidhelm("verify", tmp_path / "log.json", *options)

    return run


@pytest.fixture(scope="module")
def played():
    logs = {
        name: voidhelm("play", EXAMPLES / f"{name}.toml", "--auto", "--json", "--seed", 5).out
        for name in ("reckless", "star-wars")
    }
    return lambda name="reckless": json.loads(logs[name])


def unsigned(exported):
    del exported["log"][-1]["fingerprint"]
    return exported


def first(exported, kind):
    return next(entry for entry in exported["log"] if entry["kind"] == kind)


@pytest.mark.parametrize(
    ("name", "kind", "changes", "message"),
    [
        ("reckless", "test", {"formula": "d100", "total": 101}, "its dice make"),
        ("reckless", "test", {"formula": "percentile", "total": 101}, "rules throw 1d100"),
        ("reckless", "test", {"modifiers": [{"label": {"en": "Luck"}, "value": 7}]}, "its modifiers make"),
        ("reckless", "test", {"degrees": 30}, "wrong result"),
        ("reckless", "test", {"text": {"en": "Rolled 1"}}, "sentence that differs"),
        ("reckless", "test", {"struck": True}, "no rewind"),
        ("reckless", "change", {"undone": True}, "no undo"),
        ("reckless", "change", {"after": 999}, "says that its after is"),
        ("reckless", "ending", {"ending": "arrived"}, "another ending"),
        ("reckless", "ending", {"facts": []}, "as the log’s changes leave it"),
        ("star-wars", "test", {"total": 99}, "its dice make"),
        ("star-wars", "test", {"formula": "9D"}, "dice of its formula"),
    ],
)
def test_an_altered_entry_is_named(played, verify, name, kind, changes, message):
    exported = unsigned(played(name))
    first(exported, kind).update(changes)
    ran = verify(exported)
    assert (ran.status, message in ran.err) == (1, True), ran.err


@pytest.mark.parametrize("name", ["reckless", "star-wars"])
def test_a_result_turned_round_is_named(played, verify, name):
    exported = unsigned(played(name))
    first(exported, "test")["passed"] ^= True
    assert "wrong result" in verify(exported).err


@pytest.mark.parametrize("figure", ["hull_lost", "ship_days", "checks", "storm"])
def test_figures_must_follow_from_the_log(played, verify, figure):
    exported = unsigned(played())
    exported["figures"][figure] = 777
    assert f"file gives {figure} as 777" in verify(exported).err
    exported["log"][-1]["figures"][figure] = 777
    assert f"gives {figure} as 777; the log makes it" in verify(exported).err


def test_a_log_cut_short_at_a_failed_roll_is_refused(played, verify):
    exported = played()
    *log, ending = exported["log"]
    cut = next(place for place, entry in enumerate(log) if entry.get("passed") is False)
    ending["draws"] = log[cut]["dice"][0]["draw"]
    exported["log"] = [*log[:cut], ending]
    assert verify(exported).status == verify(unsigned(exported)).status == 1


def test_a_missing_change_and_an_entry_after_the_ending_are_named(played, verify):
    exported = unsigned(played())
    exported["log"].remove(first(exported, "change"))
    assert verify(exported).status == 1
    exported = unsigned(played())
    exported["log"].append(first(exported, "note"))
    assert "comes after the ending" in verify(exported).err


def test_a_seeded_die_cannot_pass_for_a_typed_one(played, verify):
    exported = unsigned(played())
    next(entry for entry in reversed(exported["log"]) if entry.get("dice"))["dice"][-1]["draw"] = None
    exported["log"][-1]["draws"] -= 1
    assert "no override says so" in verify(exported).err


def test_the_fingerprint_covers_every_word(played, verify):
    exported = played()
    fingerprint = exported["log"][-1]["fingerprint"]
    assert fingerprint in verify(exported, "--fingerprint", f" {fingerprint.upper()}").out
    assert "not the one given" in verify(exported, "--fingerprint", "0" * 32).err
    first(exported, "note")["text"]["en"] = "All was well."
    assert "fingerprint of another log" in verify(exported).err
    assert "no fingerprint" in verify(unsigned(exported), "--fingerprint", fingerprint).err


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_file_from_powershell_is_read(played, verify, encoding):
    assert verify(played(), encoding=encoding).status == 0


def test_a_tidied_file_keeps_its_fingerprint(played, verify):
    tidied = json.loads(json.dumps(played(), sort_keys=True), parse_int=float)
    assert verify(tidied).err == ""


def test_a_log_from_0_1_0_still_passes():
    assert voidhelm("verify", Path(__file__).parents[2] / "data/log-0.1.0.json").status == 0


@pytest.mark.parametrize("name", ["reckless", "rogue-trader-core", "black-crusade", "star-wars"])
def test_honest_play_that_spends_every_point_passes(name):
    voyage = example(name)
    points = {"character_points": 9, "force_points": 1} if name == "star-wars" else {"fate": 9}
    voyage["officers"] = [officer | points for officer in voyage["officers"]]
    voyage["route"] |= {"difficulty": 20} if name == "star-wars" else {}
    for seed in range(12):
        game = waiting(voyage, seed=str(seed))
        while prompt := game.save.prompt:
            spends = prompt.key in ("fate_pass", "fate_failure", "character_point", "wild_die", "reroll")
            game.answer(Answer(option=prompt.options[-1].key if spends else prompt.standing), "Tester")
        assert audit(game.events, (), game.ruleset).drawn == game.save.draws
