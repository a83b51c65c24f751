"""Long lists, and what is said at their limits."""

import pytest

from tests.bridge.sheets.worlds import ListedFoundry, notes
from tests.bridge.tabs import GM, PILOT, ROUTE, SHIP
from voidhelm_bridge.forms.ships.ship_draft import ShipDraft
from voidhelm_rules.voidship.plan import SKILLS


@pytest.fixture
def gm(server):
    return server.paired_tab(ListedFoundry())


def typed(officers=2, components=2, weapons=0):
    """Edits that bring the sample ship's lists up to these lengths."""
    person = {"name": "Armsman", "wounds": "1"} | {f"skills.{skill}": "30" for skill in SKILLS[5:15]}
    gun = {"name": "Gun", "strength": "2", "damage": "1d10"}
    return (
        {f"officers.{row}.{key}": value for row in range(2, officers) for key, value in person.items()}
        | {f"ship.components.{row}": f"Hold {row}" for row in range(2, components)}
        | {f"ship.weapons.{row}.{key}": value for row in range(weapons) for key, value in gun.items()}
    )


def test_the_longest_lists_are_taken_whole_in_no_more_passes_than_one_row(gm, monkeypatch):
    passes, lay_out = [], ShipDraft.lay_out
    monkeypatch.setattr(ShipDraft, "lay_out", lambda *given: passes.append(1) or lay_out(*given))
    gm.form("voyage", ROUTE | typed(3), submit=False, subject=SHIP)
    few = len(passes)
    gm.ask(
        {"do": "form", "form": "voyage", "subject": SHIP, "edits": ROUTE | typed(60, 200, 40), "submit": True}
    )
    plan = gm.server.stored(gm.voyage).plan
    assert (len(plan.officers), len(plan.ship.components), len(plan.ship.weapons)) == (60, 200, 40)
    assert (plan.officers[-1].wounds, len(passes)) == (1, 2 * few)


@pytest.mark.parametrize(
    ("lengths", "problem"),
    [
        ({"officers": 61}, "officers: has more than 60"),
        ({"components": 201}, "ship.components: has more than 200"),
        ({"weapons": 41}, "ship.weapons: has more than 40"),
    ],
)
def test_one_row_too_many_is_refused_by_name(gm, lengths, problem):
    assert problem in gm.depart(ROUTE | typed(**lengths), GM)["form"]["problems"][0]["en"]


def test_a_kept_ship_is_not_saved_with_more_officers_than_can_sail(gm):
    edits = {"ship.name": "Oath", "ship.hull": "30"} | {
        f"officers.{row}.name": "Armsman" for row in range(61)
    }
    assert "officers: has more than 60" in gm.form("ship", edits)["form"]["problems"][0]["en"]


def test_whatever_is_cut_from_the_sheets_is_named(gm):
    actors, gun = gm.foundry.actors, {"type": "shipWeapon", "source": {"strength": 500, "damage": "1d10"}}
    actors[SHIP]["name"] = "Long " * 30
    actors[SHIP]["items"] += [{"name": f"Hold {n}", "type": "shipComponent"} for n in range(3, 202)]
    actors[SHIP]["items"] += [gun | {"name": f"Gun {n}"} for n in range(1, 42)]
    gm.foundry.party = [f"Actor.hand{n}" for n in range(59)]
    actors |= {uuid: actors[PILOT] | {"uuid": uuid} for uuid in gm.foundry.party}
    said = notes(gm.form("voyage", submit=False, subject=SHIP))
    for remark in ("“Hold 201”", "“Gun 41”", "cut short: “Long", "that is what Gun 1 has", "60 officers"):
        assert remark in said
    assert "no sheet any more" not in said


@pytest.mark.parametrize("form", ["voyage", "mapping"])
def test_a_list_of_actors_says_where_it_stops(gm, form):
    request = gm.foundry.request({"do": "form", "form": form, "subject": SHIP})
    crowd = [{"uuid": f"Actor.{n}", "name": f"Hand {n:04}", "type": "explorer"} for n in range(1001)]
    request["surroundings"] |= {"directory": crowd, "unlisted": 7}
    gm.send(request)
    said = notes(gm.replies[request["id"]])
    assert "stops at “Hand 0999”" in said and "last 7 in its directory" in said
