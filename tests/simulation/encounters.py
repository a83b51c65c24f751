"""GMs who write, queue and improvise events while the ship sails, and what must hold of them afterwards."""

from collections import Counter
from itertools import count

from tests.bridge.tabs import SHIP
from voidhelm_bridge.state.decks import queue_of

from .network import PAIRED

SECRET = "Unplayed"
"""It is in all of their notes, and in the name of every event that they never let play."""


class Encounters:
    def __init__(self, people, server, ruleset):
        self.people, self.server, self.chance = people, server, people.chance
        self.track, self.skill = ("damage", "repair") if ruleset == "star-wars-d6" else ("morale", "command")
        self.written, self.wanted, self.queued = set(), Counter(), set()
        self._numbers = count()

    def play(self):
        moves = [
            self.write,
            self.write,
            self.write_a_secret,
            self.enqueue,
            self.enqueue,
            self.improvise,
            self.look,
        ]
        self.chance.pick(moves)()

    def _fields(self, name):
        edits = {"name": name, "notes": f"{SECRET} notes", "holds": self.chance.one_in(3)}
        if self.chance.one_in(2):
            edits |= {"effects.0.track": self.track, "effects.0.amount": "1"}
        if self.chance.one_in(2):
            edits |= {"test.skill": self.skill, "test.failed.effects.0.track": self.track}
            edits |= {"test.failed.effects.0.amount": "1d2"}
        return edits

    def write(self, kind="Apparition"):
        name = f"{kind}-{next(self._numbers)}"
        order = {"do": "form", "form": "event", "edits": self._fields(name), "submit": True}
        self.people.click(order, (*PAIRED, "unpaired"), lambda _: self.written.add(name))

    def write_a_secret(self):
        self.write(SECRET)

    def _events(self):
        return [
            (deck, event) for deck in self.server.world().rules.with_decks().decks for event in deck.events
        ]

    def enqueue(self):
        """Each is queued by one click at most, so none may be played twice."""
        fresh = [
            pair for pair in self._events() if SECRET not in pair[1].name and not self.wanted[pair[1].name]
        ]
        if fresh:
            deck, event = self.chance.pick(fresh)
            self.wanted[event.name] += 1
            action = {"action": "queue", "ship": SHIP, "deck": deck.id, "event": event.id}
            self.people.click(
                {"do": "decks", "action": action}, PAIRED, lambda _: self.queued.add(event.name)
            )

    def improvise(self):
        if self.people.view:
            name = f"Whim-{next(self._numbers)}"
            self.wanted[name] += 1
            self.people.order("form", PAIRED, form="improvise", edits=self._fields(name), submit=True)

    def look(self):
        self.people.click({"do": "decks"}, (*PAIRED, "unpaired", "player"))

    def forget(self):
        """A restored backup may be from before any of them."""
        self.written.clear()
        self.queued.clear()

    def overhear(self, text):
        assert SECRET not in text, "The players were sent an event that was never played, or its notes."

    def check(self, log):
        """Returns how many were played."""
        stored = Counter(event.name for _, event in self._events())
        assert max(stored.values(), default=1) == 1, f"One click wrote two events: {stored}"
        assert self.written <= set(stored), f"An event was lost: {self.written - set(stored)}"
        chapters = (line.event for line in log if line.event.kind == "chapter" and not line.struck)
        played = Counter(chapter.text.en for chapter in chapters if chapter.key == "own_event")
        accounted = played + Counter(event.name for event in queue_of(self.server.world().documents, SHIP))
        assert accounted <= self.wanted, f"An event was played or queued twice: {accounted - self.wanted}"
        assert self.queued <= set(accounted), f"A queued event vanished: {self.queued - set(accounted)}"
        return played.total()
