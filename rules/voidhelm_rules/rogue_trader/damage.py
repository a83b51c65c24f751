"""Damage to the hull, losses of Crew and Morale, and the endings that they bring."""

from ..dice import D5, Dice
from ..table import Question, Table, VoyageOver
from .voyage import Voyage
from .voyage_file import MATHHAMMER_ARMOUR

THRESHOLDS = (80, 60, 50, 40, 20, 10)
MUTINY_THRESHOLDS = (70, 40, 10)
CRITICALS = ("holed", "internal", "sensors", "thrusters", "fire")
STRIKE_A_COMPONENT = ("holed", "internal", "fire")
CRIPPLED = Question("crippled", ("stop", "go_on"))


def warp_damage(voyage: Voyage, mathhammer_bonus: int) -> Dice:
    """1d10 and a bonus. The source gives two figures, which differ by the Armour that Mathhammer removes."""
    return Dice(1, 10, mathhammer_bonus + (0 if voyage.plan.rulings.mathhammer else MATHHAMMER_ARMOUR))


def past_armour(voyage: Voyage, damage: int) -> int:
    return max(0, damage - voyage.plan.ship.armour)


def strike_hull(voyage: Voyage, table: Table, damage: int, cause: str) -> None:
    """Take `damage` that has got past Armour. The caller goes on to `take_stock`."""
    if not damage:
        table.tell("damage.armour_holds", "good", armour=voyage.plan.ship.armour)
        return
    table.tell("damage.gets_through", damage=damage, armour=voyage.plan.ship.armour)
    if (lost := damage_hull(table, damage, cause)) and voyage.plan.rulings.hull_loss_costs_crew:
        lose(table, "crew", lost, "hull_damage", follows=True)
        lose(table, "morale", lost, "hull_damage", follows=True)


def damage_hull(table: Table, damage: int, cause: str) -> int:
    """Return how much hull was really lost. With none left to lose, the GM is told of a critical."""
    if table.level("hull"):
        return -table.change("hull", -damage, cause)
    table.tell("damage.critical_row", "gm", row=damage)
    return 0


def critical_hit(table: Table) -> str:
    critical = CRITICALS[table.roll("critical", D5) - 1]
    table.tell("damage.critical", "bad", critical=critical)
    return critical


def lose(table: Table, track: str, amount: int, cause: str, follows: bool = False) -> int:
    """Take Crew or Morale, tell the GM of each threshold passed, and return how much was really lost."""
    lost = -table.change(track, -amount, cause, follows)
    if table.is_heard:
        after = table.level(track)
        tell_thresholds(table, track, after + lost, after)
    return lost


def tell_thresholds(table: Table, track: str, before: int, after: int) -> None:
    for threshold in THRESHOLDS:
        if after < threshold <= before:
            table.tell("damage.threshold", "gm", track=track, threshold=threshold)
    if track == "morale":
        for threshold in MUTINY_THRESHOLDS:
            if after < threshold <= before:
                table.tell("damage.mutiny", "gm", threshold=threshold)


def end_if_lost(table: Table) -> None:
    if table.level("crew") == 0 or table.level("morale") == 0:
        raise VoyageOver("lost")


def take_stock(voyage: Voyage, table: Table) -> None:
    end_if_lost(table)
    crippled = table.level("hull") == 0
    course = voyage.course
    # Whoever sets out with no hull left has already chosen to sail crippled.
    if course.keeps_conditions and not (voyage.embarked or course.hull):
        voyage.sailing_crippled = True
    if crippled and not voyage.sailing_crippled and table.choose(CRIPPLED) == "stop":
        raise VoyageOver("crippled")
    voyage.sailing_crippled = crippled
