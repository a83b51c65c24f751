"""Sheets as people fill them in, on their way into the Navigate dialog."""

import pytest

from tests.bridge.sheets.shapes import OPEND6
from tests.bridge.sheets.worlds import ListedFoundry, fields, notes, problems, values
from tests.bridge.tabs import NAVIGATOR, PILOT, PLAYER, ROUTE, SHIP


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry())


def dialog(gm, edits=None, subject=SHIP, **options):
    return gm.form("voyage", ROUTE | (edits or {}), submit=False, subject=subject, **options)


def summary(reply, key):
    (section,) = (section for section in reply["form"]["sections"] if section["key"] == key)
    return [chip["en"] for chip in section["summary"]]


def sail(gm, edits=None):
    assert not gm.depart(ROUTE | (edits or {}))["form"]
    gm.finish()


@pytest.mark.parametrize(
    ("path", "value", "remark"),
    [
        ("engineering.armour", None, ""),
        ("engineering.armour", "thick", "engineering.armour should be a number, not “thick”"),
        ("engineering.shields", 99, "void_shields should be at most 20"),
        ("crew.skill", "", "gives no crew rating, so 30 stands in"),
        ("crew.morale.max", "", ""),
        ("crew.namedCrew.confessor.actor", "gone", "Missionary has no sheet any more"),
        ("crew.namedCrew.bosun.actor", "x" * 300, "has no sheet any more"),
    ],
)
def test_a_quirk_gets_a_remark_at_most_and_the_ship_sails(gm, path, value, remark):
    gm.foundry.edit(path, value)
    assert remark in notes(dialog(gm))
    assert not gm.depart()["form"]


def test_odd_items_and_an_officers_wild_numbers_hold_nobody_up(gm):
    gm.foundry.actors[SHIP]["items"] += [
        {"name": "Torpedo Tubes", "type": "shipWeapon", "source": {"strength": "-", "damage": "Special"}},
        {"name": " ", "type": "shipComponent"},
        {"name": "Very " * 60, "type": "shipComponent"},
    ]
    gm.foundry.edit("corruption.value", 5000, PILOT)
    gm.foundry.actors[PILOT]["prepared"]["characteristics"] = {"willpower": {"value": 999}}
    assert "Torpedo Tubes has no damage" in notes(dialog(gm))
    assert not gm.depart()["form"]
    assert gm.foundry.value("corruption.value", PILOT) == 5000


def test_a_track_above_its_maximum_sails_and_the_maximum_is_left_alone(gm):
    gm.foundry.edit("crew.morale.value", 103)
    sail(gm)
    assert gm.foundry.value("crew.morale") == {"value": 95, "max": 100}


def test_an_empty_hull_is_asked_for_and_written_to_the_sheet(gm):
    gm.foundry.edit("hull.integrity.value", None)
    assert list(problems(gm.depart())) == ["ship.hull"]
    sail(gm, {"ship.hull": "30"})
    assert gm.foundry.value("hull.integrity") == {"value": 22, "max": 35}


def test_a_crew_rating_that_the_sheet_lacks_is_remembered(gm):
    gm.foundry.edit("crew.skill", "")
    sail(gm, {"ship.crew_rating": "45"})
    assert values(dialog(gm), "ship.crew_rating") == ("45",)


def test_with_the_navigator_deleted_another_is_asked_for_and_can_be_typed_in(gm):
    del gm.foundry.actors[NAVIGATOR]
    refused = gm.depart()
    assert "Navigator has no sheet any more" in notes(refused)
    assert "must have the role" in refused["form"]["problems"][0]["en"]
    assert not gm.depart(ROUTE | {"officers.1.name": "Novator", "officers.1.role": "navigator"})["form"]


def test_a_summary_has_only_what_the_rules_could_ask_of_that_officer(gm):
    for uuid, gunnery in ((NAVIGATOR, 25), (PILOT, 45)):
        totals = {"perception": 30, "willpower": 50, "intelligence": 35, "ballisticSkill": gunnery}
        gm.foundry.actors[uuid]["prepared"]["characteristics"] = {
            key: {"value": n} for key, n in totals.items()
        }
    assert summary(dialog(gm), "officers.1") == ["Pilot", "Pilot 50", "Ballistic Skill 45"]
    assert summary(dialog(gm), "officers.0")[-2:] == ["Awareness 50", "Willpower 50"]

    promoted = dialog(gm, {"officers.1.role": "navigator"})
    assert values(promoted, "officers.0.role", "officers.1.role") == ("", "navigator")
    assert "Awareness 15" in summary(promoted, "officers.1")


def test_a_player_cannot_pick_a_character_of_someone_elses(gm):
    gm.foundry.edit("crew.namedCrew.masterHelmsman.actor", None)
    assert values(dialog(gm, {"officers.1.sheet": PILOT}), "officers.1.name") == ("Void-master",)
    assert values(dialog(gm, {"officers.1.sheet": PILOT}, sender=PLAYER), "officers.1.name") == ("",)


def test_an_embedded_pilot_navigates_and_is_not_remembered_twice(server):
    foundry = ListedFoundry.storing(OPEND6["OD2"])
    gm, ship = server.paired_tab(foundry), "Actor.Patient Ledger"
    for path, value in {"crewmembers": [], "embedded_pilot.value": True, "attributes.mec.base": 60}.items():
        foundry.edit(path, value, ship)
    assert not gm.form("voyage", {"route.base_hours": "4"}, subject=ship)["form"]
    gm.finish()
    again = dialog(gm, subject=ship)
    assert values(again, "officers.0.role", "officers.0.skills.astrogation") == ("navigator", "20D")
    assert "officers.2.name" not in fields(again)


def test_a_field_that_only_a_ruling_uses_is_shown_only_while_it_is_on(gm):
    assert "officers.0.skills.toughness" not in fields(dialog(gm))
    gm.form("settings", {"rulings.soul_trials": True})
    assert "officers.0.skills.toughness" in fields(dialog(gm))
