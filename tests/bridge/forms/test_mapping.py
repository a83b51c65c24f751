import pytest

from tests.bridge.sheets.shapes import WORLDBUILDING
from tests.bridge.sheets.worlds import ListedFoundry, fields, notes, problems, values
from tests.bridge.tabs import GM, PLAYER, ROUTE, refusal

SHIP, NAVIGATOR = "Actor.Patient Ledger", "Actor.Navigator"
BOTH = {"ship.actor": SHIP, "ship.crew": "attributes.souls", "character.actor": NAVIGATOR}


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry.storing(WORLDBUILDING, party=[NAVIGATOR]))


def window(gm, edits=None):
    return gm.form("mapping", edits, submit=False)


def ship_types(gm):
    return [frame["ship_types"] for frame in gm.frames if frame["type"] == "standing"][-1]


def test_only_a_gm_maps_and_there_must_be_something_to_save(gm):
    assert refusal(gm.form("mapping", BOTH, PLAYER)) == "gm_only"
    assert "map at least one field" in gm.form("mapping")["form"]["problems"][0]["en"]


def test_fields_are_guessed_by_name_with_their_live_values_and_likeliest_paths(gm):
    shown = fields(window(gm, BOTH))
    assert (shown["ship.hull_max"]["value"], shown["ship.hull_max"]["note"]["en"]) == (
        "attributes.hull.max",
        "Now: 35",
    )
    assert shown["character.navigation_warp"]["value"] == "attributes.skills.navigation_warp.value"
    assert shown["ship.morale_max"]["suggestions"][0] == "attributes.morale.max"
    assert shown["ship.void_shields"]["value"] == ""


@pytest.mark.parametrize(
    ("field", "path", "problem"),
    [
        ("ship.hull", "attributes.keel", "has no such field"),
        ("ship.hull", "attributes", "a group of fields"),
        ("ship.hull", "attributes.hull.dtype", "should be a number, not “Resource”"),
        ("ship.hull", "derived", "needs a field that is stored"),
        ("ship.hull", "attributes.morale", "written to that field already"),
        ("ship.void_shields", "attributes.souls", "should be at most 20"),
        ("character.charm", "attributes.skills.pilot.label", "should be a whole number"),
    ],
)
def test_a_path_that_will_not_do_is_explained_and_not_saved(gm, field, path, problem):
    gm.foundry.actors[SHIP]["prepared"] = {"derived": 5}
    assert problem in problems(gm.form("mapping", BOTH | {field: path}))[field]
    assert ship_types(gm) == []


def test_wounds_that_count_down_need_a_maximum(gm):
    edits = BOTH | {"character.wounds": "health", "character.counts_down": True}
    assert list(problems(window(gm, edits))) == ["character.wounds_max"]


def test_a_map_is_saved_shown_again_and_forgotten(gm):
    gm.form("mapping", BOTH | {"ship.armour": ""})
    assert ship_types(gm) == ["character"]
    assert [berth["subject"] for berth in gm.ask({"do": "look"})["fleet"]] == [SHIP]
    assert values(window(gm), "ship.actor", "ship.crew", "ship.armour") == (
        SHIP,
        "attributes.souls.value",
        "",
    )

    gm.form("mapping", {"ship.forget": True})
    assert ship_types(gm) == []
    assert "does not know this kind of sheet" in notes(gm.form("voyage", submit=False, subject=SHIP))


def test_an_unmapped_maximum_does_not_hold_back_a_track_that_has_risen(gm):
    gm.form("mapping", BOTH)
    gm.depart(ROUTE, GM, SHIP)
    gm.order("act", action="abandon")
    gm.foundry.edit("attributes.souls.value", "110", SHIP)
    assert not gm.depart(ROUTE, GM, SHIP)["form"]


@pytest.mark.parametrize(("stored", "written"), [("Light", "heavy"), (1, 2)])
def test_star_wars_damage_is_mapped_to_a_word_or_a_number(gm, stored, written):
    gm.form("settings", {"ruleset": "star-wars-d6"})
    gm.foundry.edit("attributes", {"damage": {"value": stored}, "hyperdrive": {"value": "x2"}}, SHIP)
    gm.foundry.edit("attributes.astrogation.value", "1D+2", NAVIGATOR)
    assert not gm.form("mapping", {"ship.actor": SHIP, "character.actor": NAVIGATOR})["form"]
    assert not gm.depart({"route.base_hours": "16", "pace": "rolls"}, GM, SHIP)["form"]
    gm.form("loss", {"track": "damage", "amount": "1"}, voyage=gm.voyage)
    assert gm.foundry.value("attributes.damage.value", SHIP) == written


def lose(gm, track, amount):
    assert not gm.form("loss", {"track": track, "amount": str(amount)}, voyage=gm.voyage)["refusal"]


def test_any_track_can_count_the_other_way(gm):
    gm.foundry.edit("attributes.hull", {"value": 10, "max": 35}, SHIP)
    gm.foundry.edit("attributes.souls.value", "5", SHIP)
    gm.foundry.edit("power.value", 1, NAVIGATOR)
    gm.foundry.edit("attributes.purity", {"value": 90, "max": 100}, NAVIGATOR)
    edits = BOTH | {"ship.inverted.hull": True, "ship.inverted.crew": True, "character.fate": "power"}
    edits |= {"character.corruption": "attributes.purity"}
    edits |= {"character.inverted.corruption": True, "character.inverted.fate": True}
    maxima = {
        "ship.crew_max": "100",
        "character.corruption_max": "attributes.purity.max",
        "character.fate_max": "3",
    }
    assert set(problems(gm.form("mapping", edits))) == set(maxima)
    assert not gm.form("mapping", edits | maxima)["form"]
    assert values(window(gm), "ship.inverted.hull", *maxima) == (True, *maxima.values())

    assert values(gm.form("voyage", submit=False, subject=SHIP), "ship.hull", "ship.crew") == ("25", "95")
    gm.depart(ROUTE | {"pace": "rolls"}, GM, SHIP)
    for track, amount in {"hull": 4, "crew": 3, "corruption@0": 2, "fate@0": 1}.items():
        lose(gm, track, amount)
    assert [gm.foundry.value(f"attributes.{key}.value", SHIP) for key in ("hull", "souls")] == [14, "8"]
    assert [gm.foundry.value(f"{key}.value", NAVIGATOR) for key in ("attributes.purity", "power")] == [88, 2]


def test_a_counter_of_damage_follows_a_maximum_corrected_in_the_dialog(gm):
    gm.foundry.edit("attributes.hull", {"value": 10, "max": 35}, SHIP)
    gm.form("mapping", BOTH | {"ship.inverted.hull": True})
    gm.depart(ROUTE | {"pace": "rolls", "ship.hull_max": "40"}, GM, SHIP)
    assert gm.foundry.value("attributes.hull", SHIP) == {"value": 15, "max": 40}


@pytest.mark.parametrize("other", ["rogue-trader-core", "black-crusade", "star-wars-d6"])
def test_a_map_saved_under_another_ruleset_leaves_the_first_whole(gm, other):
    gm.form("mapping", BOTH)
    before = fields(window(gm))
    gm.form("settings", {"ruleset": other})
    gm.foundry.edit("attributes.hyperdrive.value", 2, SHIP)
    gm.foundry.edit("attributes.astrogation.value", "3D", NAVIGATOR)
    assert not gm.form("mapping")["form"]
    gm.form("settings", {"ruleset": "rogue-trader"})
    assert values(window(gm), *before) == tuple(field["value"] for field in before.values())


@pytest.mark.parametrize(("hull", "mark"), [("attributes.hull", "hull"), ("health", "souls")])
def test_tabs_are_told_a_field_that_ships_have_and_people_lack(gm, hull, mark):
    gm.foundry.edit("health.value", 35, SHIP)
    gm.form("mapping", BOTH | {"ship.hull": hull})
    standing = [frame for frame in gm.frames if frame["type"] == "standing"][-1]
    assert standing["ship_fields"] == {"character": [f"attributes.{mark}.value"]}
    assert [berth["subject"] for berth in gm.ask({"do": "look"})["fleet"]] == [SHIP]
