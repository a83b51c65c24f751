"""The abilities that a voyage file gives its officers, and which tests each of them helps."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from .. import plan
from ..inputs import Input, Name, Switch, choose_from
from ..spelling import fold
from ..table import Hand
from ..text import Phrasebook, Text, signed
from .abilities import Ability, Tables

__all__ = ["MOST_ABILITIES", "Help", "Officer", "Plan", "Rulings", "effect_of"]

MOST_ABILITIES = 20


def _named(typed: object) -> object:
    """A bare name stands for an entry that has only a name."""
    entries = [typed] if isinstance(typed, str) else typed
    if not isinstance(entries, list | tuple):
        return typed
    return [{"name": each} if isinstance(each, str) else each for each in entries]


class Officer(plan.Officer):
    """One of `abilities` that has only a name is looked up in the tables.

    `on_sheet` has the key of each row that their sheet's items name, and whether it is to count.
    """

    abilities: Annotated[tuple[Ability, ...], Field(max_length=MOST_ABILITIES), BeforeValidator(_named)] = ()
    on_sheet: Annotated[Mapping[Name, Switch], Field(max_length=200)] = {}


class Rulings(Input):
    abilities_from_sheets: Switch = False
    duties: Switch = False


@dataclass(frozen=True, slots=True)
class Help:
    """An ability aboard. `key` tells it from the others, and `bonus` has the sign of the game's modifiers."""

    key: str
    seat: int
    ability: Ability
    tests: tuple[str, ...]
    bonus: int

    def fits(self, label: str, hand: Hand) -> bool:
        if self.tests and label not in self.tests and hand.skill not in self.tests:
            return False
        helps = self.ability.helps
        return helps == "anyone" or (hand.seat == self.seat) == (helps == "self")


class Plan(plan.Plan):
    officers: Annotated[tuple[Officer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()
    rulings: Rulings = Rulings()
    tables: Tables

    @model_validator(mode="after")
    def _abilities_name_real_tests(self) -> Self:
        for seat, officer in enumerate(self.officers):
            for place, ability in enumerate(officer.abilities):
                self.tables.tests_of(ability, f"officers.{seat}.abilities.{place}")
        return self

    def _looked_up(self, ability: Ability) -> Ability:
        key = None if ability.has_effect else self.tables.ability_named(ability.name)
        return self.tables.abilities[key] if key else ability

    @cached_property
    def helps(self) -> tuple[Help, ...]:
        """An officer has each ability once, and what people typed replaces a sheet's of the same name."""
        tables, helps = self.tables, []
        for seat, officer in enumerate(self.officers):
            found = [row for key, row in tables.abilities.items() if officer.on_sheet.get(key)]
            own = {
                fold(each.name) or each.name: each
                for each in (*found, *map(self._looked_up, officer.abilities))
            }
            helps += [
                Help(f"{seat}.{key}", seat, each, tables.tests_of(each), tables.bonus_sign * each.bonus)
                for key, each in own.items()
                if each.has_effect
            ]
        return tuple(helps)

    @cached_property
    def duty_tests(self) -> dict[str, tuple[str, ...]]:
        return {key: self.tables.tests_of(duty) for key, duty in self.tables.duties.items()}

    @cached_property
    def duty_bonuses(self) -> dict[str, Text]:
        tables, say = self.tables, self.tables.phrases
        return {
            key: say(
                "ability.bonus", bonus=signed(duty.bonus), tests=_listed(self.duty_tests[key], tables, say)
            )
            for key, duty in tables.duties.items()
        }

    @cached_property
    def duty_rewards(self) -> dict[str, Text]:
        """Each duty's bonus, and what it restores."""
        tables, rewards = self.tables, dict(self.duty_bonuses)
        for key, duty in tables.duties.items():
            for typed, dice in duty.restores.items():
                track = choose_from(typed, tables.restorable)
                rewards[key] = tables.phrases(
                    "duty.restoring", effect=rewards[key], dice=str(dice), track=track
                )
        return rewards

    @cached_property
    def helps_by_test(self) -> dict[tuple[str, str, int | None], tuple[Help, ...]]:
        """Filled as tests are taken, so that a forecast works each out only once."""
        return {}

    def steady_bonus(self, label: str, hand: Hand) -> int:
        """What abilities add to a test every time, for a rule that works out a target beforehand."""
        return sum(each.bonus for each in self.helps if not each.ability.once_a and each.fits(label, hand))

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        for officer in self.officers:
            for ability in officer.abilities:
                if not self._looked_up(ability).has_effect:
                    yield say("ability.idle", who=officer.name, name=ability.name)

    def counted(self, say: Phrasebook) -> Iterator[Text]:
        for each in self.helps:
            effect = effect_of(each.ability, self.tables, say)
            yield say(
                "ability.counted", who=self.officers[each.seat].name, name=each.ability.name, effect=effect
            )
        if self.rulings.duties and self.tables.duties and any(each.player for each in self.officers):
            yield say("duty.counted")


def _listed(tests: tuple[str, ...], tables: Tables, say: Phrasebook) -> Text:
    kinds = tables.kinds_of_test()
    names, *rest = [kinds[key] for key in dict.fromkeys(tests)]
    for left, name in enumerate(rest, 1 - len(rest)):
        names = say("ability.list" if left else "ability.last", first=names, next=name)
    return names


def effect_of(ability: Ability, tables: Tables, say: Phrasebook) -> Text:
    """As in "+10 to Steering, once a round"."""
    tests = tables.tests_of(ability)
    what = _listed(tests, tables, say) if tests else say("ability.any_test")
    gives = "both" if ability.bonus and ability.reroll else "reroll" if ability.reroll else "bonus"
    effect = say(f"ability.{gives}", bonus=signed(ability.bonus), tests=what)
    if ability.helps != "self":
        effect = say(f"ability.for_{ability.helps}", effect=effect)
    return say(f"ability.once_a_{ability.once_a}", effect=effect) if ability.once_a else effect
