"""Undo and Rewind take back just what they name, and the ending agrees with the log afterwards."""

import pytest

from tests.bridge.play.conftest import ending
from tests.bridge.play.test_reversal import HULL, hull_loss, rewind_to, sailed, steps
from tests.bridge.sheets.worlds import choices, fields
from tests.bridge.tabs import GM, ROUTE, SHIP, Foundry, refusal
from voidhelm_bridge.state.ships import Ship
from voidhelm_bridge.store.voyages import Voyages

ROLLS = ROUTE | {"pace": "rolls"}
FREIGHTER = {
    "ship.name": "Crate",
    "ship.hyperdrive": "1",
    "officers.0.name": "Pilot",
    "officers.0.role": "navigator",
    "officers.0.skills.astrogation": "3D",
}


def toll(event):
    return {fact["label"]["en"]: fact["value"]["en"] for fact in event["facts"] if "→" in fact["value"]["en"]}


def add_loss(gm, track, amount, card=""):
    return gm.form("loss", {"track": track, "amount": str(amount)}, voyage=gm.voyage, subject=str(card))


def play_to(gm, key):
    while gm.prompt["key"] != key:
        gm.answer()


def rewind_one(gm):
    return gm.form("rewind", voyage=gm.voyage)


def test_an_outbreak_that_was_ended_before_a_roll_stays_ended(gm, checked):
    gm.depart(ROLLS)
    play_to(gm, "approval.breakers")
    gm.answer("sickness")
    play_to(gm, "test.steering")
    (malady,) = (
        action for action in gm.view["gm"]["actions"] if action not in ("abandon", "clear_modifiers")
    )
    gm.order("act", action=malady)
    cured = gm.foundry.tracks()
    gm.answer()
    rewind_one(gm)
    assert (gm.prompt["key"], gm.foundry.tracks()) == ("test.steering", cured)
    assert malady not in gm.view["gm"]["actions"]
    rewind_to(gm, "Warp Sickness")
    assert gm.foundry.tracks() == (35, 100, 100)
    gm.finish()
    checked(gm)


def test_a_rewind_keeps_losses_added_above_the_roll_and_takes_back_those_below(gm, checked):
    gm.depart(ROLLS)
    play_to(gm, "test.evading")
    gm.answer()
    play_to(gm, "test.steering")
    hull, crew, morale = gm.foundry.tracks()
    add_loss(gm, "hull", 1)
    gm.answer(dice=[1])
    add_loss(gm, "crew", 2, card=0)
    add_loss(gm, "morale", 3)
    gm.form(
        "rewind",
        {"beat": next(key for label, key in steps(gm).items() if "rolled 1 " in label)},
        voyage=gm.voyage,
    )
    assert gm.foundry.tracks() == (hull - 1, crew - 2, morale)
    gm.finish()
    checked(gm)


def test_a_modifier_that_the_rewound_roll_used_is_there_again(gm):
    gm.depart(ROLLS)
    play_to(gm, "test.auguries")
    gm.form("modifier", {"label": "Favour", "value": "20"}, voyage=gm.voyage)
    aim = gm.prompt["detail"]
    gm.answer()
    rewind_one(gm)
    play_to(gm, "test.auguries")
    assert gm.prompt["detail"] == aim


def test_a_loss_that_the_gm_adds_can_end_the_voyage_at_a_prompt(gm, checked):
    gm.depart(ROLLS)
    add_loss(gm, "crew", 100)
    assert checked(gm)["ending"] == "lost"


def test_the_ending_follows_an_undo_and_an_added_loss(gm, checked):
    before = ending(sailed(gm))
    gm.order("undo", line=hull_loss(gm))
    add_loss(gm, "crew", 2)
    figures = checked(gm)["figures"]
    assert (figures["hull_lost"], figures["crew_lost"]) == (0, 10)
    assert toll(ending(gm)) == {"Crew": "100 → 90", "Morale": "100 → 92"}
    assert ending(gm)["fingerprint"] != before["fingerprint"]
    (journal,) = gm.foundry.journal.values()
    assert ending(gm) in [line["event"] for line in journal["lines"]]


def test_an_earlier_voyage_takes_in_nothing_of_a_later_one(gm, checked):
    first, line = sailed(gm).voyage, hull_loss(gm)
    sailed(gm).voyage = first
    gm.order("undo", line=line)
    assert gm.foundry.tracks() == (27, 84, 84)
    exported = checked(gm)
    assert not [entry for entry in exported["log"] if entry.get("by_hand")]
    assert (exported["figures"]["hull_lost"], exported["figures"]["crew_lost"]) == (0, 8)


def test_the_ending_counts_what_a_late_write_really_took(gm, checked):
    gm.depart(ROUTE | {"pace": "orders"})
    gm.idle = True
    gm.finish()
    gm.foundry.edit(HULL, 3)
    gm.idle = False
    gm.work()
    assert checked(gm)["figures"]["hull_lost"] == 3


def test_the_ending_does_not_count_a_write_that_was_given_up(gm, checked):
    gm.depart()
    del gm.foundry.actors[SHIP]
    gm.finish()
    gm.order("trouble", actor=SHIP, retry=False)
    assert (checked(gm)["figures"]["hull_lost"], toll(ending(gm))) == (0, {})


def test_a_voyage_with_no_running_hash_is_given_the_right_fingerprint(server, gm, checked):
    gm.depart()
    server.store.connection.execute("UPDATE states SET body = json_remove(body, '$.digest', '$.undigested')")
    server.hub.services.voyages.clear()
    gm.finish()
    checked(gm)


@pytest.mark.parametrize("together", [1, 7, 50])
def test_the_fingerprint_is_right_however_far_the_running_hash_lagged(
    server, gm, checked, monkeypatch, together
):
    monkeypatch.setattr("voidhelm_bridge.play.last_card.LINES_DIGESTED_TOGETHER", together)
    gm.depart(ROLLS)
    while gm.prompt:
        assert server.stored(gm.voyage).state.undigested < together
        server.hub.services.voyages.clear()
        gm.answer()
    add_loss(gm, "hull", 1)
    checked(gm)


def test_a_rewind_reads_only_the_last_cards(gm, monkeypatch):
    gm.depart({"route.destination": "cauldron", "route.charts": "poor", "pace": "rolls"})
    while len(gm.foundry.cards) < 9:
        gm.answer()
    monkeypatch.setattr("voidhelm_bridge.state.voyage.LINES_IN_MEMORY", 0)
    add_loss(gm, "hull", 1)
    read, lines_of_card = [], Voyages.lines_of_card
    monkeypatch.setattr(Voyages, "lines_of_card", lambda *key: read.append(key[2]) or lines_of_card(*key))
    rewind_one(gm)
    assert len(read) <= 3 and any(line["struck"] for line in gm.foundry.lines())


@pytest.fixture
def freighter(server):
    """A ship with no sheet, which has had a Close Call."""
    gm = server.paired_tab(Foundry(system="worldbuilding", actors={}))
    gm.form("settings", {"ruleset": "star-wars-d6"})
    gm.form("ship", FREIGHTER)
    gm.ship = gm.ask({"do": "look"})["fleet"][0]["subject"]
    gm.depart({"route.base_hours": "10", "pace": "rolls"}, GM, gm.ship)
    gm.answer(dice=[4, 4, 4])
    gm.answer("close_call")
    gm.finish()
    return gm


def state_of(gm):
    form = gm.form("ship", submit=False, subject=gm.ship)["form"]
    values = {field["path"]: field["value"] for section in form["sections"] for field in section["fields"]}
    return values["ship.damage"], "ship.damaged.0" in values


def test_an_undone_close_call_clears_its_repair_mark(freighter, checked):
    assert state_of(freighter) == ("light", True)
    freighter.order("undo", line=freighter.foundry.lines("change")[0]["number"])
    assert state_of(freighter) == ("none", False)
    checked(freighter)


def test_a_repair_mark_can_be_undone_by_itself_and_once(freighter, checked):
    (mark,) = freighter.foundry.lines("kept")
    assert mark["event"]["undoable"]
    freighter.order("undo", line=mark["number"])
    assert state_of(freighter) == ("light", False)
    assert refusal(freighter.order("undo", line=mark["number"])) == "nothing_to_undo"
    checked(freighter)


def test_an_undo_moves_a_kept_ship_from_where_it_is_now(freighter):
    freighter.form("ship", {"ship.damage": "severe"}, subject=freighter.ship)
    freighter.order("undo", line=freighter.foundry.lines("change")[0]["number"])
    assert state_of(freighter)[0] == "heavy"


def test_damage_is_added_as_a_state(freighter):
    form = freighter.form("loss", submit=False, voyage=freighter.voyage)["form"]
    states = {choice["label"]["en"]: choice["key"] for choice in form["sections"][0]["fields"][1]["choices"]}
    add_loss(freighter, "damage", next(key for label, key in states.items() if label.startswith("Severe")))
    assert state_of(freighter)[0] == "severe"


def test_the_state_that_was_picked_is_applied_though_the_ship_has_changed_since(freighter):
    freighter.depart({"route.base_hours": "10", "pace": "rolls"}, GM, freighter.ship)
    order = {"do": "form", "form": "loss", "voyage": freighter.voyage}
    opened = freighter.ask(order)
    severe = choices(opened, "amount")[-2]
    freighter.form("ship", {"ship.damage": "heavy"}, subject=freighter.ship)
    order |= {"quote": opened["form"]["quote"], "edits": {"amount": severe}}
    assert choices(freighter.ask(order), "amount")[-2] == severe
    freighter.ask(order | {"submit": True})
    assert state_of(freighter)[0] == "severe"


def test_no_repair_mark_is_forgotten_and_each_part_is_listed_once(server, freighter):
    ships, parts = server.store.documents("koronus"), [f"Part {n}" for n in range(240)]
    ship = ships.every(Ship)[freighter.ship]
    ships.put(ship.model_copy(update={"damaged": [*parts, "Weapons"]}), ship.id)
    freighter.depart({"route.base_hours": "10", "pace": "rolls"}, GM, freighter.ship)
    freighter.answer(dice=[5, 5, 5])
    freighter.answer("close_call")
    assert refusal(freighter.answer(text="x" * 121)) == "too_much_text"
    freighter.answer("Weapons")

    def listed():
        shown = fields(freighter.form("ship", submit=False, subject=freighter.ship))
        return [field["value"] for path, field in shown.items() if path.startswith("ship.damaged")]

    assert listed() == [*parts, "Weapons"]
    freighter.form("ship", {"ship.damaged.0": ""}, subject=freighter.ship)
    freighter.order("undo", line=freighter.foundry.lines("kept")[-1]["number"])
    assert listed() == [*parts[1:], "Weapons"]
