"""Habits of particular game systems, and of the modules that people run beside them."""

import pytest

from tests.bridge.sheets.shapes import OPEND6, WARHAMMER
from tests.bridge.sheets.worlds import ListedFoundry
from tests.bridge.tabs import GM, ROUTE
from voidhelm_bridge.config.rulesets import rulesets
from voidhelm_bridge.protocol.inbound import Actor
from voidhelm_bridge.sheets import known
from voidhelm_bridge.sheets.export import ship_in
from voidhelm_bridge.sheets.reading import read_character, read_ship
from voidhelm_rules.dotted import put


def test_threetoes_gives_the_characteristics_that_the_trials_of_the_soul_rest_on():
    officer = Actor(**list(ListedFoundry.storing(WARHAMMER["TT"]).actors.values())[1])
    officer.source["characteristics"] |= {"s": {"value": 31}, "t": {"value": 42}, "fel": {"value": 23}}
    skills = next(profile.skills for profile in known.characters() if profile.key == "TT")(officer)
    assert [skills.get(each) for each in ("strength", "toughness", "fellowship")] == [31, 42, 23]


@pytest.mark.parametrize("key", ["SH", "TT", "OD2"])
def test_translated_skills_are_known_by_their_original_names(key):
    officer = Actor(**list(ListedFoundry.storing((WARHAMMER | OPEND6)[key]).actors.values())[1])
    skills = next(profile.skills for profile in known.characters() if profile.key == key)
    english = skills(officer)
    for item in officer.items:
        item.name, item.original_name = "Compétence", item.name
    assert skills(officer) == english != skills(officer.model_copy(update={"items": []}))


@pytest.mark.parametrize("key", WARHAMMER)
def test_insanity_lies_beside_corruption_for_the_core_rulebooks_events(key):
    navigator = ListedFoundry.storing(WARHAMMER[key]).actors["Actor.Navigator"]
    path = WARHAMMER[key].paths["corruption"].replace("corruption", "insanity")
    put(navigator["source"], path, 4)
    profile = next(each for each in known.characters() if each.key == key.removesuffix("-new"))
    reading = read_character(Actor(**navigator), profile, rulesets()["rogue-trader-core"])
    assert "rogue-trader-core" in profile.rulesets
    assert (reading.cells["insanity"].path, reading.values[path]) == (path, 4)


def test_an_export_has_the_original_names_too():
    flags = {"babele": {"originalName": "Warp Sextant"}}
    part = {"name": "Sextante", "type": "shipComponent", "flags": flags}
    reading = read_ship(*ship_in(WARHAMMER["SH"].ship | {"items": [part]}), rulesets()["rogue-trader"])
    assert reading.found["components"] == ["Sextante (Warp Sextant)"]


def test_corruption_is_written_without_setting_off_the_sh_systems_mutations(server):
    gm = server.paired_tab(ListedFoundry.storing(WARHAMMER["SH"], party=["Actor.Navigator"]))
    gm.foundry.edit("corruption.points", 0, "Actor.Navigator")
    gm.depart(ROUTE | {"pace": "rolls"}, GM, "Actor.Patient Ledger")
    for track in ("hull", "corruption@0"):
        gm.form("loss", {"track": track, "amount": "3"}, voyage=gm.voyage)
    tasks = [frame["task"] for frame in gm.frames if frame["type"] == "chore"]
    options = [task["options"] for task in tasks if task["do"] == "write"]
    assert options == [{}, {"roguetraderSkipCorruptionAutomation": True}]
