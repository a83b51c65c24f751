"""The campaign in a release's fixture: a chart, a deck, a refit, a journey half sailed, and a rival."""

from copy import deepcopy

from tests.bridge.forms.test_port import REPAIRS, make_port
from tests.bridge.sailing import TO_LANTERN
from tests.bridge.sheets.worlds import ListedFoundry
from tests.bridge.tabs import GM, PLAYER, SHIP, GmTab
from tests.bridge.writing import GHOST_SHIP, Writer
from voidhelm_bridge.state.ships import Officer, Ship

WORLD = "expanse"
FEATURES = ("chart", "news", "secrets")
ESCORT, RIVAL = "Actor.sword", "Ship.rival"


class Campaigner(Writer):
    """Its GM always asks from a paired tab."""

    @classmethod
    def returning(cls, server, foundry, token):
        tab = cls.__new__(cls)
        GmTab.__init__(tab, server, foundry, token=token, features=FEATURES)
        return tab

    def send(self, frame):
        super().send(frame | {"private": True} if frame.get("sender") == GM else frame)

    @property
    def belongings(self):
        """What the GM would miss, as their windows are told it."""
        chart = self.privately({"do": "chart"})["chart"]
        return {
            "places": _by_id(chart["places"], "name", "x", "y", "hidden", "notes"),
            "lanes": _by_id(chart["lanes"], "start", "end"),
            "ships": _by_id(chart["ships"], "name"),
            "decks": self.contents,
            "queued": self.queued,
        }


def its_foundry(actors=None):
    foundry = ListedFoundry(actors=actors)
    foundry.world, foundry.new = WORLD, True
    return foundry


def _by_id(parts, *keys):
    return {part["id"]: {key: part[key] for key in keys} for part in parts}


def _send_out_a_rival(gm):
    skills = dict.fromkeys(("navigation_warp", "navigation_stellar", "psyniscience", "pilot"), 90)
    navigator = Officer(id="Officer.vane", name="Vane", role="navigator", player=False, skills=skills)
    values = {"hull": 60, "crew": 100, "morale": 100, "crew_rating": 60}
    with gm.world() as world:
        world.ships.put(Ship(id=RIVAL, name="Gilded Spite", values=values, officers=[navigator]))
    assert gm.depart({"secret": True, "chart.from": "toll", "chart.to": "wick"}, GM, RIVAL)["view"]
    return gm.voyage


def half_sailed(server):
    """Returns Foundry's side of it. The second of three legs waits for a roll, with an event queued."""
    foundry = its_foundry()
    escort = foundry.actors[ESCORT] = deepcopy(foundry.actors[SHIP]) | {"uuid": ESCORT, "name": "Sword"}
    escort["source"]["crew"]["namedCrew"] = {}
    foundry.edit("hull.integrity.value", 27)
    gm = Campaigner.returning(server, foundry, Campaigner(server, foundry).token)
    gm.alter("wick", port=True)
    gm.write(GHOST_SHIP)
    rival = _send_out_a_rival(gm)

    gm.sail_a_leg(TO_LANTERN | {"escorts.0.ship": ESCORT, "pace": "rolls"}, GM)
    make_port(gm, REPAIRS | {"pace": "rolls"})
    assert gm.steer(sender=PLAYER)["view"]["journey"]["leg"] == 1
    gm.enqueue(GHOST_SHIP["name"])
    return {
        "actors": foundry.actors,
        "voyage": gm.voyage,
        "waiting_for": gm.prompt["key"],
        "rival": rival,
        "belongings": gm.belongings,
    }
