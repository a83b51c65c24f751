"""Windows that are left open while the world changes."""

import pytest

from tests.bridge.sheets.worlds import ListedFoundry, fields, launch, notes, values
from tests.bridge.tabs import GM, NAVIGATOR, PILOT, PLAYER, ROUTE, SHIP


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry(party=[NAVIGATOR]))


class Window:
    """It keeps its edits, and sends the basis of the form that it last showed."""

    def __init__(self, gm, form, subject="", sender=GM):
        self.gm, self.sender = gm, sender
        self.order = {"do": "form", "form": form, "subject": subject, "edits": {}}
        self.send()

    def send(self, edits=None, submit=False):
        self.order["edits"] |= edits or {}
        reply = self.gm.ask(self.order | {"submit": submit}, self.sender)
        if reply["form"]:
            self.order["basis"] = reply["form"]["basis"]
        return reply

    def is_turned_back(self, edits=None):
        form = self.send(edits, submit=True)["form"]
        return bool(form) and form["problems"][0]["key"].endswith("form.changed")


def test_a_dialog_does_not_sail_on_a_hull_that_it_has_not_shown(gm):
    window = Window(gm, "voyage", SHIP)
    gm.foundry.edit("hull.integrity.value", 3)
    assert window.is_turned_back(ROUTE) and not gm.voyage
    assert values(window.send(), "ship.hull") == ("3",)
    assert window.send(submit=True)["view"]


def test_neither_an_unread_field_nor_a_fresh_pick_holds_a_dialog_up(gm):
    gm.foundry.edit("crew.namedCrew.masterHelmsman.actor", None)
    window = Window(gm, "voyage", SHIP)
    gm.foundry.edit("notes", "Repainted")
    assert window.send(ROUTE | {"officers.1.sheet": PILOT}, submit=True)["view"]


@pytest.mark.parametrize("form", ["voyage", "settings", "mapping"])
def test_a_change_of_ruleset_turns_any_window_back(gm, form):
    window = Window(gm, form, SHIP)
    gm.form("settings", {"ruleset": "black-crusade"})
    assert window.is_turned_back()


def test_an_edit_stays_with_its_officer_when_the_row_above_goes(gm):
    gm.foundry.party = []
    window = Window(gm, "voyage", SHIP)
    window.send({"officers.0.skills.charm": "11", "officers.1.skills.charm": "22"})
    gm.foundry.edit("crew.namedCrew.masterWarp.actor", None)
    for _ in range(2):
        shown = window.send()
        assert values(shown, "officers.1.name", "officers.1.skills.charm") == ("Void-master", "22")
        assert "officers.0.name" not in fields(shown) and "no longer counts" in notes(shown)


def test_a_newcomer_on_the_sheet_does_not_take_the_row_being_typed_in(gm):
    gm.foundry.edit("crew.namedCrew.masterHelmsman.actor", None)
    window = Window(gm, "voyage", SHIP)
    window.send(ROUTE | {"officers.1.name": "Armsman", "ship.components.1": ""})
    gm.foundry.edit("crew.namedCrew.masterHelmsman.actor", "pilot")
    gm.foundry.actors[SHIP]["items"].insert(0, {"name": "Auger Array", "type": "shipComponent"})
    assert window.is_turned_back()
    window.send(submit=True)
    plan = gm.server.stored(gm.voyage).plan
    assert [officer.name for officer in plan.officers] == ["Navigator", "Armsman", "Void-master"]
    assert plan.ship.components == ("Warpsbane Hull", "Auger Array")


def test_a_tick_stays_with_its_user_when_the_list_of_users_changes(gm):
    window = Window(gm, "ship", ship := launch(gm))
    window.send({"owners.0": False})
    gm.foundry.users.insert(0, "latecomer")
    assert window.is_turned_back() and not window.send(submit=True)["form"]
    assert values(gm.form("ship", submit=False, subject=ship), "owners.0", "owners.1", "owners.2") == (
        False,
        False,
        True,
    )


def test_a_sheet_left_open_does_not_undo_a_loss(gm):
    gm.depart(ROUTE | {"pace": "rolls"}, subject=(ship := launch(gm)))
    window = Window(gm, "ship", ship)
    gm.form("loss", {"track": "hull", "amount": "6"}, voyage=gm.voyage)
    assert window.is_turned_back({"ship.armour": "12"}) and not window.send(submit=True)["form"]
    assert values(window.send(), "ship.hull", "ship.armour") == ("24", "12")


def test_a_loss_to_a_track_that_has_been_typed_over_is_pointed_out(gm):
    gm.depart(ROUTE | {"pace": "rolls"}, subject=(ship := launch(gm)))
    window = Window(gm, "ship", ship)
    assert "typed over" not in notes(window.send({"ship.hull": "28"}))
    gm.form("loss", {"track": "hull", "amount": "6"}, voyage=gm.voyage)
    for _ in range(2):
        assert "Hull: it has gone from 30 to 24" in notes(window.send())


def test_deleting_a_ship_is_the_gms_own_button_and_no_tick(gm):
    ship = launch(gm)
    shown = Window(gm, "ship", ship).send()
    assert "scrap" not in fields(shown) and "Unkept Oath" in shown["form"]["danger"]["question"]["en"]
    assert not Window(gm, "ship", ship, PLAYER).send()["form"]["danger"]
    assert not Window(gm, "ship").send()["form"]["danger"]
