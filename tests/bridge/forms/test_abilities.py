"""Abilities on their way from a character's items, through the Navigate dialog, to a card."""

import pytest

from tests.bridge.play.test_reversal import rewind_to
from tests.bridge.sailing import TO_LANTERN, ChartedTab
from tests.bridge.sheets.worlds import ListedFoundry, fields, notes, values
from tests.bridge.tabs import GM, NAVIGATOR, PLAYER, ROUTE, SHIP, refusal
from tests.bridge.terminal_user import voidhelm

ITEMS = [
    {"name": "Talented (X)", "type": "talent", "source": {"specialization": "Navigation (Warp)"}},
    {"name": "Navis Prima", "type": "gear", "source": {"craftsmanship": "best"}},
    {"name": "Guide du Warp", "original_name": "Warp Guide/Navigator Primaris", "type": "shipRole"},
    {"name": "Foreshadow", "type": "psychicPower", "source": {"craftsmanship": 7}},
    {"name": "", "type": "gear"},
]
OWN = {"officers.0.abilities.0.name": "<b>Third eye", "officers.0.abilities.0.bonus": "+ 3"}


def table(server, new=True):
    foundry = ListedFoundry()
    foundry.new, foundry.actors[NAVIGATOR]["items"] = new, list(ITEMS)
    return server.paired_tab(foundry)


def dialog(gm, edits=None):
    return gm.form("voyage", ROUTE | (edits or {}), submit=False, subject=SHIP)


def found(gm):
    shown = fields(dialog(gm))
    return {path.rpartition(".")[2]: each["value"] for path, each in shown.items() if ".on_sheet." in path}


def sail(gm, edits=None, sender=GM):
    """The modifiers on the card of the voyage's first steering check."""
    gm.foundry.cards.clear()
    assert not gm.depart(ROUTE | (edits or {}), sender)["form"]
    gm.finish()
    tests = (line["event"] for line in gm.foundry.lines("test"))
    steering = next(test for test in tests if test["label"]["en"] == "Steering")
    return {term["label"]["en"]: term["value"] for term in steering["modifiers"]}


def test_abilities_among_a_characters_items_are_offered_and_named_on_the_card(server):
    gm = table(server)
    assert found(gm) == {"nomadic": True, "warp_guide": True, "navis_prima_best": True}
    assert sail(gm).items() >= {"Nomadic House": 10, "Warp Guide": 5, "Navis Prima (best)": 20}.items()


def test_an_older_world_does_not_read_them(server):
    assert found(table(server, new=False)) == {}


def test_one_that_is_switched_off_stays_off_and_one_that_leaves_the_sheet_is_gone(server):
    gm = table(server)
    assert "Nomadic House" not in sail(gm, {"officers.0.on_sheet.nomadic": False})
    del gm.foundry.actors[NAVIGATOR]["items"][1]
    assert found(gm) == {"nomadic": False, "warp_guide": True}


@pytest.mark.parametrize("sender", [GM, PLAYER], ids=["gm", "player"])
def test_an_ability_of_ones_own_is_remembered_until_the_gm_clears_it(server, sender):
    gm = table(server)
    sail(gm)
    assert sail(gm, OWN | {"officers.0.abilities.0.tests.0": "steering"}, sender)["<b>Third eye"] == 3
    assert values(dialog(gm), *OWN) == ("<b>Third eye", "3")
    assert "<b>Third eye" not in sail(gm, {"officers.0.abilities.0.name": ""})
    assert values(dialog(gm), "officers.0.abilities.0.name") == ("",)


def test_a_known_name_needs_no_more_and_an_unknown_one_asks_what_it_does(server):
    gm, name = table(server), "officers.1.abilities.0.name"
    known = fields(dialog(gm, {name: "exceptional leader"}))
    assert known[name]["note"]["en"] == "+10 to any test by someone else, once a round"
    assert "officers.1.abilities.0.bonus" not in known
    unknown = dialog(gm, {name: "Grit"})
    assert values(unknown, "officers.1.abilities.0.helps") == ("self",)
    assert "“Grit” has no bonus or re-roll" in notes(unknown)


def test_the_ships_sheet_names_the_astropath(server):
    gm = table(server)
    gm.foundry.edit(
        "crew.namedCrew", {"masterWarp": {"actor": "navigator"}, "masterTelepathica": {"actor": "pilot"}}
    )
    assert values(dialog(gm), "officers.1.role") == ("astropath",)


def test_clearing_one_ability_leaves_the_next_for_the_whole_journey(server):
    gm, row = ChartedTab(server), "officers.0.abilities"
    gm.sail_a_leg({"chart.to": "wick", f"{row}.0.name": "Warp Guide", f"{row}.1.name": "Nomadic House"}, GM)
    gm.sail_a_leg(TO_LANTERN | {f"{row}.0.name": "", "chart.stops": "rest"}, GM)
    assert not refusal(gm.steer())
    assert (gm.journey["leg"], [each.ability.name for each in gm.plan.helps]) == (1, ["Nomadic House"])


def test_rewind_gives_back_abilities_and_duties_and_the_log_still_verifies(server, tmp_path):
    gm, row = table(server), "officers.0.abilities.0"
    luck = {f"{row}.name": "Luck", f"{row}.reroll": True, f"{row}.once_a": "voyage"}
    far = {"route.destination": "foundling_worlds", "route.distance": "across", "route.crossed": "1"}
    crew = {"ship.morale": "80", "officers.0.skills.command": "100", "officers.0.on_sheet.nomadic": False}
    gm.depart(ROUTE | luck | far | crew, GM)
    gm.finish()
    (restored,) = (
        line for line in gm.foundry.lines("change") if "officer’s work" in line["event"]["text"]["en"]
    )
    assert not refusal(gm.order("undo", line=restored["number"]))
    assert server.stored(gm.voyage).save.at.state["abilities_used"]

    assert not refusal(rewind_to(gm, "Reading the auguries"))
    state = server.stored(gm.voyage).save.at.state
    assert (state["abilities_used"], state["duties_called"], state["duties_done"]) == ({}, False, [])
    gm.finish()
    (tmp_path / "log.json").write_text(voidhelm("log", gm.voyage, "--json", "--data-dir", server.folder).out)
    assert voidhelm("verify", tmp_path / "log.json").status == 0
