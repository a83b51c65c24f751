"""A GM who writes their own events, in a paired tab, at a table with a small chart."""

from tests.bridge.sailing import ChartedTab
from tests.bridge.tabs import SHIP

GHOST_SHIP = {
    "name": "The Mourning Star",
    "text": "A hulk hangs across the bow.\nEvery lamp aboard her is lit.",
    "notes": "Her captain still lives.",
    "picture": "wrecks/mourning-star.webp",
    "sound": "sounds/bell.ogg",
    "holds": True,
    "effects.0.track": "morale",
    "effects.0.amount": "3",
    "test.skill": "command",
    "test.difficulty": "−10",
    "test.passed.text": "The crew hold their tongues.",
    "test.passed.effects.0.track": "morale",
    "test.passed.effects.0.sense": "gains",
    "test.passed.effects.0.amount": "1",
    "test.failed.effects.0.track": "crew",
    "test.failed.effects.0.amount": "1d5",
}


class Writer(ChartedTab):
    def privately(self, order, request_id=None):
        watch = self.updates.get(order.get("voyage"), {}).get("watch")
        request = self.foundry.request(order, watch=watch, request_id=request_id) | {"private": True}
        request["surroundings"]["directory"] = [{"uuid": SHIP, "name": "Patient Ledger", "type": "ship"}]
        self.server.now += 0.1
        self.send(request)
        self.work()
        return self.replies[request["id"]]

    def fill(self, form, edits=None, subject="", submit=True, **topic):
        """The form if it comes back, and None once it is done."""
        order = {"do": "form", "form": form, "subject": subject, "edits": edits or {}, "submit": submit}
        reply = self.privately(order | topic)
        assert not reply["refusal"], reply["refusal"]
        return reply["form"]

    def act(self, action, request_id=None, **fields):
        return self.privately({"do": "decks", "action": {"action": action} | fields}, request_id)

    @property
    def listed(self):
        return self.privately({"do": "decks"})["decks"]

    def deck(self, name):
        return next(deck for deck in self.listed["decks"] if deck["name"] == name)

    def find(self, name):
        """The ids of an event and its deck, as an action takes them."""
        every = ((deck, event) for deck in self.listed["decks"] for event in deck["events"])
        return next(
            {"deck": deck["id"], "event": event["id"]} for deck, event in every if event["name"] == name
        )

    def write(self, edits, subject=""):
        assert self.fill("event", edits, subject) is None

    def rewrite(self, name, edits, submit=True):
        return self.fill("event", edits, "/".join(self.find(name).values()), submit)

    def enqueue(self, name):
        return self.act("queue", ship=SHIP, **self.find(name))

    @property
    def contents(self):
        return {deck["name"]: [event["name"] for event in deck["events"]] for deck in self.listed["decks"]}

    @property
    def queued(self):
        return [entry["name"] for entry in self.listed["queues"][0]["entries"]]

    @property
    def stored(self):
        with self.world() as world:
            return world.rules.with_decks().decks


def problems_of(form):
    fields = (field for section in form["sections"] for field in section["fields"])
    return {field["path"]: field["problem"]["en"] for field in fields if field["problem"]}
