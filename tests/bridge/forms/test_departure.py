from tests.bridge.tabs import PLAYER, ROUTE, SHIP


def test_hand_edits_are_believed_after_an_import_has_wiped_the_receipts(gm):
    gm.depart()
    gm.finish()
    gm.foundry.actors[SHIP]["receipts"] = []
    gm.depart()
    gm.foundry.edit("hull.integrity.value", 3)
    gm.answer()
    assert (gm.foundry.tracks(), gm.prompt["key"]) == ((0, 89, 89), "crippled")


def test_a_player_who_departs_under_standing_orders_leaves_the_gm_their_questions(gm):
    gm.depart(ROUTE | {"pace": "orders"}, PLAYER)
    gm.answer("incursion")
    assert gm.prompt["key"] == "soul"


def test_the_dialog_cannot_change_the_points_on_an_officers_sheet(gm):
    gm.foundry.edit("fate.value", 2, "Actor.pilot")
    gm.depart(ROUTE | {"officers.1.fate": "0", "officers.1.player": True})
    gm.answer("incursion")
    gm.answer("fail")
    assert [gm.foundry.value(f"{track}.value", "Actor.pilot") for track in ("fate", "wounds")] == [2, 0]
