"""GMs who write, queue and improvise events while the ship sails, and what must hold of them afterwards."""

from collections import Counter
from itertools import count

from tests.bridge.tabs import SHIP
from voidhelm_bridge.state.decks import queue_of

from .network import PAIRED

SECRET = "Unplayed"
"""It is in all of their notes, and in the name of every event that they never let play."""
LOOSE, DEALT = "Apparition", "Portent"
"""How the names begin of those that they queue, and of those that a deck may deal again and again."""


class Encounters:
    def __init__(self, people, server, ruleset):
        self.people, self.server, self.chance = people, server, people.chance
        self.track, self.skill = ("damage", "repair") if ruleset == "star-wars-d6" else ("morale", "command")
        self.written, self.wanted, self.queued = set(), Counter(), set()
        self._numbers = count()

    def play(self):
        moves = [self.write, self.enqueue, self.fill_a_deck] * 2
        self.chance.pick([*moves, self.write_a_secret, self.improvise, self.look])()

    def _fields(self, name):
        edits = {"name": name, "notes": f"{SECRET} notes", "holds": self.chance.one_in(3)}
        if self.chance.one_in(2):
            edits |= {"effects.0.track": self.track, "effects.0.amount": "1"}
        if self.chance.one_in(2):
            edits |= {"test.skill": self.skill, "test.failed.effects.0.track": self.track}
            edits |= {"test.failed.effects.0.amount": "1d2"}
        return edits

    def write(self, kind=LOOSE, subject=""):
        name = f"{kind}-{next(self._numbers)}"
        order = {
            "do": "form",
            "form": "event",
            "subject": subject,
            "edits": self._fields(name),
            "submit": True,
        }
        self.people.click(order, (*PAIRED, "unpaired"), lambda _: self.written.add(name))

    def write_a_secret(self):
        self.write(SECRET)

    def fill_a_deck(self):
        """One that plays by itself: for a place or a lane, or with no chart for a row."""
        rules = self.server.world().rules.with_decks()
        if self.server.charted:
            self.write(DEALT, self.chance.pick(("wick", "rest", "lantern", "second", "third")))
        elif rows := [deck.id for deck in rules.decks if deck.kind == "row"]:
            self.write(DEALT, self.chance.pick(rows))
        else:
            row = self.chance.pick(list(rules.ruleset.encounters(rules.tables)))
            edits = {"name": SECRET, "kind": "row", "row": row, "stock": False}
            self.people.click({"do": "form", "form": "deck", "edits": edits, "submit": True})

    def _events(self):
        return [
            (deck, event) for deck in self.server.world().rules.with_decks().decks for event in deck.events
        ]

    def enqueue(self):
        """Each is queued by one click at most, so none may be played twice."""
        fresh = [
            pair
            for pair in self._events()
            if pair[1].name.startswith(LOOSE) and not self.wanted[pair[1].name]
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
        accounted = Counter({name: times for name, times in accounted.items() if DEALT not in name})
        assert accounted <= self.wanted, f"An event was played or queued twice: {accounted - self.wanted}"
        assert self.queued <= set(accounted), f"A queued event vanished: {self.queued - set(accounted)}"
        return played.total()
