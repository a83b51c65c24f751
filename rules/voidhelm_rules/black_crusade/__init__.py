"""The Navigate (Warp) house rule for Black Crusade."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..events import Fact, Tested
from ..form import Form
from ..ruleset import Outlook, Precaution, Reckoning, Status, Track
from ..table import Table, Test, officer_track
from ..text import Phrasebook, Text, packaged, packaged_text
from ..voidship import hardship
from ..voidship.officers import ABILITIES
from ..voidship.plan import TRACKS
from ..voidship.port.tables import PORT_TABLES
from ..voidship.stages import STAGES, StagedRuleset
from . import dialog, duties, encounters, prognostication, stages
from .lanes import Lanes
from .plan import Plan
from .port import PortCall
from .precautions import precautions
from .skill_tests import SkillTest, test_with_reroll
from .tables import Tables
from .voyage import Voyage
from .voyage_file import NO_RITUAL
from .words import PHRASEBOOK


class BlackCrusade(StagedRuleset[Plan, Voyage]):
    key = "black-crusade"
    version = 1
    phrasebook = PHRASEBOOK
    tables = packaged(__package__, "tables.toml") | ABILITIES | PORT_TABLES
    starter_file = packaged_text(__package__, "starter.toml")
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
    attaches_losses = True
    ruling_fields = {"infamy": ("infamy_points", "patron")}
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

    def next_leg(self, voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
        return Voyage(leg, earlier_days=voyage.earlier_days + voyage.days_aboard)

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

    def status(self, voyage: Voyage, say: Phrasebook) -> Status:
        facts = self.clocks(voyage, say)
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
