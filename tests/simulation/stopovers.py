"""Port calls between the legs of a journey."""

from itertools import pairwise

from tests.bridge.tabs import SHIP

from .network import PAIRED

MOST_CALLS = 2
ANSWERS = {"port.kind": "port", "port.profit_factor": "50", "port.berths": "4", "port.days": "30"}


class Stopovers:
    def __init__(self, people):
        self.people, self.chance = people, people.chance
        self.opened = 0

    def play(self):
        """At a halt, open the dialog, tick most of what it offers, and often submit it twice."""
        view = self.people.view
        is_halted = view and view["journey"] and view["journey"]["state"] == "halted"
        if not is_halted or self.opened == MOST_CALLS:
            return
        self.opened += 1
        officers = {
            path: value for path, value in self.people.ship.edits.items() if path.startswith("officers")
        }
        edits = ANSWERS | officers | {"pace": self.chance.pick(("rolls", "orders"))}
        order = {"do": "form", "form": "port", "subject": SHIP, "edits": edits}

        def submit(outcome):
            if not (form := outcome["form"]):
                return
            offered = (each["fields"] for each in form["sections"] if each["key"] == "services")
            boxes = [field["path"] for fields in offered for field in fields if field["kind"] == "toggle"]
            ticked = {path: True for path in boxes if not self.chance.one_in(3)}
            for _ in range(self.chance.pick((1, 2))):
                self.people.click(order | {"edits": edits | ticked, "submit": True, "quote": form["quote"]})

        self.people.click(order, PAIRED, submit)


def sailed(voyages):
    return [each for each in voyages if not each.setup.port_call]


def check(voyages):
    """One ship does one thing at a time. Returns the number of calls."""
    for before, voyage in pairwise(voyages):
        if call := voyage.setup.port_call:
            earlier = before.setup.port_call
            assert call.after == (earlier.after if earlier else before.id), "A call follows the wrong leg."
            assert before.save.ending, "The ship made port while it was busy."
    return len(voyages) - len(sailed(voyages))
