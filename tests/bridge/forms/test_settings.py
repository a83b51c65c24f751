from tests.bridge.sheets.worlds import problems, values
from tests.bridge.tabs import CALM_SEED, SHIP


def test_a_switched_ruling_waits_for_the_next_voyage(gm):
    gm.depart()
    gm.form("settings", {"rulings.hull_loss_costs_crew": False})
    gm.finish()
    assert gm.foundry.tracks() == (27, 92, 92)
    gm.depart()
    gm.finish()
    assert gm.foundry.tracks() == (19, 92, 92)


def test_reviewing_losses_starts_at_once(gm):
    gm.depart()
    gm.form("settings", {"review_losses": True})
    gm.answer()
    assert gm.prompt["key"] == "loss"


def test_a_bad_ruling_is_shown_by_its_field_and_nothing_is_saved(server, gm):
    form = gm.form("settings", {"rulings.chase_degrees": "none", "pace": "rolls"})["form"]
    (problem,) = (field["problem"] for field in form["sections"][-1]["fields"] if field["problem"])
    assert problem["en"] == "Degrees to win a Stern Chase: should be a whole number, not “none”"
    assert problem["values"]["cause"]["key"] == "common.invalid.int_parsing"
    server.seed = CALM_SEED
    assert gm.depart()["view"]["pace"] == "decisions"


def test_changing_the_ruleset_keeps_the_edits_made_under_each(gm):
    warp = {"rulings.mathhammer": True, "approve.rogue-trader.0": False}
    jump = {"ruleset": "star-wars-d6", "rulings.difficulty": "15", "pace": "rolls"}
    gm.form("settings", warp | {"rulings.duration_test": "estimate"} | jump)
    assert values(gm.form("settings", submit=False), *jump) == tuple(jump.values())
    assert values(gm.form("settings", {"ruleset": "rogue-trader"}, submit=False), *warp) == (True, False)
    shown = gm.form("settings", {"ruleset": "black-crusade"}, submit=False)
    assert values(shown, "rulings.duration_test") == ("estimate",)


def test_a_bad_ruling_that_is_out_of_view_is_named(gm):
    (problem,) = gm.form("settings", {"rulings.chase_degrees": "0", "ruleset": "black-crusade"})["form"][
        "problems"
    ]
    assert "Rogue Trader" in problem["en"] and "Stern Chase” should be at least 1" in problem["en"]


def test_the_gm_says_once_what_an_unknown_component_is(gm):
    names = ("Ojo del  Vacío", "Ojo del Vacío (Best)", "Ojo del Vacío roto")
    gm.foundry.actors[SHIP]["items"] = [{"name": name, "type": "shipComponent"} for name in names]
    name, means = "names.rogue-trader.0.name", "names.rogue-trader.0.means"
    assert list(problems(gm.form("settings", {name: "ojo del vacio"}))) == [means]
    gm.form("settings", {name: "ojo del vacio", means: "sextant"})
    gm.depart()
    gm.form("settings", {name: ""})
    gm.server.restart()
    assert [key for _, key in gm.server.stored(gm.voyage).plan.recognised] == ["sextant", "sextant"]
    assert values(gm.server.paired_tab().form("settings", submit=False), name) == ("",)
