"""Errant Knight's warp navigation for Rogue Trader."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ..conditions import MALADIES, SUPPLIES, TAINTS, supply_warning
from ..decks import ON_ARRIVAL, ON_THE_WAY, Setting
from ..events import Ended, Event, Fact, Tested
from ..form import Form
from ..inputs import Raw
from ..log_checks import encounters_met, labelled, wrong_figures
from ..ruleset import Outlook, Precaution, Reckoning, Status, Track
from ..table import Table, Test
from ..text import Phrasebook, Text, packaged, packaged_text
from ..voidship import hardship
from ..voidship.dates import APPROXIMATE
from ..voidship.officers import ABILITIES
from ..voidship.plan import TRACKS
from ..voidship.port.tables import PORT_TABLES
from ..voidship.ruleset import VoidshipRuleset
from . import (
    aftermath,
    arrival,
    damage,
    departure,
    dialog,
    duties,
    horror,
    incursion,
    lasting,
    mutiny,
    sickness,
    steering,
    storm,
)
from .estimates import Estimates
from .lanes import Lanes
from .plan import Plan
from .port import PortCall
from .precautions import precautions
from .skill_tests import SkillTest, test_aboard
from .tables import Tables
from .voyage import Voyage
from .words import PHRASES


class RogueTrader(VoidshipRuleset[Plan, Voyage]):
    key = "rogue-trader"
    version = 1
    phrasebook = PHRASES
    tables = packaged(__package__, "tables.toml") | ABILITIES | PORT_TABLES
    starter_file = packaged_text(__package__, "starter.toml")
    endings = ("arrived", "abandoned", "crippled", "lost")
    outlook = Outlook("real_days", ("ship_days", "wait_days", "hull_lost", "crew_lost", "morale_lost"))
    tracks = TRACKS | {
        "crew": Track(lent=("illness", "insanity")),
        "fate": Track(lent=("riddle", "real_space")),
        "insanity": Track(rising_harms=True),
    }
    lane_rules = Lanes
    port_type = PortCall
    new_rulings = {
        "abilities_from_sheets": True,
        "duties": True,
        "astropath": True,
        "holds_for_scenes": True,
        "lasting_conditions": True,
        "supplies": True,
        "critical_effects": True,
        "crew_effects": True,
        "soul_trials": True,
    }
    routine_encounters = ("current",)
    interludes = {"steering_check": ON_THE_WAY, "storm_round": (), "leaving": ON_ARRIVAL}
    ruling_fields = {
        "crew_effects": ("skills.intimidate",),
        "soul_trials": ("insanity", "skills.strength", "skills.toughness", "skills.fellowship"),
    }
    ruling_conditions = {"supplies": (SUPPLIES,), "lasting_conditions": (*MALADIES, *TAINTS)}
    plan_type = Plan
    voyage_type = Voyage
    beats = {
        "distance": departure.distance,
        "auguries": departure.auguries,
        "astronomican": departure.astronomican,
        "storm_round": storm.storm_round,
        "steering_check": steering.steering_check,
        "sickness_cycles": sickness.sickness_cycles,
        "outcome": steering.outcome,
        "encounter": steering.encounter,
        "stern_chase": horror.stern_chase,
        "fight_round": horror.fight_round,
        "test_of_the_soul": incursion.test_of_the_soul,
        "leaving": arrival.leaving,
        "convalescence": sickness.convalescence,
        "charting": arrival.charting,
        "broadside": horror.broadside,
        "long_rest": sickness.long_rest,
        "aftermath": aftermath.aftermath,
        "mutiny_round": mutiny.mutiny_round,
        "duties": duties.duties,
    }

    def form(self, form: Form, tables: Tables) -> None:
        dialog.lay_out(form, tables)

    def encounters(self, tables: Tables) -> Iterable[str]:
        return tables.encounters

    def setting(self, plan: Plan) -> Setting:
        region = plan.course.region.name
        start, end = plan.route.origin, plan.route.system or region
        return Setting((plan.region, region), (end,), (f"{start} to {end}", f"{end} to {start}"))

    def event_test(self, voyage: Voyage, table: Table, skill: str, difficulty: int | None) -> Test:
        hand = table.pick(voyage.plan.hands[skill])
        return test_aboard(voyage, table, "event", hand, (("difficulty", difficulty or 0),))

    def event_change(self, voyage: Voyage, table: Table, track: str, amount: int) -> None:
        if track in ("crew", "morale") and amount < 0:
            damage.lose(table, track, -amount, "encounter")
        else:
            super().event_change(voyage, table, track, amount)

    def conditions_after(self, voyage: Voyage) -> Mapping[str, int]:
        return lasting.conditions_after(voyage)

    def next_leg(self, voyage: Voyage, leg: Plan, damaged: Sequence[str]) -> Voyage:
        return lasting.next_leg(voyage, leg, damaged)

    def route_warnings(self, legs: Sequence[Plan], say: Phrasebook) -> Iterator[Text]:
        if legs[0].rulings.supplies:
            days = sum(map(Estimates(legs[0]).days_aboard, legs))
            yield from supply_warning(say, legs[0].supplies_left, days)

    def take_stock(self, voyage: Voyage, table: Table) -> None:
        damage.take_stock(voyage, table)

    def act(self, voyage: Voyage, table: Table, action: str) -> None:
        sickness.end_outbreak(voyage, table, action)

    def figures(self, voyage: Voyage, tracks: Mapping[str, int]) -> dict[str, int | float]:
        course = voyage.course
        return {
            "checks": voyage.checks,
            "ship_days": voyage.ship_days,
            "real_days": voyage.real_days_passed,
            "wait_days": voyage.wait_days,
            "system_days": voyage.system_days,
            "hull_lost": course.hull - tracks["hull"],
            "crew_lost": course.crew - tracks["crew"],
            "morale_lost": course.morale - tracks["morale"],
            **voyage.met,
        }

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        attacks = test.hostile and test.label.key != f"{self.key}.test.uprising"
        kind = horror.Attack if attacks else SkillTest
        return kind.fault_after(test, earlier, PHRASES)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        yield from super().check_ending(ending, log, moved)
        days, waits = labelled(log, "roll.ship_days"), labelled(log, "roll.waiting")
        counted = {
            "checks": len(days),
            "ship_days": sum(roll.total for roll in days),
            "wait_days": sum(roll.total for roll in waits),
        }
        unmet = dict.fromkeys(self.tables["encounters"], 0)
        yield from wrong_figures(ending, counted | unmet | encounters_met(log))
        passed_by = any(event.text.key == f"{self.key}.leaving.passing" for event in log)
        if ending.ending == "arrived" and not (passed_by or labelled(log, "roll.system_days")):
            yield "is an arrival, and the ship never left the warp"

    def seconds(self, voyage: Voyage) -> int:
        return (voyage.wait_days + voyage.real_days_passed + voyage.system_days) * 86_400

    def status(self, voyage: Voyage, say: Phrasebook) -> Status:
        def days(figure: str, count: int, secret: bool = False) -> Fact:
            return Fact(label=say.name("figure", figure), value=say.name("days", count), secret=secret)

        def alarm(label: Text, value: Text) -> Fact:
            return Fact(label=label, value=value, alarming=True)

        facts = [
            days("ship_days", voyage.ship_days),
            days("real_days", voyage.real_days_passed, secret=voyage.adrift_in_time),
        ]
        facts += [
            days(figure, n) for figure in ("wait_days", "system_days") if (n := getattr(voyage, figure))
        ]
        if voyage.omens:
            facts.append(alarm(say("status.omens"), say("status.penalty", size=voyage.omens)))
        if voyage.storm:
            facts.append(alarm(say("encounter.storm"), say("status.raging")))
        if voyage.fight:
            facts.append(alarm(say("encounter.horror"), say("status.hull", hull=voyage.fight.hull)))
        if voyage.plan.rulings.critical_effects:
            out = dict.fromkeys((*voyage.plan.ship.damaged, *voyage.damaged, *voyage.unpowered))
            facts += [alarm(say("status.out_of_action"), Text(en=", ".join(out)))] if out else []
        actions = {}
        for outbreak in voyage.outbreaks:
            facts.append(
                alarm(say.name("malady", outbreak.malady), say("status.afflicted", n=outbreak.afflicted))
            )
            actions[str(outbreak.malady)] = say("status.end_outbreak", malady=outbreak.malady)
        check = APPROXIMATE if voyage.in_warp else voyage.date_class
        return Status(
            done=min(voyage.successes, voyage.needed),
            needed=voyage.needed,
            facts=facts,
            actions=actions,
            reckoning=Reckoning(seconds=self.seconds(voyage), lost=voyage.adrift_in_time, check=check),
        )

    def precautions(self, plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
        yield from precautions(plan, say)
        yield from hardship.remedies(plan, say, self.ruling_conditions["lasting_conditions"])

    def assumptions(self, plan: Plan, say: Phrasebook) -> Iterator[Text]:
        yield say(f"assumed.{plan.orders.bad_omens}")
        yield say("assumed.encounters")
        yield say("assumed.endings")

    def blamed_rulings(self, plan: Plan, say: Phrasebook) -> Iterator[Precaution]:
        if plan.rulings.sickness_spreads_after_exit:
            yield Precaution(say("blamed.sickness"), {"rulings.sickness_spreads_after_exit": False})

    def tidy_ship(self, ship: Raw, tables: Tables) -> Raw:
        return tables.tidy_ship(ship)


BEATS = tuple(RogueTrader.beats.values())
"""Kept for programs written against 0.1.0."""
