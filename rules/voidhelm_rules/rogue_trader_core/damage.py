"""Components that are put out of action on the way."""

from ..dice import Dice
from ..inputs import spelt
from ..table import Table
from .voyage import Voyage

EVERY_SHIP_HAS = {"field": "Geller Field", "engine": "Warp Engine"}
"""By slot, whether or not its sheet lists one."""


def damage_component(voyage: Voyage, table: Table, slot: str) -> None:
    """The one in that slot, or with "any" one of all that still work."""
    plan = voyage.plan
    fitted = (name for name, key in plan.recognised if plan.tables.components[key].slot == slot)
    aboard = plan.ship.components if slot == "any" else (*fitted,) or (EVERY_SHIP_HAS[slot],)
    out = (*plan.ship.damaged, *voyage.still_damaged(table))
    if parts := [part for part in aboard if not spelt(part, out)]:
        pick = table.roll("component", Dice(1, len(parts))) if len(parts) > 1 else 1
        put_out_of_action(voyage, table, parts[pick - 1])


def put_out_of_action(voyage: Voyage, table: Table, part: str) -> None:
    penalty = voyage.fittings(table).field_penalty
    if part not in voyage.damaged:
        table.keep("damaged", part, {})
        voyage.damaged.append(part)
    if size := voyage.fittings(table).field_penalty - penalty:
        table.tell("steering.weak_field", "bad", size=size)
