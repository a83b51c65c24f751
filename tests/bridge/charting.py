"""A paired GM at the chart window, with the copies of the chart that they and a player would hold."""

from contextlib import contextmanager

from tests.bridge.tabs import GM, PLAYER, SHIP, Foundry, GmTab, refusal
from voidhelm_bridge.state.transaction import WorldTransaction


def with_frame(copy, frame):
    """As the module does it: a whole chart replaces the copy, and differences need the revision before."""
    assert frame["since"] is None or frame["since"] == copy["revision"]
    merged = {key: value for key, value in frame.items() if key not in ("since", "removed", "looks")}
    lanes = [lane | {"look": frame["looks"][lane["look"]]} for lane in frame["lanes"]]
    for kind, parts in {"places": frame["places"], "lanes": lanes}.items():
        old = {} if frame["since"] is None else copy[kind]
        kept = {key: part for key, part in old.items() if key not in frame["removed"]}
        merged[kind] = kept | {part["id"]: part for part in parts}
    return merged


class Cartographer(GmTab):
    def __init__(self, server, foundry=None, features=("chart", "news")):
        server.hub.code.offer()
        super().__init__(server, foundry or Foundry(), code=server.codes[-1], features=list(features))

    def after_a_restart(self):
        self.server.restart()
        super().__init__(self.server, self.foundry, token=self.token, features=["chart"])

    def privately(self, order, sender=GM, request_id=None):
        request = self.foundry.request(order, sender, request_id=request_id) | {"private": True}
        self.server.now += 0.1
        self.send(request)
        return self.replies[request["id"]]

    def edit(self, edit, **fields):
        """Returns the key of the refusal, if there is one."""
        return refusal(self.privately({"do": "edit_chart", "change": {"edit": edit} | fields}))

    def fill(self, form, subject="", edits=None):
        """With `edits` it is submitted. Returns the form, unless it has closed."""
        order = {"do": "form", "form": form, "subject": subject, "edits": edits or {}, "submit": bool(edits)}
        reply = self.privately(order)
        assert not reply["refusal"], reply["refusal"]
        return reply["form"]

    def add(self, name, x=0, y=0):
        assert not self.edit("add_place", name=name, x=x, y=y)
        return self.last_update["private"]["places"][0]["id"]

    def join(self, start, end):
        assert not self.edit("add_lane", start=start, end=end)
        return self.last_update["private"]["lanes"][0]["id"]

    def put_ship(self, place, **fields):
        return self.edit("put_ship", ship=SHIP, name="Patient Ledger", place=place, **fields)

    @property
    def chart_updates(self):
        return [frame for frame in self.frames if frame["type"] == "chart"]

    @property
    def last_update(self):
        return self.chart_updates[-1]

    @property
    def shown(self):
        return with_frame(None, self.privately({"do": "chart"})["chart"])

    @property
    def public(self):
        self.server.now += 0.1
        return with_frame(None, self.ask({"do": "chart"}, PLAYER)["chart"])

    @contextmanager
    def world(self):
        """A transaction whose changes every tab is told of."""
        with self.server.store.transaction():
            world = WorldTransaction(self.server.hub.services, self.foundry.world, self.foundry.system)
            yield world
            self.server.hub.worlds[self.foundry.world].announce(world)

    @property
    def chart(self):
        with self.world() as world:
            return world.chart.current

    def named(self, name):
        return next(place for place in self.chart.places.values() if place.name == name)


def names(chart):
    return sorted(place["name"] for place in chart["places"].values())
