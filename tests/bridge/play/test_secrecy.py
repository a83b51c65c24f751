import pytest

from tests.bridge.sailing import PLACES, TO_LANTERN, ChartedTab, fields_of
from tests.bridge.tabs import GM, NAVIGATOR, PLAYER, ROUTE, SHIP, STRANGER, Foundry, GmTab, refusal
from voidhelm_bridge.play import dates
from voidhelm_bridge.state.lane_charts import improve_lane
from voidhelm_bridge.state.ships import Officer, Ship
from voidhelm_bridge.state.story import Heard
from voidhelm_rules.engine.audit import audit
from voidhelm_rules.places import Position

RIVAL, CONSORT, NAME = "Ship.rival", "Ship.consort", "Gilded Spite"
SECRETLY = {"secret": True}
FEATURES = ("chart", "news", "secrets")
DAY = 86_400


class TimedFoundry(Foundry):
    """It has a clock and a party, and its GM asks from a paired tab unless `relayed`."""

    time, relayed = 1000 * DAY, False

    def request(self, order, sender=GM, watch=None, request_id=None):
        frame = super().request(order, sender, watch, request_id)
        frame["surroundings"]["party"] = [NAVIGATOR]
        return frame | {"now": {"time": self.time}, "private": sender["gm"] and not self.relayed}


class RivalsTab(ChartedTab):
    def __init__(self, server):
        super().__init__(server, TimedFoundry(new=True))
        self.after_a_restart(FEATURES)
        skills = {"navigation_warp": 90, "navigation_stellar": 90, "psyniscience": 90, "pilot": 90}
        navigator = Officer(id="Officer.vane", name="Vane", role="navigator", player=False, skills=skills)
        with self.world() as world:
            for key, name in {RIVAL: NAME, CONSORT: "Gilded Consort"}.items():
                officers = [navigator.model_copy(update={"id": f"Officer.{key}"})]
                values = {"hull": 60, "crew": 100, "morale": 100, "crew_rating": 60}
                world.ships.put(Ship(id=key, name=name, values=values, officers=officers))

    def send_out(self, edits=None, subject=RIVAL):
        """With every leg that the writer would order."""
        reply = self.depart(SECRETLY | {"chart.from": "toll"} | TO_LANTERN | (edits or {}), GM, subject)
        assert reply["view"], reply
        while self.secret["sails_on"]:
            assert not self.steer(sender=GM)["refusal"]
        return self.server.stored(self.voyage)

    @property
    def secret(self):
        return self.view["gm"]["secret"]

    def set_clock(self, time):
        self.foundry.time = time
        assert not self.ask({"do": "time"})["refusal"]

    def seen_by(self, sender, ship=RIVAL):
        ships = self.ask({"do": "chart"}, sender)["chart"]["ships"]
        return next((each for each in ships if each["id"] == ship), None)

    def passed_on(self):
        """What the writer would put on the module socket or into a document."""
        return [
            frame | {"private": None}
            for frame in self.frames
            if frame.get("public") or frame["type"] == "chore" or frame.get("secret") is False
        ]


@pytest.fixture
def tab(server):
    return RivalsTab(server)


def legs_of(tab):
    return [tab.server.stored(each.id) for each in tab.server.store.voyages.every()]


def test_a_secret_journey_leaves_no_trace_that_a_player_could_find(tab):
    last = tab.send_out({"escorts.0.ship": CONSORT})
    assert (last.save.ending, len(legs_of(tab)), tab.view["gm"]["clock"]) == ("arrived", 3, None)
    assert last.setup.escorts and last.save.controls.pace == "orders"
    tab.set_clock(dates.arrival(last))
    assert tab.passed_on() == []
    for relayed, sender in ((False, PLAYER), (True, GM)):
        tab.foundry.relayed = relayed
        assert "Gilded" not in repr([tab.ask({"do": each}, sender) for each in ("look", "chart")])
        assert "Gilded" not in repr(tab.dialog(sender=sender))
        for order in ({"do": "look"}, {"do": "look", "log_page": 0}, {"do": "form", "form": "rewind"}):
            assert refusal(tab.ask(order | {"voyage": last.id}, sender)) == "no_such_voyage"
        assert refusal(tab.ask({"do": "time"}, sender)) in ("gm_only", "pair_first")
    with tab.world() as world:
        assert world.documents.get(Heard, "rogue-trader") is None


def test_only_a_paired_gm_is_offered_it_and_nobody_else_sails_openly_by_mistake(tab):
    assert fields_of(tab.dialog(sender=GM))["secret"] is False and "secret" not in fields_of(tab.dialog())
    assert refusal(tab.depart(TO_LANTERN | SECRETLY)) == "gm_only"
    tab.foundry.relayed = True
    assert refusal(tab.depart(TO_LANTERN | SECRETLY, GM)) == "pair_first" and not legs_of(tab)


def test_an_older_module_hears_nothing_of_it(tab):
    older = GmTab(tab.server, tab.foundry, token=tab._token)
    tab.send_out()
    assert not older.updates and not GmTab(tab.server, tab.foundry, token=tab._token).updates


def test_the_players_characters_stay_ashore_and_their_ship_leaves_their_chart(tab):
    hired = {"officers.1.name": "Hired", "officers.1.role": "navigator"}
    last = tab.send_out(hired | {"officers.1.skills.navigation_warp": "90"}, SHIP)
    assert NAVIGATOR not in last.setup.officers.values() and not last.setup.seats
    assert [frame["public"]["ships"] for frame in tab.passed_on() if frame["type"] == "chart"] == [[]]
    assert refusal(tab.form("voyage", sender=PLAYER, subject=SHIP)) == "gms_ship"
    tab.order("secret", reveal=True)
    assert fields_of(tab.dialog())["officers.0.name"] == "Navigator"


def test_a_rival_has_none_of_the_crews_charts_and_leaves_them_none(tab):
    with tab.world() as world:
        improve_lane(world.chart, "toll", "lantern", {"charts": "best"}, "blind")
        improve_lane(world.chart, "toll", "isle", {"charts": "best", "base_days": 3})
    charted = tab.chart.lanes
    assert charted["blind"].route["charts"] == "best"
    blind = tab.form(
        "voyage", SECRETLY | {"chart.from": "toll", "chart.to": "isle"}, GM, False, subject=RIVAL
    )
    assert [way["key"] for way in blind["form"]["course"]["ways"]] == ["uncharted"]
    assert tab.send_out({"chart.to": "isle"}).save.ending == "arrived" and tab.chart.lanes == charted
    tab.send_out({"chart.way": "fewest-legs"})
    assert tab.plan.route.charts == "poor" and tab.chart.lanes == charted


def test_the_gms_chart_has_it_where_it_is_today(tab):
    start = tab.foundry.time
    tab.send_out({"escorts.0.ship": CONSORT})
    legs = legs_of(tab)
    assert [dates.departure(leg) for leg in legs] == [start, *map(dates.arrival, legs[:2])]
    tab.set_clock((dates.departure(legs[1]) + dates.arrival(legs[1])) / 2)
    halfway = Position(place="wick", towards="rest", share=0.5).model_dump()
    assert tab.seen_by(GM)["position"] == tab.seen_by(GM, CONSORT)["position"] == halfway
    assert tab.seen_by(GM)["ahead"] == ["rest", "lantern"] and tab.seen_by(PLAYER) is None
    for time, place in ((dates.arrival(legs[2]), "lantern"), (start - 1, "toll")):
        tab.set_clock(time)
        assert tab.seen_by(GM)["position"] == Position(place=place).model_dump()


def test_the_gm_is_told_when_the_clock_has_passed_its_date_even_while_the_server_was_off(tab):
    last = tab.send_out()
    tab.set_clock(dates.arrival(last) - 2 * DAY)
    assert not tab.secret["due"] and f"{NAME} reaches Last Lantern in 2 days" in tab.secret["text"]["en"]
    tab.after_a_restart(FEATURES)
    assert list(tab.updates) == [last.id]
    tab.set_clock(dates.arrival(last) + DAY)
    assert tab.secret["due"] and f"{NAME} has reached Last Lantern" in tab.secret["text"]["en"]
    tab.order("secret", reveal=False)
    assert not tab.secret["due"] and tab.secret["may_reveal"] and tab.passed_on() == []
    tab.after_a_restart(FEATURES)
    assert not tab.updates
    assert [row["secret"] for row in tab.ask({"do": "look"})["fleet"] if row["voyage"]] == [True] * 3


def test_revealing_gives_the_players_every_leg_and_the_ship(tab):
    last = tab.send_out()
    assert not tab.order("secret", reveal=True)["refusal"]
    assert refusal(tab.order("secret", reveal=True)) == "nothing_to_settle"
    legs = legs_of(tab)
    assert {log["voyage"] for log in tab.foundry.journal.values()} == {leg.id for leg in legs}
    assert [(card["voyage"], card["number"]) for card in tab.foundry.cards.values()] == [
        (last.id, last.state.card)
    ]
    seen = tab.seen_by(STRANGER)
    assert (seen["position"]["place"], len(seen["sailed"])) == ("lantern", 3)
    assert tab.ask({"do": "look", "voyage": legs[0].id}, STRANGER)["view"]["ship"] == NAME
    for leg in legs:
        audit([line.event for line in leg.log()], leg.log(), leg.ruleset)
        assert leg.state.clock == "waiting"


def test_a_rewind_takes_back_its_arrival_and_tells_nobody(tab):
    tab.set_clock(dates.arrival(tab.send_out()))
    tab.order("secret", reveal=False)
    assert not tab.form("rewind", voyage=tab.voyage)["refusal"]
    assert (tab.view["ending"], tab.secret["may_reveal"]) == (None, False)
    assert tab.seen_by(GM)["position"]["towards"] == "lantern"
    tab.finish()
    tab.set_clock(tab.foundry.time + 1000 * DAY)
    assert tab.secret["due"] and tab.passed_on() == []


def test_a_journey_is_not_carried_on_between_the_open_and_the_secret(tab):
    tab.depart({"chart.from": "toll", "pace": "orders"} | TO_LANTERN, GM, RIVAL)
    tab.finish()
    in_the_open = tab.voyage
    tab.send_out({"chart.from": "wick", "chart.stops": "rest"})
    before, secret = (tab.updates[each]["private"] for each in (in_the_open, legs_of(tab)[-1].id))
    assert (before["journey"]["state"], before["journey"]["next_voyage"]) == ("over", "")
    assert before["gm"]["clock"] and secret["journey"]["state"] == "halted"

    tab.depart({"secret": False} | TO_LANTERN, GM, RIVAL)
    assert tab.updates[secret["voyage"]]["private"]["gm"]["secret"]["may_reveal"]
    assert ("wick", "rest") not in map(tuple, tab.seen_by(PLAYER)["sailed"])
    assert secret["voyage"] not in repr(tab.passed_on())


def test_with_no_chart_it_still_has_its_date(tab):
    with tab.world() as world:
        world.chart.change(remove=[place.id for place in PLACES], moves={SHIP: None})
    tab.depart(ROUTE | SECRETLY, GM, RIVAL)
    tab.set_clock(dates.arrival(tab.server.stored(tab.voyage)))
    assert tab.secret["due"] and tab.passed_on() == []


def test_a_kept_ship_can_be_secret_from_the_start_and_be_shown_without_its_log(tab):
    typed = {"ship.name": "Newcomer", "ship.hull": "40", "officers.0.name": "Quill"}
    assert not tab.form("ship", SECRETLY | typed | {"officers.0.role": "navigator"})["form"]
    (ship,) = (row["subject"] for row in tab.ask({"do": "look"})["fleet"] if row["ship"] == "Newcomer")
    shown = fields_of(tab.form("voyage", submit=False, subject=ship)["form"])
    assert (shown["secret"], shown["pace"], shown["officers.0.name"]) == (True, "orders", "Quill")

    tab.send_out({"chart.stops": "wick"})
    assert refusal(tab.form("ship", {"secret": False}, subject=RIVAL)) == "secret_at_sea"
    tab.steer("stop", GM)
    tab.form("ship", {"secret": False}, subject=RIVAL)
    assert tab.seen_by(PLAYER)["position"]["place"] == "wick" and not tab.foundry.journal


def test_its_token_stays_and_a_hidden_place_stays_hidden_until_it_is_revealed(tab):
    scene = {"scene": "Scene.a", "name": "Expanse", "src": "expanse.webp", "width": 4000, "height": 2000}
    tab.ask({"do": "edit_chart", "change": {"edit": "tie_scene"} | scene})
    tab.frames.clear()
    tab.depart(SECRETLY | {"chart.from": "toll", "pace": "rolls"} | TO_LANTERN, GM, RIVAL)
    tab.alter("wick", hidden=True)
    tab.finish()
    assert tab.view["journey"]["state"] == "halted" and not tab.secret["sails_on"]
    assert tab.chart.places["wick"].hidden and tab.passed_on() == []
    tab.alter("wick", hidden=False)
    tab.order("secret", reveal=True)
    tasks = [frame["task"] for frame in tab.frames if frame["type"] == "chore"]
    assert [task["name"] for task in tasks if task["do"] == "token"] == [NAME]


def test_a_kept_ships_loss_is_secret_and_can_be_undone(tab):
    last = tab.send_out()
    tab.form("loss", {"track": "hull", "amount": "7"}, voyage=last.id)
    loss = tab.server.stored(last.id).log()[-1]
    assert fields_of(tab.form("ship", submit=False, subject=RIVAL)["form"])["ship.hull"] == "53"
    assert not tab.order("undo", line=loss.number)["refusal"]
    assert fields_of(tab.form("ship", submit=False, subject=RIVAL)["form"])["ship.hull"] == "60"
    assert tab.passed_on() == []


def test_a_port_call_on_the_way_is_secret_too_and_puts_off_its_arrival(tab):
    tab.alter("wick", port=True)
    tab.send_out({"chart.stops": "wick", "ship.morale": "50", "ship.morale_max": "100"})
    assert tab.form("port", {"port.shore_leave": True, "port.profit_factor": "40"}, subject=RIVAL)["view"]
    tab.finish()
    assert f"In secret, {NAME} is ready to sail in" in tab.secret["text"]["en"]
    assert tab.seen_by(GM)["position"]["towards"] == "wick"
    tab.steer(sender=GM)
    tab.steer(sender=GM)
    legs = legs_of(tab)
    assert [bool(leg.setup.port_call) for leg in legs] == [False, True, False, False]
    assert list(map(dates.departure, legs[1:])) == list(map(dates.arrival, legs[:-1]))
    assert tab.passed_on() == []
    tab.order("secret", reveal=True)
    assert len(tab.foundry.journal) == len(legs)


LEAVE = {"ship.morale": "50", "ship.morale_max": "100", "port.shore_leave": True}


def test_a_rival_that_has_made_port_is_revealed_with_its_escort_and_its_trail(tab):
    voyage = tab.send_out({"escorts.0.ship": CONSORT}).id
    call = tab.form("port", LEAVE, subject=RIVAL)["view"]["voyage"]
    tab.finish()
    for each in (call, voyage):
        assert not tab.order("secret", voyage=each, reveal=True)["refusal"]
    assert tab.seen_by(PLAYER, CONSORT)["position"]["place"] == "lantern"
    assert len(tab.seen_by(PLAYER)["sailed"]) == 3


def test_an_escort_that_an_earlier_leg_left_behind_is_revealed_too(tab):
    tab.depart(
        SECRETLY | {"chart.from": "toll", "escorts.0.ship": CONSORT, "pace": "rolls"} | TO_LANTERN, GM, RIVAL
    )
    tab.form("loss", {"track": "formation#0", "amount": "2"}, voyage=tab.voyage)
    tab.finish()
    tab.steer(sender=GM)
    tab.finish()
    assert not tab.plan.escorts and tab.seen_by(PLAYER, CONSORT) is None
    tab.order("secret", reveal=True)
    assert tab.seen_by(PLAYER, CONSORT)["position"]["share"] == 0.5


def test_a_rivals_escort_makes_port_once_it_is_there_and_the_company_waits_for_it(tab):
    leg = tab.send_out({"escorts.0.ship": CONSORT, "chart.stops": "wick"}).id
    tab.form("port", LEAVE, subject=CONSORT)
    tab.finish()
    tab.order("journey", voyage=leg, action="sail_on")
    legs = legs_of(tab)
    assert [each.setup.subject for each in legs] == [RIVAL, CONSORT, RIVAL]
    assert list(map(dates.departure, legs[1:])) == list(map(dates.arrival, legs[:-1]))
