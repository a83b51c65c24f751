"""A ruleset small enough to read in a minute: a barge flies some legs, and gales tear its sails."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from voidhelm_rules import plan
from voidhelm_rules.dice import D6
from voidhelm_rules.inputs import Whole
from voidhelm_rules.ruleset import Outlook, Ruleset, Status, Track, Unsaved
from voidhelm_rules.table import REROLL, Question, VoyageOver
from voidhelm_rules.text import COMMON

PHRASES = {
    "title": "Sky Barge",
    "chapter": {"aloft": "Aloft"},
    "encounter": {"gale": "Gale"},
    "roll": {"wind": "Wind"},
    "track": {"sails": "Sails"},
    "figure": {"legs": "Legs flown"},
    "field": {"ship": {"sails": "Sails"}, "route": {"legs": "Legs"}},
    "ask": {"gale": {"text": "Run before it?", "run": "Run, and tear a sail", "reef": "Reef, and wait"}},
}
GALE = Question("gale", ("run", "reef"))


class Ship(plan.Ship):
    sails: Annotated[Whole, Field(ge=1, le=20)] = 3


class Route(plan.Route):
    legs: Annotated[Whole, Field(ge=1, le=100)]


class Plan(plan.Plan):
    ship: Ship
    route: Route

    def tracks(self):
        return {"sails": self.ship.sails}


@dataclass
class Voyage:
    plan: Unsaved[Plan]
    legs: int = 0
    gales: int = 0


def leg(voyage, table):
    table.chapter("aloft")
    verdict = table.approve("gale", ["gale"]) if table.roll("wind", D6) <= 2 else None
    if verdict == REROLL:
        return "leg"
    if verdict == "gale":
        voyage.gales += 1
        table.encounter("gale")
        if table.choose(GALE) == "reef":
            return "leg"
        table.change("sails", -1, "encounter")
    if table.level("sails") == 0:
        raise VoyageOver("lost")
    voyage.legs += 1
    if voyage.legs == voyage.plan.route.legs:
        raise VoyageOver("arrived")
    return "leg"


class SkyBarge(Ruleset):
    key = "sky-barge"
    phrasebook = COMMON.extended(key, PHRASES)
    endings = ("arrived", "lost")
    outlook = Outlook("legs")
    tracks = {"sails": Track()}
    plan_type = Plan
    voyage_type = Voyage
    beats = {"leg": leg}

    def form(self, form, tables):
        form.section("route")
        form.numbers("route.legs")
        form.section("ship")
        form.texts("ship.name")
        form.numbers("ship.sails")
        form.officers(skills=[])

    def encounters(self, tables):
        return ["gale"]

    def figures(self, voyage, tracks):
        return {"legs": voyage.legs, "gale": voyage.gales}

    def status(self, voyage, say):
        return Status(done=voyage.legs, needed=voyage.plan.route.legs)

    def seconds(self, voyage):
        return 3600 * voyage.legs
