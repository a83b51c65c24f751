import pytest

from tests.bridge.sailing import TO_LANTERN, ChartedTab, fields_of
from tests.bridge.sheets.worlds import launch
from tests.bridge.tabs import GM, PLAYER, ROUTE, SHIP, STRANGER, refusal
from voidhelm_bridge.state.ports import RememberedAnswers
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.places import Position

REPAIRS = {"port.profit_factor": "45", "port.repairs": True}


@pytest.fixture
def tab(server):
    tab = ChartedTab(server)
    for place in ("toll", "wick"):
        tab.alter(place, port=True)
    tab.foundry.edit("hull.integrity.value", 27)
    return tab


def dialog(tab, edits=None, sender=PLAYER):
    return tab.form("port", edits, sender, submit=False, subject=SHIP)["form"]


def field(form, path):
    return next(each for section in form["sections"] for each in section["fields"] if each["path"] == path)


def play_out(tab):
    """The GM grants whatever the dice refuse. A number's box is sent back as the module would send it."""
    while tab.prompt:
        offered = [option["key"] for option in tab.prompt["options"]]
        number = (tab.prompt["number_entry"] or {}).get("value")
        assert not tab.answer("grant" if "grant" in offered else None, number=number)["refusal"]


def make_port(tab, edits=REPAIRS, sender=PLAYER):
    reply = tab.form("port", edits, sender, subject=SHIP)
    assert reply["view"], reply
    play_out(tab)


def test_a_refit_is_quoted_first_outlasts_a_restart_and_changes_the_sheet_once(tab):
    quote = field(dialog(tab, REPAIRS), "port.repairs")["note"]["en"]
    assert "8 days" in quote and "35%" in quote
    tab.form("port", REPAIRS | {"pace": "rolls"}, PLAYER, subject=SHIP)
    call = tab.voyage
    assert tab.depart(TO_LANTERN)["view"]["voyage"] == call
    tab.after_a_restart()
    assert not tab.answer(sender=PLAYER)["refusal"]
    play_out(tab)
    assert tab.foundry.tracks() == (35, 100, 100) and "8 days" in tab.view["gm"]["clock"]["en"]
    assert tab.ship.position == Position(place="toll")
    stored = tab.server.stored(call)
    audit([line.event for line in stored.log()], stored.log(), stored.ruleset)
    assert "Ready to sail" in tab.ask({"do": "look"})["fleet"][-1]["detail"]["en"]

    change = tab.foundry.lines("change")[0]
    assert not tab.order("undo", line=change["number"])["refusal"]
    assert tab.foundry.tracks()[0] == 30


def test_profit_factor_is_typed_once_and_then_only_the_gm_changes_it(tab):
    make_port(tab)
    tab.foundry.edit("hull.integrity.value", 30)
    assert "port.profit_factor" not in fields_of(dialog(tab))
    make_port(tab, REPAIRS | {"port.profit_factor": "99"})
    assert tab.plan.port.profit_factor == 45
    tab.foundry.edit("hull.integrity.value", 30)
    make_port(tab, REPAIRS | {"port.profit_factor": "50"}, GM)
    assert fields_of(dialog(tab, sender=GM))["port.profit_factor"] == "50"


@pytest.mark.parametrize("position", [Position(place="toll", adrift=True), Position(place="door")])
def test_adrift_or_at_a_hidden_place_a_player_is_offered_only_the_crews_own_repairs(tab, position):
    with tab.world() as world:
        world.chart.ships.move({SHIP: position})
    form = dialog(tab, {"port.kind": "port"})
    assert [each["path"] for each in form["sections"][1]["fields"]] == ["port.own_repairs"]
    assert "Smuggler" not in str(form)
    assert "port.repairs" in fields_of(dialog(tab, {"port.kind": "port"}, GM))
    make_port(tab, {"port.own_repairs": True})
    assert tab.foundry.tracks()[0] > 27 and tab.ship.position == position


def test_better_charts_reach_the_lane_and_a_rewind_takes_them_back(tab):
    on_sale = [each["key"] for each in field(dialog(tab), "port.charts")["choices"]]
    assert on_sale == ["", "blind"]
    make_port(tab, {"port.profit_factor": "45", "port.charts": "blind"})
    assert tab.chart.lanes["blind"].route["charts"] == "common"
    steps = tab.form("rewind", submit=False, sender=GM, voyage=tab.voyage)["form"]
    tab.form("rewind", {"beat": field(steps, "beat")["choices"][-1]["key"]}, voyage=tab.voyage)
    assert tab.chart.lanes["blind"].route["charts"] == "poor"


def test_a_journey_sails_on_from_a_port_call_with_its_choices_and_one_offer_of_the_clock(tab):
    tab.sail_a_leg(TO_LANTERN | {"orders.house_rituals": True})
    leg, seconds = tab.voyage, tab.server.stored(tab.voyage).state.seconds
    tab.form("port", REPAIRS | {"pace": "rolls"}, PLAYER, subject=SHIP)
    call = tab.updates[leg]["private"]["journey"]["next_voyage"]
    assert refusal(tab.order("journey", voyage=leg, action="sail_on")) == "journey_decided"
    tab.voyage = call
    play_out(tab)
    assert tab.journey["state"] == "halted" and not tab.updates[leg]["private"]["gm"]["clock"]
    assert tab.server.stored(call).state.seconds == seconds + 8 * 86_400
    assert tab.dialog()["course"]["goal"]["id"] == "lantern"
    assert tab.steer()["view"]["journey"]["leg"] == 1
    assert tab.plan.orders.house_rituals and tab.plan.ship.hull == 35


def test_a_journey_that_is_stopped_in_port_is_over(tab):
    tab.sail_a_leg()
    make_port(tab)
    tab.steer("stop")
    assert not tab.ship.ahead and not tab.dialog()["course"]["goal"]


def test_with_no_chart_the_port_is_where_the_last_voyage_arrived(server):
    tab = server.paired_tab()
    tab.depart(ROUTE | {"route.system": "Footfall"})
    tab.finish()
    assert fields_of(dialog(tab))["port.name"] == "Footfall"
    make_port(tab)
    assert tab.foundry.tracks()[0] == 35
    assert fields_of(tab.form("voyage", submit=False, subject=SHIP)["form"])["route.origin"] == "Footfall"


def test_what_is_missing_is_said_only_on_submitting_and_a_stranger_is_refused(tab):
    assert not dialog(tab)["problems"]
    assert "Tick a service" in tab.form("port", subject=SHIP)["form"]["problems"][0]["en"]
    unpaid = tab.form("port", {"port.repairs": True, "port.profit_factor": ""}, subject=SHIP)["form"]
    assert field(unpaid, "port.profit_factor")["problem"] and field(unpaid, "port.repairs")["note"]
    assert refusal(tab.form("port", REPAIRS, STRANGER, subject=SHIP)) == "not_your_ship"


def test_the_gm_can_be_asked_first(tab):
    tab.form("settings", {"approve_departures": True})
    tab.form("port", REPAIRS, PLAYER, subject=SHIP)
    assert tab.prompt["text"]["en"] == "May the Patient Ledger make port?"
    tab.answer("refuse")
    assert tab.view["ending"]["en"] == "The port call is broken off" and tab.foundry.tracks()[0] == 27


@pytest.mark.parametrize(
    ("ruleset", "edits"),
    [
        ("rogue-trader-core", REPAIRS),
        ("black-crusade", REPAIRS),
        ("star-wars-d6", {"port.restock": True, "port.berths": "8", "port.days": "60"}),
    ],
)
def test_the_other_rulesets_make_port(tab, ruleset, edits):
    tab.form("settings", {"ruleset": ruleset})
    make_port(tab, edits | {"officers.0.role": "navigator", "officers.0.name": "Navigator"})
    assert tab.view["ending"]["en"] == "Ready to sail" and tab.view["ruleset"] == ruleset


def test_a_secret_ships_call_is_secret_and_shares_no_purse_or_charts_with_the_crew(tab):
    with tab.world() as world:
        world.ships.put(world.ships[SHIP].model_copy(update={"secret": True}))
    order = {"do": "form", "form": "port", "subject": SHIP}
    assert "port.charts" not in fields_of(tab.privately(order)["form"])
    edits = REPAIRS | {"officers.0.role": "navigator"}
    call = tab.privately(order | {"edits": edits, "submit": True})["view"]["voyage"]
    assert tab.server.stored(call).is_secret and not tab.foundry.cards
    with tab.world() as world:
        assert not RememberedAnswers(world.documents, "Actor.other", "", in_secret=False).recall()


@pytest.mark.parametrize(
    ("ruleset", "edits"),
    [
        ("rogue-trader", {"ship.hull": "20", "ship.hull_max": "30", "port.own_repairs": True}),
        ("black-crusade", {"ship.hull": "20", "ship.hull_max": "30", "port.own_repairs": True}),
        ("star-wars-d6", {"ship.damage": "light", "port.repairs": True}),
    ],
)
def test_a_ship_with_no_officers_makes_port_and_its_crew_does_the_work(gm, ruleset, edits):
    gm.form("settings", {"ruleset": ruleset})
    assert gm.form("port", edits, subject=launch(gm, {"ship.hyperdrive": "2"}))["view"]
    play_out(gm)
    assert {line["event"]["who"]["en"] for line in gm.foundry.lines("test")} == {"The crew"}
    assert gm.view["gm"]["clock"]["en"].startswith("The port call took")


def test_services_that_cannot_be_quoted_say_why_they_are_missing(tab):
    services = dialog(tab, {"ship.hull": "lots"})["sections"][1]
    assert not services["fields"] and "put right" in services["summary"][0]["en"]


def test_a_kind_of_place_is_kept_only_if_the_gm_chose_it(tab):
    make_port(tab, sender=GM)
    tab.alter("toll", port=False)
    assert fields_of(dialog(tab))["port.kind"] == "settled"
    tab.foundry.edit("hull.integrity.value", 30)
    make_port(tab, REPAIRS | {"port.kind": "port"}, GM)
    assert fields_of(dialog(tab))["port.kind"] == "port"


def test_an_answer_that_is_cleared_is_forgotten(tab):
    def gang(edits):
        tab.foundry.edit("crew.count.value", 50)
        make_port(tab, {"port.press_gang": True} | edits)
        return tab.plan.port.barter

    assert [gang(edits) for edits in ({"port.barter": "60"}, {}, {"port.barter": ""}, {})] == [
        60,
        60,
        None,
        None,
    ]


def test_a_loss_that_is_undone_after_a_refit_takes_the_sheet_no_further_than_its_maximum(gm):
    gm.depart()
    gm.finish()
    voyage, loss = gm.voyage, gm.foundry.lines("change")[0]
    make_port(gm)
    assert not gm.order("undo", voyage=voyage, line=loss["number"])["refusal"]
    assert gm.foundry.tracks() == (35, 92, 92)
    assert "did not take this much" in gm.server.stored(voyage).log()[-1].event.text.en


def test_a_call_can_be_undone_after_sailing_on_but_not_rewound(tab):
    tab.sail_a_leg(TO_LANTERN | {"pace": "rolls"})
    make_port(tab)
    call, gain = tab.voyage, tab.foundry.lines("change")[-1]
    leg = tab.steer()["view"]["voyage"]
    assert refusal(tab.form("rewind", voyage=call)) == "sailed_since"
    assert not tab.order("undo", voyage=call, line=gain["number"])["refusal"]
    tab.voyage = leg
    tab.finish()
    assert tab.foundry.tracks()[0] == tab.server.stored(leg).save.tracks["hull"] == 32


def test_a_large_bill_can_be_agreed(gm):
    gm.form("settings", {"ruleset": "star-wars-d6"})
    make_port(gm, {"ship.damage": "heavy", "port.repairs": True, "port.price": "1000000000", "pace": "rolls"})
    assert gm.foundry.lines("ending")[0]["event"]["figures"]["credits"] == 150_000_000


def test_the_gm_can_improvise_an_event_in_a_port_call_with_no_officers_aboard(gm):
    edits = {"ship.hull": "20", "ship.hull_max": "30", "port.own_repairs": True, "pace": "rolls"}
    gm.form("port", edits, subject=launch(gm))
    brawl = {"text": "A brawl.", "effects.0.track": "crew", "effects.0.amount": "3"}
    order = {"do": "form", "form": "improvise", "voyage": gm.voyage, "edits": brawl, "submit": True}
    gm.send(gm.foundry.request(order, watch=gm.updates[gm.voyage]["watch"]) | {"private": True})
    play_out(gm)
    assert gm.server.stored(gm.voyage).save.tracks["crew"] == 97
