"""Tests as Rogue Trader takes them: degrees, Fate, bad omens and the ship's handling."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from ..dice import Die
from ..officers.testing import helped_test
from ..table import Hand, Modifier, Question, Table
from ..voidship.escorts import ship_handling
from ..voidship.percentile import PercentileTest, target_for
from .components import course_now
from .thresholds import fights_as_if_crippled, handicaps
from .voyage import Voyage

FATE_BONUS = 10
FATE_AFTER_PASS = Question("fate_pass", ("keep", "fate_degree"), routine=True)
FATE_AFTER_FAILURE = Question("fate_failure", ("keep", "fate_reroll"))


# For the pace "Key rolls". No one failure of a routine test dooms a sound ship.
ROUTINE = ("calming", "lookout", "medicae", "chase")
RECURRING = ("steering", "storm", "evading", "breaking_away", "soul", "trial", "firefighting", *ROUTINE)
DIRE_STEERING = 3
"""The degrees of failure from which the stock table has storms and worse."""


class SkillTest(PercentileTest):
    """A bare pass or failure has 0 degrees, and 01 and 100 are not special."""

    __slots__ = ()

    boosts = ("fate_bonus",)
    costs: ClassVar[Mapping[str, str]] = {"fate_bonus": "fate", "fate_degree": "fate", "fate_reroll": "fate"}

    def throw(self, die: Die) -> None:
        self.target = target = (
            target_for(self.hand.value, self.modifiers) if self.modifiers else self.hand.value
        )
        self.total = roll = die(100)
        self.passed = roll <= target
        self.degrees = abs(target - roll) // 10

    def is_key(self) -> bool:
        return self.label == "astronomican" or (self.weighty and self.label not in ROUTINE)

    def series(self) -> str | None:
        name = self.label.partition(".")[0]
        return name if name in RECURRING else None

    def is_dire(self) -> bool:
        return self.label != "steering" or self.degrees >= DIRE_STEERING

    def offers(self) -> Iterator[Question]:
        # A test takes one Fate point at most.
        if ("fate", FATE_BONUS) not in self.modifiers:
            yield FATE_AFTER_PASS if self.passed else FATE_AFTER_FAILURE

    def take(self, option: str, die: Die) -> None:
        if option == "fate_bonus":
            self.modifiers += (("fate", FATE_BONUS),)
        elif option == "fate_degree":
            self.degrees += 1
        else:
            self.throw(die)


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
