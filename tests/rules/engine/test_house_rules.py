import tomllib
from importlib.resources import files

import pytest

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.prompts import Controls

ROGUE_TRADER, BLACK_CRUSADE, STAR_WARS = BUILT_IN[:3]
FLAVOUR = "{hull} {0} <b>[[/r 1d6]]</b> [red]%s"


def example(name):
    return files("voidhelm_bridge").joinpath(f"examples/{name}.toml").read_text("utf-8")


def house(text, ruleset=ROGUE_TRADER):
    return Rules.of(ruleset, tomllib.loads(text))


def sail(rules, voyage, seed="1"):
    plan = rules.plan(tomllib.loads(voyage))
    controls = Controls(pace="orders", waved_through=list(rules.ruleset.encounters(plan.tables)))
    game = Game.board(rules.ruleset, plan, seed, controls)
    game.proceed()
    assert game.save.ending
    return game.events


def first(events, label):
    return next(event for event in events if event.kind == "test" and event.label.en == label)


@pytest.mark.parametrize("ruleset", BUILT_IN, ids=lambda ruleset: ruleset.key)
def test_any_ruling_can_be_switched_and_no_other_moves(ruleset):
    stock = Rules.of(ruleset).rulings
    for key, usual in stock:
        choices = [each for each in type(stock).model_fields[key].examples or () if each != usual]
        other = not usual if isinstance(usual, bool) else choices[0] if choices else usual + 1
        assert dict(Rules.of(ruleset, {"rulings": {key: other}}).rulings) == dict(stock) | {key: other}


def test_a_voyage_files_own_rulings_come_first():
    rules = house("[rulings]\nchase_degrees = 3\nmathhammer = true")
    rulings = rules.plan(tomllib.loads(example("prepared") + "\n[rulings]\nchase_degrees = 5")).rulings
    assert (rulings.chase_degrees, rulings.mathhammer) == (5, True)


def test_a_new_region_component_and_chart_count_in_play():
    voyage = example("prepared").replace("Accursed Demesne", "drowned veil").replace('"good"', '"Heirloom"')
    events = sail(house(example("house-rules")), voyage.replace("Warp Sextant", "Old saint's lantern"))
    # Psyniscience 60, obscured −10, the lantern +10.
    assert first(events, "Finding the Astronomican").target == 60
    assert {40, -10} <= {term.value for term in first(events, "Steering").modifiers}


def test_a_row_is_changed_by_its_key_or_its_name_and_taken_out_with_false():
    tables = house(
        '[regions]\n"the cauldron".route = "stable"\nHeathen-Stars = false\n'
        '[components."Warp Sextant"]\nsteering = 5\n[charts]\nuncommon = 5'
    ).tables
    assert tables.conditions("cauldron") == ("stable", "shrouded")
    assert ("heathen_stars" in tables.regions, tables.components["sextant"].steering) == (False, 5)
    assert (tables.charts["uncommon"], tables.charts["common"]) == (5, 0)
    assert Rules.of(ROGUE_TRADER).tables.conditions("cauldron") == ("surly", "shrouded")


@pytest.mark.parametrize("worded", [True, False])
@pytest.mark.parametrize(
    ("ruleset", "voyage", "table", "row", "track"),
    [
        (ROGUE_TRADER, "reckless", "encounters", {"low": 0, "high": 0, "losses": {"Morale": 3}}, "morale"),
        (
            BLACK_CRUSADE,
            "black-crusade",
            "encounters",
            {"low": 1, "high": 100, "losses": {"crew": 3}},
            "crew",
        ),
        (STAR_WARS, "star-wars", "mishaps", {"low": 2, "high": 12, "damage": "light"}, "damage"),
    ],
    ids=["rogue-trader", "black-crusade", "star-wars-d6"],
)
def test_a_new_encounter_is_played_and_its_flavour_stays_text(ruleset, voyage, table, row, track, worded):
    words = {"name": "The {toll}", "text": FLAVOUR} if worded else {}
    rules = Rules.of(ruleset, {table: dict.fromkeys(ruleset.tables[table], False) | {"toll": row | words}})
    events = [event for seed in "1234" for event in sail(rules, example(voyage), seed)]
    chapter = next(event for event in events if event.kind == "chapter" and event.encounter)
    assert chapter.text.en == words.get("name", "toll")
    assert not worded or chapter.flavour.en == FLAVOUR
    change = next(event for event in events[events.index(chapter) :] if event.kind == "change")
    assert (change.track, change.after - change.before) == (track, 1 if track == "damage" else -3)


def test_a_star_chart_for_every_ship_is_steered_by():
    rules = house(
        '[star_charts.lane]\nname = "Lane"\nquality = "Best"\nsystems = ["karlack", "Hethgard"]',
        BLACK_CRUSADE,
    )
    assert rules.plan(tomllib.loads(example("black-crusade").replace('charts = "good"', ""))).charts == "best"


MISTAKES = {
    ROGUE_TRADER: {
        "[region.veil]": "region: unknown key; did you mean “regions”?",
        "rulings.mathammer = true": "rulings.mathammer: unknown key; did you mean “mathhammer”?",
        'regions.cauldron.rout = "stable"': "regions.cauldron.rout: unknown key; did you mean “route”?",
        'regions.caldron.route = "stable"': "If it is not new: did you mean “cauldron”?",
        'regions.maw.route = "sturly"': "regions.maw.route: “sturly” is not known; did you mean “surly”?",
        "regions.caldron = false": "there is no such row to take out; did you mean “cauldron”?",
        "routes.surly = false": "regions.cauldron.route: “surly” is not known",
        "charts.godo = 15": "charts.godo: unknown key; did you mean “good”?",
        "charts.common = false": "charts.common: is the default",
        "charts.fine = 5\ncharts.FINE = 6": "charts.fine: is given twice",
        "charts.best = 5\ncharts.Best = 6": "charts.best: is given twice",
        'charts."" = 5': "cannot be a row’s key",
        'charts."v1.5" = 5': "cannot be a row’s key",
        "charts = 5": "charts: should be a table",
        'components.mine.name = "warp sextant"': "components.mine.name: is already the name of “sextant”",
        "encounters.storm = false": "there is a gap at 3, between “sickness” and “horror”",
        "encounters.storm.high = 4": "“storm” and “horror” overlap at 4",
        "encounters.current = false": "there is a gap at 0, below “breakers”",
        "encounters.storm.high = 2": "encounters.storm: low (3) is above high (2)",
        "encounters.storm.losses.moral = 1": "did you mean “morale”?",
        "encounters.storm.losses = { crew = 1, Crew = 2 }": "encounters.storm.losses.crew: is given twice",
        "encounters.other = { low = 6, high = 6 }": "encounters.other: cannot be a row’s key",
        'encounters."?veto" = { low = 6, high = 6 }': "cannot be a row’s key",
    },
    BLACK_CRUSADE: {
        "encounters.clear.high = 95": "there is a gap at 96–100, above “clear”",
        "encounters.threat.low = 10": "“disaster” and “threat” overlap at 10–15",
        "encounters.clear.high = 101": "81–101 reaches outside what can be rolled",
        "encounters.clear.high = 99\nencounters.corruption = { low = 100, high = 100 }": "voyage’s figures",
        "durations.normal.low = 6": "durations: there is a gap at 5",
        "star_charts.lane = false": "there is no such row to take out",
    },
    STAR_WARS: {
        "mishaps.mynocks = false": "mishaps: there is a gap at 9, between “off_course” and “close_call”",
        'mishaps.mynocks.delay = "2 days"': "mishaps.mynocks.delay: “2 days” is not dice",
        'systems.weapon = "Guns"': "systems.weapon: unknown key; did you mean “weapons”?",
    },
}


@pytest.mark.parametrize(
    ("ruleset", "text"), [pytest.param(each, text, id=text) for each in MISTAKES for text in MISTAKES[each]]
)
def test_a_mistake_is_named(ruleset, text):
    with pytest.raises(BadInput) as bad:
        house(text, ruleset)
    assert MISTAKES[ruleset][text] in str(bad.value)


def test_a_table_of_thousands_of_rows_is_refused_before_they_are_compared():
    with pytest.raises(BadInput, match="regions: has more than 200 entries"):
        Rules.of(ROGUE_TRADER, {"regions": {f"r{n}": {} for n in range(20_000)}})
