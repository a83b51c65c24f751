from tests.bridge.tabs import NAVIGATOR, ROUTE, Foundry, lr_actors, refusal
from voidhelm_rules.engine.audit import audit

HULL = "hull.integrity.value"


def hull_loss(gm):
    return next(line["number"] for line in gm.foundry.lines("change") if line["event"]["track"] == "hull")


def steps(gm):
    (field,) = gm.form("rewind", submit=False, voyage=gm.voyage)["form"]["sections"][0]["fields"]
    return {choice["label"]["en"].partition(": ")[2]: choice["key"] for choice in field["choices"]}


def rewind_to(gm, step):
    (beat,) = (key for label, key in steps(gm).items() if label.startswith(step))
    return gm.form("rewind", {"beat": beat}, voyage=gm.voyage)


def sailed(gm):
    gm.depart()
    gm.finish()
    return gm


def test_undo_gives_back_only_what_the_sheet_really_lost_and_only_once(gm):
    gm.depart()
    gm.idle = True
    gm.answer()
    gm.foundry.edit(HULL, 3)
    assert refusal(gm.order("undo", line=2)) == "still_writing"
    gm.idle = False
    gm.work()
    gm.foundry.edit(HULL, 10)
    gm.order("undo", line=hull_loss(gm))
    assert gm.foundry.tracks() == (13, 92, 92)
    assert refusal(gm.order("undo", line=hull_loss(gm))) == "nothing_to_undo"


def test_a_rewind_from_the_ending_keeps_hand_edits_and_the_log_and_seals_new_dice(server, gm):
    sailed(gm).foundry.edit("crew.count.value", 50)
    gm.order("undo", line=hull_loss(gm))
    gm.foundry.edit(HULL, 30)
    server.seed = "another"
    rewind_to(gm, "Aetheric Breakers")

    assert gm.foundry.tracks() == (30, 58, 100)
    assert (gm.view["ending"], gm.view["gm"]["clock"], gm.prompt["key"]) == (None, None, "test.lookout")
    assert [line["struck"] for line in gm.foundry.lines("ending")] == [True]
    gm.finish()
    log = [line.event for line in server.stored(gm.voyage).log()]
    assert len(set(audit(log).seals)) == 2


def test_a_rewind_gives_a_spent_point_back(server):
    gm = server.paired_tab(Foundry(actors=lr_actors(fate=1)))
    gm.depart(ROUTE | {"pace": "rolls"})
    gm.answer()
    gm.answer("fate_bonus")
    assert gm.foundry.value("fate.value", NAVIGATOR) == 0
    rewind_to(gm, "Distance")
    assert gm.foundry.value("fate.value", NAVIGATOR) == 1


def test_no_step_is_named_by_a_roll_that_is_being_held_back(gm):
    gm.depart()
    assert not [label for label in steps(gm) if "Steering" in label]
    gm.answer()
    assert "Steering: Navigator rolled 75 against 55. Failed by 2 degrees" in steps(gm)


def test_a_voyage_cannot_be_rewound_once_its_ship_has_sailed_again(gm):
    first = sailed(gm).voyage
    gm.depart()
    gm.voyage = first
    assert refusal(rewind_to(gm, "Aetheric Breakers")) == "sailed_since"


def test_a_rewind_strikes_the_ending_in_the_journal_and_renews_a_declined_offer_of_the_clock(gm):
    sailed(gm).order("clock", now=None)
    rewind_to(gm, "Distance")
    (log,) = gm.foundry.journal.values()
    assert [line["struck"] for line in log["lines"] if line["event"]["kind"] == "ending"] == [True]
    gm.finish()
    assert gm.view["gm"]["clock"]


def test_a_rewind_does_not_show_players_the_roll_behind_an_encounter_that_never_came(gm):
    gm.depart()
    rewind_to(gm, "Distance")
    assert 75 not in [line["event"]["total"] for line in gm.foundry.lines("test") if line["struck"]]


def test_crew_who_may_still_be_cured_cannot_be_undone(gm):
    gm.depart()
    gm.answer("sickness")
    fallen = gm.foundry.lines("change")[0]
    assert refusal(gm.order("undo", line=fallen["number"])) == "nothing_to_undo"
