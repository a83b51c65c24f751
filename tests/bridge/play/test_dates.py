import json

from tests.bridge.play.test_clock import DAY, jump, took
from tests.bridge.play.test_reversal import sailed
from tests.bridge.sailing import ChartedTab, fields_of
from tests.bridge.tabs import PLAYER


def dates(shown):
    """The Imperial date where there is one, and otherwise the time."""
    return [date and (date["imperial"] or date["time"]) for date in shown]


def on_cards(gm):
    cards = [card for card in gm.foundry.cards.values() if card["voyage"] == gm.voyage]
    assert not any(card["departed"] for card in cards[1:]) and not any(card["ended"] for card in cards[:-1])
    return dates([cards[0]["departed"], cards[-1]["ended"]])


def in_the_log(gm):
    (log,) = (each for each in gm.foundry.journal.values() if each["voyage"] == gm.voyage)
    return dates([log["departed"], log["ended"]])


def listed(gm):
    return [dates(row["dates"]) for row in gm.ask({"do": "look"}, PLAYER)["fleet"] if row["voyage"]]


def today(gm, **edits):
    return fields_of(gm.form("settings", edits, submit=False)["form"]).get("imperial_date")


def test_with_no_imperial_date_a_voyage_has_the_worlds_time_in_the_worlds_own_days(gm):
    gm.foundry.now = {"time": 500, "calendar": {"hours_per_day": 30}}
    sailed(gm)
    expected = [500, 500 + took(gm) // DAY * 30 * 3600]
    assert on_cards(gm) == in_the_log(gm) == dates(gm.view["dates"]) == listed(gm)[0] == expected


def test_imperial_dates_run_from_the_day_on_which_the_gm_gave_one(gm):
    gm.foundry.now = {"time": 7 * DAY}
    gm.form("settings", {"imperial_date": "3000816 m41"})
    gm.foundry.now = {"time": 107 * DAY}
    assert today(gm) == "3.273.816.M41"
    gm.depart()
    assert gm.view["dates"][1]["imperial"].startswith("9."), "a date in the warp is approximate"
    gm.finish()
    assert took(gm) == 250 * DAY
    assert on_cards(gm) == in_the_log(gm) == listed(gm)[0] == ["3.273.816.M41", "3.958.816.M41"]


def test_a_date_that_cannot_be_read_is_turned_back_and_a_blank_one_is_the_worlds_calendar(gm):
    gm.form("settings", {"imperial_date": "816.M41"})
    assert "not an Imperial date" in json.dumps(gm.form("settings", {"imperial_date": "Tuesday"})["form"])
    gm.form("settings", {"show_odds": False})
    assert today(gm) == "000.816.M41"
    gm.form("settings", {"imperial_date": " "})
    assert (today(gm), on_cards(sailed(gm))[0]) == ("", 0)


def test_a_new_date_reaches_a_voyage_until_its_clock_is_settled(gm):
    sailed(gm).form("settings", {"imperial_date": "816.M41"})
    expected = ["000.816.M41", "684.816.M41"]
    assert on_cards(gm) == in_the_log(gm) == listed(gm)[0] == expected
    gm.order("clock", now=None)
    gm.form("settings", {"imperial_date": "830.M41"})
    assert on_cards(gm) == in_the_log(gm) == listed(gm)[0] == expected


def test_star_wars_has_no_imperial_dates(server):
    first = server.paired_tab()
    first.form("settings", {"imperial_date": "816.M41"})
    first.leave()
    gm = jump(server, 10)
    gm.finish()
    assert (today(gm), on_cards(gm)) == (None, [0, took(gm)])


def test_a_tab_that_does_not_say_the_time_gets_no_dates_and_loses_none(gm):
    gm.form("settings", {"imperial_date": "816.M41"})
    gm.foundry.now = None
    gm.form("settings", {"show_odds": False})
    assert (today(gm), on_cards(sailed(gm)), listed(gm)) == (None, [None, None], [[]])
    gm.foundry.now = {"time": 0}
    assert today(gm) == "000.816.M41"


def test_a_leg_begins_when_the_last_ended_whether_or_not_the_clock_was_moved(server):
    tab = ChartedTab(server)
    tab.sail_a_leg()
    first = on_cards(tab)
    tab.steer()
    tab.finish()
    second = on_cards(tab)
    assert second == [first[1], first[1] + took(tab)]
    tab.order("clock", now=0)
    tab.foundry.now = {"time": second[1]}
    tab.steer()
    assert on_cards(tab)[0] == second[1]


def test_a_date_that_the_crew_has_lost_is_the_gms_alone_until_it_is_found(gm):
    gm.depart()
    gm.order("pace", pace="rolls")
    gm.answer("current")
    true, shown = gm.view["dates"][1], gm.updates[gm.voyage]["public"]["dates"][1]
    assert true["lost"] and true["time"] is not None
    assert (shown["time"], shown["imperial"], shown["lost"]) == (None, "", True)
    gm.finish()
    assert on_cards(gm) == [0, took(gm)]


def test_a_voyage_that_ends_with_the_date_lost_does_not_give_it(gm):
    gm.form("settings", {"imperial_date": "816.M41"})
    gm.depart()
    gm.order("pace", pace="rolls")
    gm.answer("current")
    gm.order("act", action="abandon")
    (record,) = gm.foundry.records.values()
    public = (gm.updates[gm.voyage]["public"]["dates"], record["rows"][0]["dates"])
    assert [on_cards(gm), in_the_log(gm), *listed(gm), *map(dates, public)] == [["000.816.M41", None]] * 5
    assert gm.view["dates"][1]["imperial"]
