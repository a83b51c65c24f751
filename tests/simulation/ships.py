"""The ship that sails under each ruleset, and the oracle's own reading of her sheets."""

from typing import NamedTuple

from tests.bridge.tabs import SHIP, lr_actors
from voidhelm_rules.form import look_up

RULESETS = ("rogue-trader", "black-crusade", "star-wars-d6")
BY_THE_BOOK = "rogue-trader-core"
REGIONS = ("heathen_stars", "ragged_worlds", "accursed_demesne", "foundling_worlds", "cauldron")


class Box(NamedTuple):
    """Where a track is on a sheet. It is written out here so that the oracle owes nothing to the profiles."""

    path: str
    most: int | None = None
    overflow: str = ""

    def level(self, actor):
        return sum(look_up(actor["system"], path) for path in (self.path, self.overflow) if path)

    def edit(self, chance):
        return {f"system.{self.path}": 1 + chance.below(self.most or 4)}


class Ladder(NamedTuple):
    """A track that the sheet holds as a word."""

    path: str
    words: tuple[str, ...]

    @property
    def most(self):
        return len(self.words) - 1

    def level(self, actor):
        return self.words.index(look_up(actor["system"], self.path))

    def edit(self, chance):
        return {f"system.{self.path}": chance.pick(self.words[:-1])}


DAMAGE = ("NO_DAMAGE", "DAMAGE_LIGHT", "DAMAGE_HEAVY", "DAMAGE_SEVERE", "DAMAGE_DESTROYED")
FREIGHTER_BOXES = {
    ("ship", "damage"): Ladder("damage.value", tuple(f"OD6S.{state}" for state in DAMAGE)),
    ("smuggler", "character_points"): Box("characterpoints.value"),
    ("smuggler", "force_points"): Box("fatepoints.value"),
}
SHIP_BOXES = {
    "hull": Box("hull.integrity.value", 35),
    "crew": Box("crew.count.value", 100),
    "morale": Box("crew.morale.value", 100),
}
OFFICER_BOXES = {
    "wounds": Box("wounds.value", overflow="wounds.critical"),
    "corruption": Box("corruption.value"),
    "fate": Box("fate.value"),
}


class Ship(NamedTuple):
    """`boxes` go by actor id and track, and `edits` fill in the Navigate dialog."""

    system: str
    actors: dict
    boxes: dict
    edits: dict


def ruleset_for(seed):
    """The core rulebook has every fourth run of 24 seeds, which covers all that else goes by the seed."""
    return BY_THE_BOOK if seed // 24 % 4 == 1 else RULESETS[seed % len(RULESETS)]


def ship_for(ruleset, chance):
    if ruleset == "star-wars-d6":
        return _freighter(chance)
    actors = {
        uuid.removeprefix("Actor."): _stored(
            each["name"],
            each["type"],
            each["source"],
            each.get("player", uuid == SHIP),
            each.get("prepared", {}),
            [item | {"system": {}} for item in each.get("items", ())],
        )
        for uuid, each in lr_actors(fate=chance.below(3)).items()
    }
    boxes = {("ship", track): box for track, box in SHIP_BOXES.items()}
    boxes |= {(who, track): box for who in ("navigator", "pilot") for track, box in OFFICER_BOXES.items()}
    if ruleset == "rogue-trader":
        route = {"route.destination": chance.pick(REGIONS)}
    else:
        route = {"route.destination": "Hethgard", "route.base_days": str(5 + chance.below(30))}
    actors["navigator"]["items"] = [{"name": "Warp Guide", "type": "talent", "system": {}}]
    route |= _luck(chance)
    return Ship(
        "rogue-trader", actors, boxes, route | {"route.charts": chance.pick(("none", "common", "good"))}
    )


def _luck(chance):
    """The first officer gets a re-roll of their own."""
    typed = {"name": "Luck", "reroll": True, "once_a": chance.pick(("round", "voyage"))}
    return {f"officers.0.abilities.0.{key}": value for key, value in typed.items()}


def _freighter(chance):
    """One in four has a sheet that no profile fits, so the server keeps her numbers."""
    edits = {
        "ship.backup_hyperdrive": "12",
        "route.destination": "Market world",
        "route.base_hours": "16",
        "route.difficulty": str(12 + chance.below(8)),
    }
    if chance.one_in(4):
        edits |= {"ship.hyperdrive": "2", "officers.0.name": "Smuggler", "officers.0.role": "navigator"}
        edits |= {"officers.0.skills.astrogation": "4D+2"}
        return Ship("worldbuilding", {"ship": _stored("Late Delivery", "ship", {}, True)}, {}, edits)
    ship = {
        "interstellar_drive": {"value": 2},
        "damage": {"value": "OD6S.NO_DAMAGE"},
        "crewmembers": [{"uuid": "Actor.smuggler"}],
    }
    smuggler = {
        "attributes": {key: {"base": 9 + chance.below(6), "mod": 0} for key in ("mec", "tec", "kno", "str")},
        "characterpoints": {"value": 5},
        "fatepoints": {"value": 1},
    }
    actors = {
        "ship": _stored("Late Delivery", "starship", ship, True),
        "smuggler": _stored("Smuggler", "character", smuggler, True),
    }
    return Ship("od6s", actors, FREIGHTER_BOXES, edits | _luck(chance))


def _stored(name, kind, system, player, prepared=None, items=()):
    return {
        "name": name,
        "type": kind,
        "system": system,
        "prepared": prepared or {},
        "player": player,
        "items": list(items),
        "flags": {},
    }
