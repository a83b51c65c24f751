"""Daemonic Incursion: the swarm gnaws at ship and crew until the Navigator drives it out."""

from ..dice import D5
from ..table import Question, Table, officer_track
from .damage import damage_hull, lose, take_stock
from .skill_tests import test_aboard
from .voyage import Step, Voyage

# We do not have the book's Test of the Soul, so the GM may modify ours or settle it outright.
SOUL = Question("soul", ("roll", "pass", "fail"), gm=True, number=(-60, 60), recurs=True)


def test_of_the_soul(voyage: Voyage, table: Table) -> Step:
    plan = voyage.plan
    ruling = table.ask(SOUL, skill=plan.rulings.soul_test)
    if ruling.option == "roll":
        navigator = plan.navigator[plan.rulings.soul_test]
        passed = test_aboard(voyage, table, "soul", navigator, (("gm", ruling.number or 0),)).passed
    else:
        table.overrule(f"incursion.ruled_{ruling.option}")
        passed = ruling.option == "pass"
    if passed:
        table.tell("incursion.banished", "good")
        return voyage.next_round

    damage_hull(table, table.roll("hull", D5), "incursion")
    lose(table, "crew", table.roll("crew", D5), "incursion")
    lose(table, "morale", table.roll("morale", D5), "incursion")
    for seat, officer in enumerate(plan.officers):
        if officer.player:
            table.change(officer_track("wounds", seat), 1, "incursion", True)
    take_stock(voyage, table)
    return "test_of_the_soul"
