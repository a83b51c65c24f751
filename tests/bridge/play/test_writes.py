import pytest

from tests.bridge.sheets.shapes import OPEND6
from tests.bridge.sheets.worlds import ListedFoundry
from tests.bridge.tabs import GM, NAVIGATOR, SHIP, GmTab, refusal

HULL = "hull.integrity.value"


def hull_line(gm):
    return next(line for line in gm.foundry.lines("change") if line["event"]["track"] == "hull")


def approve_without_writing(gm):
    gm.depart()
    gm.idle = True
    gm.answer()
    gm.idle = False
    (write,) = (chore for chore in gm.chores if chore["task"]["do"] == "write")
    gm.chores.remove(write)
    gm.work()
    return write


def ack(write, **outcome):
    return {"type": "ack", "id": write["id"], "revision": write["revision"]} | outcome


def test_one_click_is_one_write_of_all_three_tracks(gm):
    write = approve_without_writing(gm)
    moves = {field["path"]: (field["expect"], field["value"]) for field in write["task"]["fields"]}
    assert moves[HULL] == (35, 27)
    assert moves["crew.count.value"] == moves["crew.morale.value"] == (100, 92)


def test_a_hand_edit_before_the_click_stands(gm):
    gm.depart()
    gm.foundry.edit(HULL, 20)
    gm.answer()
    assert gm.foundry.tracks() == (12, 92, 92)
    assert [(line["event"]["after"], line["event"]["by_hand"]) for line in gm.foundry.lines("change")][
        :2
    ] == [
        (20, True),
        (12, False),
    ]


def test_a_hand_edit_while_the_write_is_on_its_way_stands_and_the_card_is_corrected(gm):
    write = approve_without_writing(gm)
    gm.foundry.edit(HULL, 5)
    gm.chores.append(write)
    gm.work()
    assert gm.foundry.tracks() == (0, 92, 92)
    assert hull_line(gm)["landed"] == {"before": 5, "after": 0}


def test_a_write_on_its_way_is_not_taken_for_a_hand_edit(gm):
    write = approve_without_writing(gm)
    gm.form("loss", {"track": "crew", "amount": "2"}, voyage=gm.voyage)
    gm.chores.append(write)
    gm.work()
    assert gm.foundry.tracks() == (27, 90, 92)
    assert not any(line["event"]["by_hand"] for line in gm.foundry.lines("change"))


def test_what_is_owed_survives_a_restart_and_lands_once(server, gm):
    write = approve_without_writing(gm)
    gm.foundry.do(write)
    server.hub.tick()
    server.restart()
    again = GmTab(server, gm.foundry, token=gm.token)
    assert [chore["id"] for chore in again.chores] == [write["id"]]
    again.work()
    assert gm.foundry.tracks() == (27, 92, 92)
    assert not server.store.outbox.owed("koronus")


def test_a_refused_write_is_reported_and_a_retry_keeps_its_receipt(gm):
    write = approve_without_writing(gm)
    gm.send(ack(write, outcome="refused", reason="No."))
    gm.work()
    (trouble,) = gm.view["gm"]["troubles"]
    assert trouble["text"]["en"] == "Foundry refused to change the sheet of Patient Ledger. No."
    assert hull_line(gm)["unwritten"]

    gm.foundry.do(write)  # A repeat of the chore got through after all.
    gm.order("trouble", actor=SHIP, retry=True)
    assert gm.foundry.tracks() == (27, 92, 92)
    assert not gm.view["gm"]["troubles"]
    assert not hull_line(gm)["unwritten"]
    assert refusal(gm.order("trouble", actor=SHIP, retry=True)) == "nothing_to_settle"


def test_a_write_that_landed_after_all_cannot_be_given_up(gm):
    write = approve_without_writing(gm)
    gm.send(ack(write, outcome="missing"))
    gm.foundry.do(write)
    gm.order("trouble", actor=SHIP, retry=False)
    assert gm.foundry.tracks() == (27, 92, 92)
    assert not gm.view["gm"]["troubles"]
    assert not hull_line(gm)["unwritten"]


def test_only_the_dropped_part_of_a_write_is_tried_again(gm):
    write = approve_without_writing(gm)
    done = gm.foundry.do(write)
    gm.foundry.edit(HULL, 35)
    gm.send(done | {"after": [35, *done["after"][1:]]})
    gm.work()
    assert [change["en"] for change in gm.view["gm"]["troubles"][0]["changes"]] == [
        "Hull 35 → 27 (−8): the breakers"
    ]
    gm.order("trouble", actor=SHIP, retry=True)
    assert gm.foundry.tracks() == (27, 92, 92)


def test_a_deleted_ship_is_reported_and_the_voyage_goes_on(gm):
    gm.depart()
    del gm.foundry.actors[SHIP]
    gm.answer()
    assert gm.view["ending"]["en"] == "Safe harbour"
    assert "cannot be found" in gm.view["gm"]["troubles"][0]["text"]["en"]
    gm.order("trouble", actor=SHIP, retry=False)
    assert not gm.view["gm"]["troubles"]


def test_an_incursion_wounds_only_player_characters(gm):
    gm.depart()
    gm.answer("incursion")
    gm.answer("fail")
    assert gm.foundry.value("wounds.value", NAVIGATOR) == 1
    assert gm.foundry.value("wounds.value", "Actor.pilot") == 0


def test_a_new_ships_tracks_are_asked_for_and_then_written(gm):
    for path in (HULL, "hull.integrity.max", "crew.count.value", "crew.morale.value"):
        gm.foundry.edit(path, 0)
    asked = gm.depart()["form"]
    fields = {field["path"]: field for section in asked["sections"] for field in section["fields"]}
    assert "what is this ship’s hull integrity?" in fields["ship.hull"]["problem"]["en"]

    gm.depart(
        {
            "route.destination": "maw",
            "pace": "rolls",
            "ship.hull": "40",
            "ship.crew": "100",
            "ship.morale": "98",
        }
    )
    assert gm.foundry.tracks() == (40, 100, 98)
    assert gm.foundry.value("hull.integrity.max") == 40


def test_a_receipt_that_belongs_to_another_write_is_reported_and_not_believed(gm):
    write = approve_without_writing(gm)
    gm.send(ack(write, outcome="done", before=[1], after=[0]))
    gm.order("trouble", actor=SHIP, retry=True)
    assert gm.foundry.tracks() == (27, 92, 92)


def test_a_damaged_voyages_last_write_does_not_hold_up_the_next_voyages(server, gm):
    approve_without_writing(gm)
    server.store.connection.execute("UPDATE states SET body = '{'")
    server.restart()
    again = GmTab(server, gm.foundry, token=gm.token)
    again.work()
    again.depart()
    again.finish()
    assert gm.foundry.tracks() == (19, 84, 84)


def take_back(gm, how):
    if how == "undo":
        return gm.order("undo", line=gm.foundry.lines("change")[-1]["number"])
    steps = gm.form("rewind", submit=False, voyage=gm.voyage)["form"]["sections"][0]["fields"][0]["choices"]
    return gm.form("rewind", {"beat": steps[-1]["key"]}, voyage=gm.voyage)


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_taking_damage_back_leaves_very_light_damage_as_it_was(server, how):
    gm, ship = server.paired_tab(ListedFoundry.storing(OPEND6["OD2"])), "Actor.Patient Ledger"
    gm.foundry.edit("damage.value", "OD6S.DAMAGE_VERY_LIGHT", ship)
    for path, value in {"crewmembers": [], "embedded_pilot.value": True, "attributes.mec.base": 9}.items():
        gm.foundry.edit(path, value, ship)
    gm.depart({"route.base_hours": "4", "route.difficulty": "99", "pace": "rolls"}, GM, ship)
    gm.answer()
    gm.form("loss", {"track": "damage", "amount": "1"}, voyage=gm.voyage)
    assert gm.foundry.value("damage.value", ship) == "OD6S.DAMAGE_LIGHT"
    assert not take_back(gm, how)["refusal"]
    assert gm.foundry.value("damage.value", ship) == "OD6S.DAMAGE_VERY_LIGHT"


@pytest.mark.parametrize(
    "wounds", [{"value": 5, "critical": 2}, {"value": None, "critical": 0}, {"value": "11", "critical": 0}]
)
def test_undo_leaves_wounds_in_the_fields_that_they_were_in(gm, wounds):
    gm.foundry.edit("wounds", wounds | {"max": 12}, NAVIGATOR)
    gm.depart()
    gm.form("loss", {"track": "wounds@0", "amount": "3"}, voyage=gm.voyage)
    take_back(gm, "undo")
    assert gm.foundry.value("wounds", NAVIGATOR) == wounds | {"max": 12}


def test_each_voyage_has_a_journal_entry_of_its_own_name(gm):
    for _ in range(2):
        gm.depart()
        gm.finish()
    titles = [
        frame["task"]["title"]["en"] for frame in gm.frames if frame.get("task", {}).get("do") == "journal"
    ]
    assert titles == [
        "Log of the Patient Ledger, voyage 1: Bound for Accursed Demesne",
        "Log of the Patient Ledger, voyage 2: From Accursed Demesne to Accursed Demesne",
    ]
