"""A ruleset small enough to read in a minute: a barge flies some legs, and gales tear its sails."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, model_validator

from voidhelm_rules import plan
from voidhelm_rules.dice import D6
from voidhelm_rules.encounter_table import Span, check_rows, row_for
from voidhelm_rules.inputs import Input, Switch, Whole
from voidhelm_rules.ruleset import Outlook, Ruleset, Status, Track, Unsaved
from voidhelm_rules.sheet_map import CharacterMap, ShipMap
from voidhelm_rules.table import REROLL, Question, VoyageOver
from voidhelm_rules.text import COMMON

PHRASES = {
    "title": "Sky Barge",
    "chapter": {"aloft": "Aloft"},
    "encounter": {"gale": "Gale"},
    "roll": {"wind": "Wind"},
    "role": {"rigger": "Rigger"},
    "skill": {"knots": "Knots"},
    "ruling": {"patching": {"name": "Riggers patch sails", "reason": "A barge with a rigger loses none."}},
    "track": {"sails": "Sails"},
    "figure": {"legs": "Legs flown"},
    "field": {"ship": {"sails": "Sails"}, "route": {"legs": "Legs"}},
    "ask": {"gale": {"text": "Run before it?", "run": "Run, and tear a sail", "reef": "Reef, and wait"}},
}
GALE = Question("gale", ("run", "reef"))
STARTER = """\
ruleset = "sky-barge"
ship = { name = "Dandelion", sails = 3 }
route = { legs = 6 }
officers = [{ name = "Skipper", role = "navigator" }, { name = "Deckhand", role = "rigger" }]
"""


class Ship(plan.Ship):
    sails: Annotated[Whole, Field(ge=1, le=20)] = 3


class Officer(plan.Officer):
    role: Annotated[str | None, plan.Roles("navigator", "rigger")] = None


class Route(plan.Route):
    legs: Annotated[Whole, Field(ge=1, le=100)]


class Rulings(Input):
    patching: Switch = False


class Tables(plan.Tables):
    winds: Mapping[str, Span]

    @model_validator(mode="after")
    def _covers_the_die(self):
        check_rows("winds", self.winds, low=1, high=6)
        return self


class Plan(plan.Plan):
    ship: Ship
    officers: Annotated[tuple[Officer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()
    route: Route
    rulings: Rulings = Rulings()
    tables: Tables

    def tracks(self):
        return {"sails": self.ship.sails}


@dataclass
class Voyage:
    plan: Unsaved[Plan]
    legs: int = 0
    gales: int = 0


def leg(voyage, table):
    table.chapter("aloft")
    wind = row_for(voyage.plan.tables.winds, table.roll("wind", D6))
    verdict = table.approve("gale", ["gale"]) if wind == "gale" else None
    if verdict == REROLL:
        return "leg"
    if verdict == "gale":
        voyage.gales += 1
        table.encounter("gale")
        if table.choose(GALE) == "reef":
            return "leg"
        has_rigger = any(officer.role == "rigger" for officer in voyage.plan.officers)
        if not (voyage.plan.rulings.patching and has_rigger):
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
    tables = {"winds": {"gale": {"low": 1, "high": 2}, "fair": {"low": 3, "high": 6}}}
    starter_file = STARTER
    sheet_maps = (
        ShipMap(
            system="skyfarers",
            actor_types=("barge",),
            paths={"sails": "rigging.sails"},
            posts={"navigator": "crew.skipper", "rigger": "crew.riggers"},
        ),
        CharacterMap(system="skyfarers", actor_types=("aeronaut",), paths={"knots": "skills.knots"}),
    )
    plan_type = Plan
    voyage_type = Voyage
    beats = {"leg": leg}

    def form(self, form, tables):
        form.section("route")
        form.numbers("route.legs")
        form.section("ship")
        form.texts("ship.name")
        form.numbers("ship.sails")
        form.officers(skills=["knots"])

    def encounters(self, tables):
        return ["gale"]

    def figures(self, voyage, tracks):
        return {"legs": voyage.legs, "gale": voyage.gales}

    def status(self, voyage, say):
        return Status(done=voyage.legs, needed=voyage.plan.route.legs)

    def seconds(self, voyage):
        return 3600 * voyage.legs
