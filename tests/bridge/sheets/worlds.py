"""Worlds with no browser, whose tabs also send the actor directory and the party."""

from copy import deepcopy

from tests.bridge.tabs import GM, Foundry


class ListedFoundry(Foundry):
    def __init__(self, system="rogue-trader", actors=None, party=()):
        super().__init__(system=system, actors=actors)
        self.party, self.users = list(party), ["player", "stranger"]

    @classmethod
    def storing(cls, shape, **options):
        """For a system that prepares nothing. An actor's UUID is "Actor." and its name."""

        def sent(stored):
            return {"name": stored["name"], "type": stored["type"], "source": deepcopy(stored["system"])}

        actors = [
            sent(each)
            | {"uuid": f"Actor.{each['name']}", "receipts": [], "items": list(map(sent, each["items"]))}
            for each in filter(None, (shape.ship, *shape.officers))
        ]
        return cls(shape.system, {each["uuid"]: each for each in actors}, **options)

    def request(self, order, sender=GM, watch=None, request_id=None):
        request = super().request(order, sender, watch, request_id)
        owned = [each for uuid, each in self.actors.items() if sender["gm"] or uuid in sender["owns"]]
        users = [{"uuid": f"User.{name}", "name": name, "type": "User"} for name in self.users]
        listed = [{key: each[key] for key in ("uuid", "name", "type")} for each in owned]
        request["surroundings"] |= {"party": self.party, "directory": users + listed}
        return request


def fields(reply):
    return {field["path"]: field for section in reply["form"]["sections"] for field in section["fields"]}


def values(reply, *paths):
    return tuple(fields(reply)[path]["value"] for path in paths)


def choices(reply, path):
    return [choice["key"] for choice in fields(reply)[path]["choices"]]


def problems(reply):
    return {path: field["problem"]["en"] for path, field in fields(reply).items() if field["problem"]}


def notes(reply):
    return " ".join(note["en"] for note in reply["form"]["notes"])


def launch(gm, edits=None):
    """Make a ship that Voidhelm keeps, and return its id."""
    edits = {"ship.name": "Unkept Oath", "ship.hull": "30"} | (edits or {})
    assert not gm.form("ship", edits)["form"]
    return next(
        row["subject"] for row in gm.ask({"do": "look"})["fleet"] if row["ship"] == edits["ship.name"]
    )
