"""The Navigate (Warp) house rule for Black Crusade."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..conditions import SUPPLIES, TAINTS, supply_warning
from ..decks import ON_ARRIVAL, ON_THE_WAY
from ..events import Ended, Event, Fact, Tested
from ..form import Form
from ..log_checks import labelled
from ..ruleset import Outlook, Precaution, Reckoning, Status, Track
from ..table import Table, Test, officer_track
from ..text import Phrasebook, Text, packaged, packaged_text
from ..voidship import hardship
from ..voidship.officers import ABILITIES
from ..voidship.plan import TRACKS
from ..voidship.port.tables import PORT_TABLES
from ..voidship.ruleset import VoidshipRuleset
from . import dialog, duties, encounters, losses, prognostication, stages
from .lanes import Lanes
from .plan import Plan
from .port import PortCall
from .precautions import precautions
from .skill_tests import SkillTest, test_with_reroll
from .tables import Tables
from .voyage import Voyage
from .voyage_file import NO_RITUAL
from .words import PHRASEBOOK

STAGES = 5


class BlackCrusade(VoidshipRuleset[Plan, Voyage]):
    key = "black-crusade"
    version = 1
    phrasebook = PHRASEBOOK
    tables = packaged(__package__, "tables.toml") | ABILITIES | PORT_TABLES
    starter_file = packaged_text(__package__, "starter.toml")
    endings = ("arrived", "off-course", "abandoned", "lost")
    outlook = Outlook(
        "ship_days",
        ("morale_lost", "corruption", "threats_escalated", "off_target"),
        ("clear", "opportunity"),
    )
    tracks = TRACKS | {"infamy_points": Track()}
    lane_rules = Lanes
    port_type = PortCall
    new_rulings = {
        "abilities_from_sheets": True,
        "duties": True,
        "holds_for_scenes": True,
        "lasting_conditions": True,
        "supplies": True,
        "contempt_of_the_warp": True,
        "infamy": True,
        "consequences": True,
    }
    interludes = {"passage": ON_THE_WAY, "leaving": ON_ARRIVAL}
    attaches_losses = True
    ruling_fields = {"infamy": ("infamy_points", "patron")}
    ruling_conditions = {"supplies": (SUPPLIES,), "lasting_conditions": TAINTS}
    plan_type = Plan
    voyage_type = Voyage
    beats = {
        "ritual": prognostication.ritual,
        "estimate": stages.estimate,
        "astronomican": stages.astronomican,
        "charting": stages.charting,
        "steering": stages.steering,
        "passage": encounters.passage,
        "encounter": encounters.encounter,
        "leaving": stages.leaving,
        "encounter_roll": encounters.encounter_roll,
        "duties": duties.duties,
    }

    def form(self, form: Form, tables: Tables) -> None:
        dialog.lay_out(form, tables)

    def encounters(self, tables: Tables) -> Iterable[str]:
        return tables.encounters

    def tellings(self, say: Phrasebook, row: str, tables: Tables) -> Sequence[str]:
        return [f"event.{key}" for key in tables.events(row)]

    def event_test(self, voyage: Voyage, table: Table, skill: str, difficulty: int | None) -> Test:
        hand = table.pick(voyage.plan.hands[skill])
        return test_with_reroll(voyage, table, "event", hand, (("difficulty", difficulty or 0),))

    def conditions_after(self, voyage: Voyage) -> Mapping[str, int]:
        return hardship.conditions_after(voyage, voyage.days_aboard)

    def next_leg(self, voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
        return Voyage(leg, earlier_days=voyage.earlier_days + voyage.days_aboard)

    def route_warnings(self, legs: Sequence[Plan], say: Phrasebook) -> Iterator[Text]:
        if legs[0].rulings.supplies:
            # Ordinary bad luck doubles a passage.
            yield from supply_warning(
                say, legs[0].supplies_left, 2 * sum(leg.route.base_days for leg in legs)
            )

    def take_stock(self, voyage: Voyage, table: Table) -> None:
        losses.take_stock(table)

    def figures(self, voyage: Voyage, tracks: Mapping[str, int]) -> dict[str, int | float]:
        plan = voyage.plan
        ship, seat = plan.ship, plan.navigator_seat
        return {
            "ship_days": voyage.duration,
            "real_days": voyage.real_days,
            "corruption": tracks[officer_track("corruption", seat)] - plan.officers[seat].corruption,
            "hull_lost": ship.hull - tracks["hull"],
            "crew_lost": ship.crew - tracks["crew"],
            "morale_lost": ship.morale - tracks["morale"],
            "off_target": int(voyage.off_target),
            "threats_escalated": voyage.threats_escalated,
            **voyage.met,
        }

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        if not earlier:
            return SkillTest.fault_in(test, PHRASEBOOK)
        if not test.dice and (test.total, test.target) != (earlier.total, earlier.target):
            return "has another total or target than the test that it adds a degree to"
        if earlier.passed == bool(test.dice):
            return "rolls a passed test again" if earlier.passed else "adds a degree to a failed test"
        return SkillTest.fault_in(test, PHRASEBOOK, bought_degrees=0 if test.dice else 1)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        yield from super().check_ending(ending, log, moved)
        if ending.ending in ("arrived", "off-course") and not labelled(log, "test.leaving"):
            yield "is an arrival, and the ship never left the warp"

    def seconds(self, voyage: Voyage) -> int:
        return voyage.real_days * 86_400

    def status(self, voyage: Voyage, say: Phrasebook) -> Status:
        """Stage III has no fact here, not even a secret one: every fact is made public at the ending."""

        def days(label: str, count: int, secret: bool = False) -> Fact:
            return Fact(label=say(label), value=say.name("days", count), secret=secret)

        facts = [days("status.day", voyage.day), days("figure.real_days", voyage.real_days)]
        if voyage.estimate:
            facts.append(days("status.estimate", voyage.estimate))
        if voyage.duration:
            facts.append(days("status.duration", voyage.duration, secret=not voyage.journeys_end))
        if voyage.rerolls:
            facts.append(Fact(label=say("status.ritual"), value=say.name("rerolls", voyage.rerolls)))
        if voyage.pursued:
            facts.append(Fact(label=say("status.pursued"), value=say("status.daemonship"), alarming=True))
        reckoning = Reckoning(seconds=self.seconds(voyage))
        return Status(done=voyage.stages_done, needed=STAGES, facts=facts, reckoning=reckoning)

    def precautions(self, plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
        yield from precautions(plan, say)
        yield from hardship.remedies(plan, say, self.ruling_conditions["lasting_conditions"])

    def assumptions(self, plan: Plan, say: Phrasebook) -> Iterator[Text]:
        yield say("assumed.no_ritual" if plan.orders.ritual == NO_RITUAL else "assumed.ritual")
        if plan.orders.ritual != NO_RITUAL:
            yield say("assumed.contempt" if plan.rulings.contempt_of_the_warp else "assumed.no_contempt")
        if plan.rulings.consequences:
            yield say("assumed.consequences")
        yield say("assumed.encounters")
        priced = any(plan.tables.encounters[key].losses for key in plan.course.dire)
        yield say("assumed.house_figures" if priced else "assumed.no_figures")


BEATS = tuple(BlackCrusade.beats.values())
"""Kept for programs written against 0.1.0."""
