"""A port call that follows the voyage, under the same faults."""

from tests.bridge.tabs import SHIP
from voidhelm_rules.prompts import PACES

VOIDSHIP = ("repairs", "own_repairs", "paid_leave", "shore_leave", "hire", "prison")


def is_due(seed):
    """Half of seeds, in runs of six, so that some have an escort and a rival as well."""
    return seed // 6 % 2 == 0


def ask_for_port(people, ruleset):
    """The form comes back for a ship that needs nothing, or is lost, and then there is no call."""
    chance = people.chance
    if ruleset == "star-wars-d6":
        edits = {"port.repairs": True, "port.docking": True, "port.price": "100000"}
    else:
        edits = {f"port.{service}": True for service in VOIDSHIP}
        edits["port.profit_factor"] = str(20 + chance.below(60))
    edits |= {"port.kind": chance.pick(("port", "port", "settled")), "pace": chance.pick(PACES)}
    order = {"do": "form", "form": "port", "subject": SHIP, "edits": edits}

    def submit(outcome):
        people.click(order | {"submit": True, "quote": outcome["form"]["quote"]}, ("gamemaster",))

    people.click(order, ("gamemaster",), submit)


def check(calls):
    """Returns how many changes they made."""
    assert len(calls) <= 1, "One click started two port calls."
    events = (line.event for call in calls for line in call.log())
    return sum(each.kind == "change" and not each.by_hand for each in events)
