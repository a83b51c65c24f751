"""Daemonic Incursion: the swarm gnaws at ship and crew until the Navigator drives it out."""

from ..dice import D5
from ..table import Question, Table, officer_track
from .criticals import hit_crippled_ship
from .damage import damage_hull, lose, take_stock
from .skill_tests import test_aboard
from .trial import draw_trial, pay_for, rebased
from .voyage import Step, Voyage

# Without the Trials the test is our own, so the GM is asked to modify it or settle it outright.
SOUL = Question("soul", ("roll", "pass", "fail"), gm=True, number=(-60, 60), recurs=True)
TRIAL = Question("trial", SOUL.options, gm=True, routine=True, number=SOUL.number)


def test_of_the_soul(voyage: Voyage, table: Table) -> Step:
    plan = voyage.plan
    trial = draw_trial(table) if plan.rulings.soul_trials else None
    passed = _stands_firm(voyage, table, trial)
    if passed:
        table.tell("incursion.banished", "good")
        return voyage.next_round

    if trial:
        pay_for(voyage, table, trial)
    damage = table.roll("hull", D5)
    if plan.rulings.critical_effects and not table.level("hull"):
        hit_crippled_ship(voyage, table, damage, plan.course.condition.exposed)
    else:
        damage_hull(table, damage, "incursion")
    lose(table, "crew", table.roll("crew", D5), "incursion")
    lose(table, "morale", table.roll("morale", D5), "incursion")
    for seat, officer in enumerate(plan.officers):
        if officer.player:
            table.change(officer_track("wounds", seat), 1, "incursion", True)
    take_stock(voyage, table)
    return "test_of_the_soul"


def _stands_firm(voyage: Voyage, table: Table, trial: str | None) -> bool:
    plan = voyage.plan
    ruling = table.ask(TRIAL, trial=trial) if trial else table.ask(SOUL, skill=plan.rulings.soul_test)
    if ruling.option != "roll":
        table.overrule(f"incursion.ruled_{ruling.option}")
        return ruling.option == "pass"
    by_gm = ("gm", ruling.number or 0)
    if trial:
        navigator, modifiers = plan.navigator["navigation_warp"], (rebased(voyage, trial), by_gm)
        return test_aboard(voyage, table, f"trial.{trial}", navigator, modifiers).passed
    return test_aboard(voyage, table, "soul", plan.navigator[plan.rulings.soul_test], (by_gm,)).passed
