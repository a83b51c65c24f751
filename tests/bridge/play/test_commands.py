import pytest

from tests.bridge.tabs import GM, PLAYER, ROUTE, SHIP, STRANGER, Foundry, GmTab, lr_actors, refusal

SHIPMATE = {"id": "shipmate", "name": "Shipmate", "gm": False, "owns": ["User.shipmate", SHIP]}


def stored(server):
    return list(server.store.connection.iterdump())


def to_the_navigators_roll(gm):
    gm.depart(ROUTE | {"pace": "rolls"})
    while gm.prompt["kind"] != "roll":
        gm.answer()


def test_only_an_owner_may_sail_a_ship(server, gm):
    before = stored(server)
    order = {"do": "form", "form": "voyage", "subject": SHIP, "edits": ROUTE}
    for submit in (False, True):
        reply = gm.ask(order | {"submit": submit}, STRANGER)
        assert (refusal(reply), reply["form"]) == ("not_your_ship", None)
    assert stored(server) == before


def test_a_player_may_not_answer_anothers_prompt(server, gm):
    to_the_navigators_roll(gm)
    before = stored(server)
    assert [refusal(gm.answer(sender=who)) for who in (STRANGER, SHIPMATE)] == ["not_your_turn"] * 2
    assert stored(server) == before
    assert refusal(gm.answer(sender=PLAYER)) is None


def test_a_player_may_not_type_in_their_own_dice(gm):
    to_the_navigators_roll(gm)
    assert refusal(gm.answer(sender=PLAYER, dice=[1])) == "gm_only"


def test_a_player_may_not_rule_on_an_encounter_or_tell_it_from_a_wrong_guess(server, gm):
    gm.depart()
    before, options = stored(server), [option["key"] for option in gm.prompt["options"]]
    assert {refusal(gm.answer(option, PLAYER)) for option in (*options, "guess")} == {"not_your_turn"}
    assert stored(server) == before


def test_a_players_pace_does_not_approve_an_encounter_and_a_stranger_sets_none(gm):
    gm.depart()
    assert refusal(gm.order("pace", STRANGER, pace="orders")) == "not_your_ship"
    assert refusal(gm.order("pace", PLAYER, pace="orders")) is None
    assert (gm.prompt["key"], gm.foundry.tracks()) == ("approval.breakers", (35, 100, 100))


def test_what_a_player_is_told_does_not_name_the_coming_encounter(gm):
    replies = [gm.depart(), gm.order("look", PLAYER), gm.depart(), gm.ask({"do": "look"}, PLAYER)]
    assert gm.prompt["key"] == "approval.breakers"
    assert "breakers" not in str([replies, gm.foundry.cards, gm.updates[gm.voyage]["public"]]).lower()


@pytest.mark.parametrize(
    "order",
    [
        {"do": "act", "action": "abandon"},
        {"do": "act", "action": "clear_modifiers"},
        {"do": "undo", "line": 1},
        {"do": "trouble", "actor": SHIP, "retry": False},
        {"do": "clock", "now": 0},
        *(
            {"do": "form", "form": form, "submit": submit}
            for form in ("settings", "modifier", "loss", "rewind")
            for submit in (False, True)
        ),
    ],
    ids=lambda order: "-".join(map(str, order.values())),
)
def test_the_gms_tools_are_not_for_the_ships_owner(server, gm, order):
    gm.depart()
    before = stored(server)
    assert refusal(gm.ask(order | {"voyage": gm.voyage}, PLAYER)) == "gm_only"
    assert stored(server) == before


def test_a_request_heard_twice_takes_effect_once_even_across_a_restart(server, gm):
    gm.depart()
    loss = {"do": "form", "form": "loss", "voyage": gm.voyage, "edits": {"amount": "3"}, "submit": True}
    gm.ask(loss, GM, "once")
    assert refusal(server.paired_tab(gm.foundry).ask(loss, GM, "once")) is None
    server.restart()
    assert refusal(GmTab(server, gm.foundry, token=gm.token).ask(loss, GM, "once")) is None
    assert gm.foundry.tracks() == (32, 100, 100)


def test_a_player_cannot_use_up_the_id_of_the_gms_request(gm):
    gm.depart()
    gm.ask({"do": "pace", "voyage": gm.voyage, "pace": "decisions"}, PLAYER, "shared")
    gm.ask({"do": "act", "voyage": gm.voyage, "action": "abandon"}, GM, "shared")
    assert gm.foundry.lines("ending")[0]["event"]["ending"] == "abandoned"


def test_a_click_on_a_stale_card_does_nothing(server, gm):
    to_the_navigators_roll(gm)
    number = gm.prompt["number"]
    gm.answer()
    before = stored(server)
    for stale in (number, number + 99):
        assert refusal(gm.order("answer", prompt=stale, answer={"option": "roll"})) == "already_answered"
    assert stored(server) == before


def test_a_dialog_left_open_does_not_sail_the_ship_again(server, gm):
    quote = gm.form("voyage", ROUTE, PLAYER, submit=False, subject=SHIP)["form"]["quote"]
    submit = {"do": "form", "form": "voyage", "subject": SHIP, "edits": ROUTE, "submit": True, "quote": quote}
    assert [refusal(gm.ask(submit, PLAYER)) for _ in range(2)] == [None, "stale_dialog"]
    gm.finish()
    assert refusal(gm.ask(submit, PLAYER)) == "stale_dialog"
    assert len(server.store.voyages.every()) == 1


def test_a_shipmates_change_of_pace_does_not_answer_the_navigators_prompt(server):
    gm = server.paired_tab(Foundry(actors=lr_actors(fate=1)))
    gm.depart()
    gm.order("pace", STRANGER | {"owns": [SHIP]}, pace="orders")
    assert (gm.view["pace"], gm.prompt["key"]) == ("orders", "fate_failure")
    gm.order("pace", PLAYER, pace="orders")
    assert gm.prompt["key"] == "approval.breakers"


def test_the_gm_ends_an_outbreak_and_the_sick_come_back_on_the_sheet(server):
    gm = server.paired_tab()
    gm.depart()
    gm.order("pace", pace="rolls")
    gm.answer("sickness")
    gm.answer()
    assert (gm.foundry.tracks(), list(gm.view["gm"]["actions"])) == ((35, 94, 100), ["insanity"])
    gm.order("act", action="insanity")
    assert (gm.foundry.tracks(), gm.view["gm"]["actions"]) == ((35, 98, 100), {})
