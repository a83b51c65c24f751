"""Warp travel as the Rogue Trader core rulebook has it. It uses only what a plug-in can."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..events import Ended, Event, Fact, Tested
from ..form import Form
from ..inputs import Raw
from ..log_checks import encounters_met, labelled, wrong_figures
from ..ruleset import Outlook, Precaution, Reckoning, Status
from ..table import Table, Test
from ..text import Phrasebook, Text, packaged, packaged_text
from ..voidship import hardship
from ..voidship.dates import APPROXIMATE
from ..voidship.officers import ABILITIES
from ..voidship.port.tables import PORT_TABLES
from ..voidship.stages import STAGES, StagedRuleset
from . import dialog, duties, encounters, stages
from .event_table import TRACKS
from .lanes import Lanes
from .plan import Plan
from .port import PortCall
from .precautions import precautions
from .skill_tests import SkillTest, event_test
from .tables import Tables
from .voyage import Voyage
from .words import KEY, PHRASEBOOK


class RogueTraderCore(StagedRuleset[Plan, Voyage]):
    key = KEY
    phrasebook = PHRASEBOOK
    tables = (
        packaged(__package__, "tables.toml") | packaged(__package__, "events.toml") | ABILITIES | PORT_TABLES
    )
    starter_file = packaged_text(__package__, "starter.toml")
    outlook = Outlook(
        "ship_days",
        ("real_days", "hull_lost", "crew_lost", "morale_lost", "off_target"),
        ("alls_well",),
    )
    tracks = TRACKS
    lane_rules = Lanes
    port_type = PortCall
    new_rulings = {
        "abilities_from_sheets": True,
        "duties": True,
        "holds_for_scenes": True,
        "lasting_conditions": True,
        "supplies": True,
        "consequences": True,
    }
    plan_type = Plan
    voyage_type = Voyage
    beats = {
        "estimate": stages.estimate,
        "astronomican": stages.astronomican,
        "charting": stages.charting,
        "steering": stages.steering,
        "passage": encounters.passage,
        "encounter_roll": encounters.encounter_roll,
        "encounter": encounters.encounter,
        "duties": duties.duties,
        "leaving": stages.leaving,
    }

    def form(self, form: Form, tables: Tables) -> None:
        dialog.lay_out(form, tables)

    def encounters(self, tables: Tables) -> Iterable[str]:
        return tables.encounters

    def tellings(self, say: Phrasebook, row: str, tables: Tables) -> Sequence[str]:
        return [f"event.{key}" for key in tables.events_of(row)]

    def about_telling(self, key: str, tables: Tables) -> tuple[str, str]:
        key = key.removeprefix("event.")
        event = tables.events[key]
        return event.name, f"{tables.terms[key] or ''} {event.notes}".strip()

    def event_test(self, voyage: Voyage, table: Table, skill: str, difficulty: int | None) -> Test:
        return event_test(voyage, table, skill, difficulty or 0)

    def next_leg(self, voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
        days = voyage.earlier_days + voyage.days_aboard
        return Voyage(leg, damaged=list(damaged), earlier_days=days, taints=voyage.taints)

    def route_warnings(self, legs: Sequence[Plan], say: Phrasebook) -> Iterator[Text]:
        """The usual warning counts the days, which would give the base away."""
        if any(super().route_warnings(legs, say)):
            yield say("warning.supplies", left=legs[0].supplies_left)

    def figures(self, voyage: Voyage, tracks: Mapping[str, int]) -> dict[str, int | float]:
        ship = voyage.plan.ship
        return {
            "ship_days": voyage.day,
            "real_days": voyage.real_days,
            "hull_lost": ship.hull - tracks["hull"],
            "crew_lost": ship.crew - tracks["crew"],
            "morale_lost": ship.morale - tracks["morale"],
            "off_target": int(voyage.off_target),
            **voyage.met,
        }

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        return SkillTest.fault_after(test, earlier, PHRASEBOOK)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        yield from super().check_ending(ending, log, moved)
        counted = dict.fromkeys(self.tables["encounters"], 0) | encounters_met(log)
        exits = [each for each in labelled(log, "test.leaving") if isinstance(each, Tested)]
        if exits and ending.ending in ("arrived", "off-course"):
            counted["off_target"] = int(not exits[-1].passed)
        yield from wrong_figures(ending, counted)

    def status(self, voyage: Voyage, say: Phrasebook) -> Status:
        facts = self.clocks(voyage, say)
        if voyage.beacon_lost and not voyage.journeys_end:
            facts.append(Fact(label=say("status.beacon"), value=say("status.lost"), alarming=True))
        if out := ", ".join((*voyage.plan.ship.damaged, *voyage.damaged)):
            facts.append(Fact(label=say("status.out_of_action"), value=Text(en=out), alarming=True))
        in_warp = voyage.day and not voyage.journeys_end
        reckoning = Reckoning(seconds=self.seconds(voyage), check=APPROXIMATE if in_warp else None)
        return Status(done=voyage.stages_done, needed=STAGES, facts=facts, reckoning=reckoning)

    def precautions(self, plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
        yield from precautions(plan, say)
        yield from hardship.remedies(plan, say, self.ruling_conditions["lasting_conditions"])

    def assumptions(self, plan: Plan, say: Phrasebook) -> Iterator[Text]:
        if plan.passage.waivable and plan.rulings.waiver:
            yield say("assumed.waived")
        else:
            yield say("assumed.events")
            if plan.fittings.rolls_twice:
                yield say("assumed.two_ways")
        yield say("assumed.time", n=plan.rulings.real_days_per_day)
        if plan.rulings.consequences:
            yield say("assumed.consequences")

    def idle_skills(self, officer: Raw, officers: Sequence[Raw]) -> Iterator[str]:
        """An event may test anyone at any other skill."""
        if officer.get("role") != "navigator":
            yield "navigation_warp"

    def tidy_ship(self, ship: Raw, tables: Tables) -> Raw:
        return tables.tidy_ship(ship)
