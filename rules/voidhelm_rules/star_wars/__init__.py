"""Astrogation for Star Wars D6, as the Revised, Expanded and Updated rules (REUP) have it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

from ..conditions import SUPPLIES, supply_warning
from ..decks import ON_ARRIVAL
from ..events import Ended, Event, Fact, Tested
from ..form import Form
from ..inputs import Raw
from ..log_checks import encounters_met, wrong_figures
from ..officers.dialog import add_abilities
from ..officers.testing import helped_test
from ..ruleset import Outlook, Precaution, Reckoning, Ruleset, Status, Track
from ..table import Table, Test
from ..text import Phrasebook, Text, packaged, packaged_text
from . import collision, damage, dialog, duties, jump, mishaps, repairs
from .clock import DAY, SECONDS_PER_HOUR, spoken
from .dice_code import DiceCode
from .lanes import Lanes
from .plan import Plan
from .port.ruleset import PortCall
from .precautions import precautions
from .skill_tests import SkillRoll, fault_in
from .tables import Tables
from .voyage import Voyage
from .voyage_file import POINTS, SKILLS
from .words import PHRASES


class StarWars(Ruleset[Plan, Voyage]):
    key = "star-wars-d6"
    version = 1
    phrasebook = PHRASES
    tables = packaged(__package__, "tables.toml")
    starter_file = packaged_text(__package__, "starter.toml")
    endings = ("arrived", "diverted", "abandoned", "stranded", "lost")
    time_unit = "hours"
    outlook = Outlook("hours", ("checks",))
    tracks = {
        "damage": Track(rising_harms=True, levels=damage.LEVELS, damaging=("close_call",)),
        **dict.fromkeys(POINTS, Track()),
    }
    lane_rules = Lanes
    port_type = PortCall
    new_rulings = {
        "abilities_from_sheets": True,
        "duties": True,
        "holds_for_scenes": True,
        "damaged_systems": True,
        "supplies": True,
    }
    interludes = {"arrival": ON_ARRIVAL}
    event_skills = SKILLS
    ruling_conditions = {"supplies": (SUPPLIES,)}
    plan_type = Plan
    voyage_type = Voyage
    beats = {
        "plotting": jump.plotting,
        "astrogation": jump.astrogation,
        "mishap": mishaps.mishap,
        "repair": repairs.repair,
        "rupture": collision.rupture,
        "airless_round": collision.airless_round,
        "arrival": jump.arrival,
        "mishap_roll": jump.mishap_roll,
        "duties": duties.duties,
    }

    def form(self, form: Form, tables: Tables) -> None:
        dialog.lay_out(form)
        add_abilities(form, tables)

    def encounters(self, tables: Tables) -> Iterable[str]:
        return tables.mishaps

    def event_test(self, voyage: Voyage, table: Table, skill: str, difficulty: int | None) -> Test:
        course = voyage.plan.course
        hand = table.pick(sorted(course.hands[skill], key=lambda hand: -hand.value))
        aim = ("event", difficulty) if difficulty else course.moderate
        return helped_test(voyage, table, SkillRoll("event", hand, aim))

    def conditions_after(self, voyage: Voyage) -> Mapping[str, int]:
        ship = voyage.plan.ship
        if not (voyage.plan.rulings.supplies and ship.consumables):
            return {}
        return {SUPPLIES: ship.conditions.days_since_supplies + ceil(voyage.hours / DAY)}

    def next_leg(self, voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
        """Of the systems that a ship can lose and still arrive, only the nav computer changes a jump."""
        return Voyage(leg.without_computer if leg.computer in damaged else leg)

    def route_warnings(self, legs: Sequence[Plan], say: Phrasebook) -> Iterator[Text]:
        ship = legs[0].ship
        if legs[0].rulings.supplies and ship.consumables:
            left = max(0, ship.consumables - ship.conditions.days_since_supplies)
            yield from supply_warning(say, left, sum(ceil(leg.course.hours / DAY) for leg in legs))

    def take_stock(self, voyage: Voyage, table: Table) -> None:
        damage.take_stock(table)

    def talent(self, skills: Raw) -> int:
        try:
            return DiceCode.parse(skills.get("astrogation"))
        except ValueError:
            return 0

    def idle_skills(self, officer: Raw, officers: Sequence[Raw]) -> Iterable[str]:
        return () if officer.get("role") == "navigator" else ("astrogation",)

    def figures(self, voyage: Voyage, tracks: Mapping[str, int]) -> dict[str, int | float]:
        return {"checks": voyage.checks, "hours": round(voyage.hours, 3), **voyage.met}

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        return fault_in(test, earlier, PHRASES)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        yield from wrong_figures(ending, dict.fromkeys(self.tables["mishaps"], 0) | encounters_met(log))
        arrivals = [event for event in log if event.text.key == f"{self.key}.chapter.arrival"]
        if ending.ending == "arrived" and not arrivals:
            yield "is an arrival, and the ship never left hyperspace"

    def seconds(self, voyage: Voyage) -> int:
        return round(voyage.hours * SECONDS_PER_HOUR)

    def status(self, voyage: Voyage, say: Phrasebook) -> Status:
        facts = [Fact(label=say("status.elapsed"), value=say.name("hours", spoken(voyage.hours)))]
        if voyage.remaining:
            facts.append(
                Fact(label=say("status.remaining"), value=say.name("hours", spoken(voyage.remaining)))
            )
        if voyage.drive_down:
            facts.append(Fact(label=say("status.hyperdrive"), value=say("status.down"), alarming=True))
        for label, seats in (("status.exposed", voyage.exposed), ("status.passed_out", voyage.passed_out)):
            if seats:
                names = ", ".join(voyage.plan.officers[seat].name for seat in seats)
                facts.append(Fact(label=say(label), value=Text(en=names), alarming=True))
        whole = round(voyage.plan.course.hours)
        done = max(0, whole - round(voyage.remaining)) if voyage.checks else 0
        reckoning = Reckoning(seconds=self.seconds(voyage))
        return Status(done=done, needed=whole, facts=facts, reckoning=reckoning)

    def precautions(self, plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
        return precautions(plan, say)

    def assumptions(self, plan: Plan, say: Phrasebook) -> Iterator[Text]:
        yield say("assumed.dice")
        yield say("assumed.no_jump", n=jump.MOST_MISSES)
        yield say("assumed.backup" if plan.spare_drive else "assumed.no_backup")


BEATS = tuple(StarWars.beats.values())
"""Kept for programs written against 0.1.0."""
