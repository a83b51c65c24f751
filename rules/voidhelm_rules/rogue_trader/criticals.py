"""A blow to the ship, and the critical table, a function to a row."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from ..dice import D5, D10, Dice
from ..table import LARGEST_LOSS, Question, Table, VoyageOver, officer_track
from .components import any_of, put_out_of_action
from .condition import ENGINES, ENGINES_WRECKED, THRUSTERS, THRUSTERS_WRECKED
from .damage import STRIKE_A_COMPONENT, critical_hit, end_if_lost, lose, strike_hull, take_stock
from .fire import burn, depressurise
from .voyage import Voyage

WORSE_FROM = 8
"""On 1d10, wherever a row has a milder and a worse result."""
UNPOWERED_FROM = 4
SHRAPNEL = Dice(2, 10)
BRIDGE_HOLED_FROM, BRIDGE_DAMAGED_FROM = 12, 16
WOUNDED = Question("shrapnel", ("apply",), gm=True, number=(0, LARGEST_LOSS))

Row = Callable[[Voyage, Table, Sequence[str]], None]
"""It is given the parts that it may strike."""


def hit_ship(voyage: Voyage, table: Table, damage: int, cause: str, critical: bool = False) -> None:
    """Take `damage` that has got past Armour, and any critical. Breakers strike only outside the hull."""
    course, outside = voyage.course, cause == "breakers"
    parts = course.external if outside else course.condition.exposed
    played = voyage.plan.rulings.critical_effects
    row = critical_hit(table) if critical else None
    if outside and not played and row in STRIKE_A_COMPONENT:
        table.keep("damaged", any_of(table, parts), {})

    damage = max(damage, 1 if critical else 0)
    read_as_a_row = played and damage and not table.level("hull")
    if not read_as_a_row:
        strike_hull(voyage, table, damage, cause)
    if played and row:
        end_if_lost(table)
        ROWS[row](voyage, table, parts)
    if read_as_a_row:
        hit_crippled_ship(voyage, table, damage, parts)
    take_stock(voyage, table)


def hit_crippled_ship(voyage: Voyage, table: Table, damage: int, parts: Sequence[str]) -> None:
    row = BY_DAMAGE[min(damage, len(BY_DAMAGE)) - 1]
    table.tell("criticals.no_hull_left", "bad", damage=damage, critical=row)
    ROWS[row](voyage, table, parts)


def _holed(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    depressurise(table, any_of(table, parts))


def _internal(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    part = any_of(table, parts)
    table.tell("criticals.internal", "bad", part=part)
    put_out_of_action(voyage, table, part)


def _sensors(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    table.tell("criticals.sensors", "bad")
    put_out_of_action(voyage, table, voyage.course.condition.augur_array)


def _thrusters(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    wrecked = _is_worse(table)
    table.tell("criticals.thrusters_wrecked" if wrecked else "criticals.thrusters", "bad")
    put_out_of_action(voyage, table, THRUSTERS_WRECKED if wrecked else THRUSTERS)


def _fire(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    burn(voyage, table, any_of(table, parts))


def _engines(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    wrecked = _is_worse(table)
    table.tell("criticals.engines_wrecked" if wrecked else "criticals.engines", "bad")
    put_out_of_action(voyage, table, ENGINES_WRECKED if wrecked else ENGINES)


def _techsprites(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    """Only the components that a voyage would miss are rolled for."""
    table.tell("criticals.techsprites", "bad")
    for part in voyage.course.condition.powered:
        if part not in voyage.unpowered and table.roll("power", D10) >= UNPOWERED_FROM:
            table.tell("criticals.unpowered", "bad", part=part)
            voyage.unpowered.append(part)
            if part not in voyage.damaged:
                voyage.to_rig.append(part)
    lose(table, "morale", table.roll("morale", D5), "techsprites")


def _decapitation(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    """Only the table knows who is on the bridge, who dodges and what they wear, so the GM has each figure."""
    table.tell("criticals.decapitation", "bad")
    damage, bridge = table.roll("damage", SHRAPNEL), voyage.course.condition.bridge
    for seat, officer in enumerate(voyage.plan.officers):
        if officer.player:
            taken = table.ask(WOUNDED, damage, name=officer.name, damage=damage).number or 0
            table.change(officer_track("wounds", seat), taken, "shrapnel", True)
    if damage >= BRIDGE_HOLED_FROM:
        depressurise(table, bridge)
    if damage >= BRIDGE_DAMAGED_FROM:
        put_out_of_action(voyage, table, bridge)


def _breach(voyage: Voyage, table: Table, parts: Sequence[str]) -> None:
    """Halving Crew and Morale stands in for what each hole would cost."""
    table.tell("criticals.breach", "bad")
    left = list(voyage.course.condition.parts)
    for _ in range(min(table.roll("components", D5), len(left))):
        left.remove(part := any_of(table, left))
        destroyed = _is_worse(table)
        table.tell("criticals.destroyed" if destroyed else "criticals.torn_open", "bad", part=part)
        put_out_of_action(voyage, table, part, destroyed)
    for track in ("crew", "morale"):
        lose(table, track, table.level(track) // 2, "breach")


def _catastrophe(voyage: Voyage, table: Table, parts: Sequence[str]) -> NoReturn:
    roll = table.roll("severity", D10)
    if roll >= WORSE_FROM:
        table.tell("criticals.warp_drive" if roll == 10 else "criticals.plasma_drive", "bad")
        raise VoyageOver("lost")
    table.tell("criticals.hulk", "bad")
    survivors = table.roll("survivors", D10)
    table.change("crew", min(0, survivors - table.level("crew")), "hulk")
    raise VoyageOver("crippled")


def _is_worse(table: Table) -> bool:
    return table.roll("severity", D10) >= WORSE_FROM


ROWS: dict[str, Row] = {
    "holed": _holed,
    "internal": _internal,
    "sensors": _sensors,
    "thrusters": _thrusters,
    "fire": _fire,
    "engines": _engines,
    "techsprites": _techsprites,
    "decapitation": _decapitation,
    "breach": _breach,
    "catastrophe": _catastrophe,
}
BY_DAMAGE = (*tuple(ROWS)[:9], "breach", "catastrophe")
"""Rows 1 to 11. A Hull Breach is both 9 and 10."""
