"""A kept ship that the GMs sail in secret beside the table's own, and what must hold of it afterwards."""

from itertools import pairwise

from voidhelm_bridge.play import dates
from voidhelm_bridge.state.ships import Officer, Ship

from . import journeys, oracle
from .network import PAIRED

RIVAL = "Ship.rival"
SECRET = "Unglimpsed"
"""It is in the names of the ship and of its navigator."""
WARHAMMER = {"hull": 35, "crew": 100, "morale": 100, "crew_rating": 30}, {"navigation_warp": 50}
STAR_WARS = {"hyperdrive": "x2"}, {"astrogation": "4D"}


def is_due(seed):
    """Half of seeds, in runs of twelve, so that some have an escort as well."""
    return seed // 12 % 2 == 0


class Rival:
    """The module's own code tells the time and orders the legs."""

    def __init__(self, people, server, ruleset):
        self.people, self.server, self.chance = people, server, people.chance
        self.views = {}
        values, skills = STAR_WARS if ruleset == "star-wars-d6" else WARHAMMER
        navigator = Officer(id="Officer.rival", name=f"{SECRET} guide", role="navigator", skills=skills)
        self._ship = Ship(id=RIVAL, name=SECRET, values=values, officers=[navigator], secret=True)

    def lay(self):
        self.server.world().ships.put(self._ship)

    def voyages(self):
        world = self.server.world()
        last = world.voyages.last_of(RIVAL)
        return list(world.voyages.secret_voyages_to(last))[::-1] if last else []

    def play(self):
        voyages = self.voyages()
        if not voyages:
            return self._depart()
        last = voyages[-1]
        if prompt := last.save.prompt:
            order = {"do": "answer", "prompt": prompt.number, "answer": {"option": prompt.standing}}
        else:
            loss = {"track": "morale", "amount": "1"}
            order = self.chance.pick(({"do": "look"}, {"do": "form", "form": "loss", "edits": loss}))
        # Whoever else asks after it is turned away, and what they are told is overheard.
        users = (*PAIRED, "unpaired", "player")
        return self.people.click(order | {"voyage": last.id, "submit": True}, users)

    def _depart(self):
        def check(outcome):
            assert not outcome["form"], outcome["form"]

        edits = self.people.ship.edits
        course = {path: value for path, value in edits.items() if path.startswith(("route.", "chart."))}
        course |= {"secret": True} | ({"chart.from": journeys.START} if self.server.charted else {})
        order = {"do": "form", "form": "voyage", "subject": RIVAL, "edits": course, "submit": True}
        self.people.click(order, PAIRED, check)

    def overhear(self, text):
        assert SECRET not in text, "The players were sent word of the secret rival."

    def check(self, now):
        """Returns how many voyages it made."""
        voyages = self.voyages()
        for before, after in pairwise(voyages):
            assert after.setup.journey.leg == before.setup.journey.leg + 1, "A secret leg was sailed twice."
            assert dates.departure(after) == dates.arrival(before), "Its legs' dates do not follow on."
        if not voyages:
            return 0
        last, record = voyages[-1], self.server.world().ships[RIVAL]
        assert not last.is_halted, "Nobody ordered its next leg."
        assert last.state.secrecy.today == now, "The server was not told that the clock had moved."
        assert record.secret and not record.sailed, "It has left a trail for the players."
        if "morale" in last.save.tracks and len(voyages) == 1:
            assert record.values["morale"] == last.save.tracks["morale"], "Its record and its log disagree."
        if last.save.ending:
            due = self.views[last.id]["gm"]["secret"]["due"]
            assert due == (dates.arrival(last) <= now), "The GM was told at the wrong time."
            oracle.check_logs(voyages[-1:], (), set())
        return len(voyages)
