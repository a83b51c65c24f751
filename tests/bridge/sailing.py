"""A table with a small chart, for tests of the Navigate dialog and of journeys."""

from contextlib import contextmanager

from tests.bridge.tabs import CALM_SEED, GM, PLAYER, SHIP, Foundry, GmTab
from voidhelm_bridge.state.transaction import WorldTransaction
from voidhelm_rules.places import Lane, Place, Position

REALM, STARS, DEMESNE = "Winterscale's Realm", "Heathen Stars", "Accursed Demesne"
PLACES = [
    Place(id="toll", name="Tollgate", x=0, y=0, region=REALM),
    Place(id="wick", name="Candlewick", x=40, y=-30, region=REALM),
    Place(id="rest", name="Saint's Rest", x=95, y=-35, region=STARS),
    Place(id="lantern", name="Last Lantern", x=140, y=0, region=DEMESNE),
    Place(id="door", name="Smuggler's Door", x=70, y=5, region=STARS, hidden=True, notes="Pirates"),
    Place(id="isle", name="Lone Isle", x=-30, y=20, region=REALM),
]
CHARTED = {"charts": "best", "base_days": 5, "base_hours": 5}
BLIND = {"charts": "poor", "distance": "across", "crossed": 2, "base_days": 40, "base_hours": 40}
LANES = [
    Lane(id="blind", start="toll", end="lantern", route=BLIND | {"difficulty": 30}),
    Lane(id="first", start="toll", end="wick", route=CHARTED),
    Lane(id="second", start="wick", end="rest", route=CHARTED),
    Lane(id="third", start="rest", end="lantern", route=CHARTED),
    Lane(id="secret-in", start="toll", end="door", route=CHARTED),
    Lane(id="secret-out", start="door", end="lantern", route=CHARTED),
]
TO_LANTERN = {"chart.to": "lantern"}


class ChartedTab(GmTab):
    """The ship starts at Tollgate, unless it is `at` somewhere else, or nowhere."""

    def __init__(self, server, foundry=None, at="toll"):
        server.seed = CALM_SEED
        server.hub.code.offer()
        super().__init__(server, foundry or Foundry(), code=server.codes[-1], features=["chart"])
        self._token = self.token
        with self.world() as world:
            world.chart.change([*PLACES, *LANES])
            if at:
                world.chart.ships.move({SHIP: Position(place=at)})

    def after_a_restart(self, features=("chart",)):
        self.server.restart()
        GmTab.__init__(self, self.server, self.foundry, token=self._token, features=features)

    @contextmanager
    def world(self):
        with self.server.store.transaction():
            yield WorldTransaction(self.server.hub.services, self.foundry.world, self.foundry.system)

    def alter(self, key, **fields):
        with self.world() as world:
            part = world.chart.place(key) or world.chart.lane(key)
            world.chart.change([part.model_copy(update=fields)])

    @property
    def ship(self):
        with self.world() as world:
            return world.ships[SHIP]

    @property
    def chart(self):
        with self.world() as world:
            return world.chart.current

    @property
    def journey(self):
        return self.view["journey"]

    @property
    def plan(self):
        return self.server.stored(self.voyage).plan

    def dialog(self, edits=None, sender=PLAYER):
        return self.form("voyage", edits, sender, submit=False, subject=SHIP)["form"]

    def privately(self, order):
        """As a paired GM's own tab asks."""
        request = self.foundry.request(order, GM, self.updates.get(order.get("voyage"), {}).get("watch"))
        self.send(request | {"private": True})
        self.work()
        return self.replies[request["id"]]

    def steer(self, action="sail_on", sender=PLAYER):
        return self.order("journey", sender, action=action)

    def sail_a_leg(self, edits=TO_LANTERN, sender=PLAYER):
        assert self.depart(edits, sender)["view"]
        self.finish()


def fields_of(form):
    return {field["path"]: field["value"] for section in form["sections"] for field in section["fields"]}


def ids(places):
    return [place["id"] for place in places]
