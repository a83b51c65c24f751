"""A voidship's port call, beat by beat. Each service returns whether it is finished with."""

from collections.abc import Callable
from typing import NoReturn

from ...conditions import MALADIES, TAINTS
from ...ports.ruleset import FULL_STORES, agreed, cast_off
from ...table import Question, Table
from ..percentile import PercentileTest
from ..plan import MAXIMA, SHIP_TRACKS
from .call import Call
from .plan import GIVES
from .quotes import progress

LONGEST_STAY = 3650
WEEK = 7
CURABLE = ("illness", "insanity")
"""Those whom these afflicted go back to their posts. The corrupted are not got back."""
REFUSED = Question("port_refused", ("move_on", "wait"), gm_options=("grant",))
FAILED = Question("port_failed", ("stands", "grant"), gm=True)

TakeTest = Callable[[Call, Table, PercentileTest], PercentileTest]
"""Throws an officer's test, with whatever help and points the ruleset allows."""


def berth(call: Call, table: Table) -> str:
    table.tell(f"berth.{call.plan.port.kind}")
    call.to_do = call.plan.wanted()
    return "service"


def service(call: Call, table: Table, take_test: TakeTest) -> str:
    key = call.to_do[0]
    if _is_wanted_still(call, table, key):
        table.chapter(f"port_{key}")
        if key == "own_repairs":
            finished = _week_of_repairs(call, table, take_test)
        else:
            finished = {"repairs": _yard, "press_gang": _press_gang}.get(key, _purchase)(call, table, key)
        if not finished:
            return "service"
    del call.to_do[0]
    return "service" if call.to_do else "cast_off"


def casting_off(call: Call, table: Table) -> NoReturn:
    table.chapter("cast_off")
    call.agreed_days = agreed(table, "days", call.days, LONGEST_STAY)
    table.tell("call.summed_up", days=call.days)
    cast_off(table, call.plan.ship, call.days, FULL_STORES if "supplies" in call.met else 0)


def _short(table: Table, track: str) -> int:
    return max(0, table.level(MAXIMA[track]) - table.level(track))


def _is_wanted_still(call: Call, table: Table, key: str) -> bool:
    """A second way of getting the same thing is tried only if the first has left the need."""
    need = GIVES[key][0]
    if need == "hull" and call.plan.ship.damaged and not call.parts_mended:
        return True
    return bool(_short(table, need)) if need in SHIP_TRACKS else need not in call.met


def _acquire(call: Call, table: Table, key: str) -> str:
    """One try. Returns "got", "wait" or "move_on"."""
    plan = call.plan
    if not plan.is_bought(key):
        return "got"
    if table.test(plan.test_type("buying", plan.purse, plan.modifiers(key), True)).passed:
        return "got"
    dice = plan.tables.services[key].wait
    choice = table.choose(REFUSED, service=key, dice=str(dice))
    if choice == "grant":
        table.overrule("override.granted")
        return "got"
    if choice == "wait":
        days = WEEK * max(0, table.roll("weeks_waited", dice))
        call.spend(key, days)
        table.tell("call.waited", days=days)
    return choice


def _is_granted(table: Table, key: str) -> bool:
    table.tell(f"undone.{key}", "bad")
    if granted := table.choose(FAILED, service=key) == "grant":
        table.overrule("override.granted")
    return granted


def _mend_parts(call: Call, table: Table) -> None:
    if not call.parts_mended:
        call.parts_mended = True
        for part in call.plan.ship.damaged:
            table.repair(part)


def _yard(call: Call, table: Table, key: str) -> bool:
    if (outcome := _acquire(call, table, key)) != "got":
        return outcome == "move_on"
    row, short = call.plan.tables.services[key], _short(table, "hull")
    hull = table.change("hull", min(short, row.points or short), "repaired")
    _mend_parts(call, table)
    call.spend(key, days := row.days * max(1, hull))
    table.tell("done.repairs", "good", days=days)
    return hull <= 0


def _week_of_repairs(call: Call, table: Table, take_test: TakeTest) -> bool:
    plan, key = call.plan, "own_repairs"
    row, hand = plan.tables.services[key], table.pick(plan.hands["tech_use"])
    test = take_test(call, table, plan.test_type(key, hand, plan.modifiers(key), True))
    call.progress += progress(test, plan.bare_degrees)
    call.weeks += 1
    call.spend(key, row.days)
    if call.weeks < plan.port.weeks:
        return False
    if call.progress >= 0 or _is_granted(table, key):
        table.tell("done.own_repairs", "good")
        if _short(table, "hull"):
            rolled = max(0, table.roll("hull_restored", row.restores))
            table.change("hull", rolled + sum(aid.hull for aid in plan.repair_aids), "repaired")
        _mend_parts(call, table)
    return True


def _press_gang(call: Call, table: Table, key: str) -> bool:
    plan = call.plan
    tests = (plan.test_type(f"gang.{hand.skill}", hand, plan.modifiers(key), True) for hand in plan.gang)
    if all(table.test(test).passed for test in tests) or _is_granted(table, key):
        _deliver(call, table, key)
    call.spend(key, plan.tables.services[key].days)
    return True


def _purchase(call: Call, table: Table, key: str) -> bool:
    if (outcome := _acquire(call, table, key)) != "got":
        return outcome == "move_on"
    row = call.plan.tables.services[key]
    _deliver(call, table, key)
    call.spend(key, row.days)
    if key == "prison":
        # Leave comes earlier in a call, so this is never regained in the same port. Nor does it take
        # the last point, which would leave the ship unable to sail.
        table.change("morale", -min(row.points, max(0, table.level("morale") - 1)), "convicts")
    return True


def _deliver(call: Call, table: Table, key: str) -> None:
    plan = call.plan
    table.tell(f"done.{key}", "good")
    call.met += GIVES[key]
    need = GIVES[key][0]
    if need in SHIP_TRACKS:
        table.change(need, _short(table, need), f"port_{need}")
    elif need == "charts" and (lane := plan.lane) and (quality := plan.better_charts(lane)):
        table.tell("call.charted", "good", lane=lane.name, quality=quality)
        table.keep("routes", lane.name, {"charts": quality})
    for name in {"cure": MALADIES, "cleansing": TAINTS}.get(need, ()):
        level = plan.ship.conditions.levels()[name]
        table.set_condition(name, level, 0)
        if level and name in CURABLE:
            table.change("crew", level, "cured")
