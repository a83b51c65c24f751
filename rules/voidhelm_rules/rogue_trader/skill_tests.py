"""Tests as Rogue Trader takes them: degrees, Fate, bad omens and the ship's handling."""

from ..officers.testing import helped_test
from ..table import Hand, Modifier, Table
from ..voidship.escorts import ship_handling
from ..voidship.fate import FATE_AFTER_FAILURE as FATE_AFTER_FAILURE
from ..voidship.fate import FATE_AFTER_PASS as FATE_AFTER_PASS
from ..voidship.fate import FATE_BONUS as FATE_BONUS
from ..voidship.fate import FateTest
from .components import course_now
from .thresholds import fights_as_if_crippled, handicaps
from .voyage import Voyage

# For the pace "Key rolls". No one failure of a routine test dooms a sound ship.
ROUTINE = ("calming", "lookout", "medicae", "chase")
RECURRING = ("steering", "storm", "evading", "breaking_away", "soul", "trial", "firefighting", *ROUTINE)
DIRE_STEERING = 3
"""The degrees of failure from which the stock table has storms and worse."""


class SkillTest(FateTest):
    __slots__ = ()

    def is_key(self) -> bool:
        return self.label == "astronomican" or (self.weighty and self.label not in ROUTINE)

    def series(self) -> str | None:
        name = self.label.partition(".")[0]
        return name if name in RECURRING else None

    def is_dire(self) -> bool:
        return self.label != "steering" or self.degrees >= DIRE_STEERING


class RoutineRound(SkillTest):
    """One of so many that no single roll decides much, though a failure may."""

    __slots__ = ()

    def is_key_roll(self) -> bool:
        return False


def test_aboard(
    voyage: Voyage,
    table: Table,
    label: str,
    hand: Hand,
    modifiers: tuple[Modifier, ...] = (),
    weighty: bool = True,
    kind: type[SkillTest] = SkillTest,
) -> SkillTest:
    """A test by anyone aboard, who all share the penalty for pressing on past bad omens."""
    if voyage.omens:
        modifiers += (("omens", -voyage.omens),)
    if voyage.course.crew_effects:
        modifiers += handicaps(table, label, hand.skill)
    # Most ships have no help, and a forecast is quicker for not making the call.
    if voyage.duties_done or voyage.course.has_abilities:
        return helped_test(voyage, table, kind(label, hand, modifiers, weighty))
    return table.test(kind(label, hand, modifiers, weighty))


def navigator_awareness(voyage: Voyage, table: Table) -> SkillTest:
    return test_aboard(voyage, table, "lookout", voyage.plan.navigator["awareness"])


def pilot_test(voyage: Voyage, table: Table, label: str, *modifiers: Modifier) -> SkillTest:
    pilot = table.pick(voyage.plan.hands["pilot"])
    morale = table.level("morale")
    handling = (
        *ship_handling(voyage.plan.ship, table.level("crew"), morale),
        ("crippled", -10 * (table.level("hull") == 0 or fights_as_if_crippled(voyage, table))),
        ("thrusters", course_now(voyage, table).condition.turning),
    )
    return test_aboard(voyage, table, label, pilot, handling + modifiers)
