from tests.bridge.tabs import CALM_SEED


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
