"""Abilities and duties as data, the same in a ruleset's tables, house rules, a voyage file and the dialog."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from .. import plan
from ..dice import TypedDice
from ..inputs import Fault, Input, Name, Switch, Whole, choose_from, one_of
from ..spelling import identify
from ..text import Phrasebook, Text

__all__ = ["HELPS", "ONCE_A", "Ability", "Duty", "KnownAbility", "Tables"]

ONCE_A = ("round", "voyage")
HELPS = ("self", "others", "anyone")

Names = Annotated[
    tuple[Name, ...],
    Field(max_length=40),
    BeforeValidator(lambda typed: (typed,) if isinstance(typed, str) else typed),
]
Bonus = Annotated[Whole, Field(ge=-60, le=60)]
Spellings = tuple[tuple[str, tuple[str, ...]], ...]


class Ability(Input):
    """`tests` are kinds of test, or skills. With none, it is for every test."""

    name: Name
    tests: Names = ()
    bonus: Bonus = 0
    reroll: Switch = False
    once_a: Annotated[str, one_of(*ONCE_A)] | None = None
    helps: Annotated[str, one_of(*HELPS)] = "self"

    @property
    def has_effect(self) -> bool:
        return bool(self.bonus or self.reroll)


class KnownAbility(Ability):
    spellings: Names = ()


class Duty(Input):
    """A pass at one of its `skills` adds `bonus` to `tests` for everyone, until the voyage ends."""

    name: Name
    skills: Annotated[Names, Field(min_length=1)]
    tests: Annotated[Names, Field(min_length=1)]
    bonus: Bonus
    restores: Annotated[Mapping[str, TypedDice], Field(max_length=10)] = {}


class Tables(plan.Tables):
    """The tables of a ruleset whose officers have abilities and duties."""

    phrases: ClassVar[Phrasebook]
    """The ruleset's own. What they name under `test` and `skill` is what an ability can be for."""
    skills: ClassVar[tuple[str, ...]]
    restorable: ClassVar[tuple[str, ...]] = ()
    """The tracks that a duty may restore."""
    families: ClassVar[Mapping[str, str]] = {}
    """The kind that tests count as, by the first word of their labels: `trial`, for `trial.duel`."""
    opposing: ClassVar[tuple[str, ...]] = ()
    """Tests that are taken against the officers, which nothing of theirs helps."""
    bonus_sign: ClassVar[int] = 1
    """-1 where modifiers add to a difficulty, so that a bonus must be taken off it."""

    abilities: Annotated[Mapping[str, KnownAbility], Field(max_length=200)] = {}
    duties: Annotated[Mapping[str, Duty], Field(max_length=20)] = {}

    @model_validator(mode="after")
    def _names_real_tests(self) -> Self:
        for key, ability in self.abilities.items():
            self.tests_of(ability, f"abilities.{key}")
        for key, duty in self.duties.items():
            self.tests_of(duty, f"duties.{key}")
            for skill in duty.skills:
                choose_from(skill, self.skills, f"duties.{key}.skills")
            for track in duty.restores:
                if not self.restorable:
                    raise Fault(f"duties.{key}.restores", "these ships have no points to restore")
                choose_from(track, self.restorable, f"duties.{key}.restores")
        return self

    @classmethod
    def kinds_of_test(cls) -> Mapping[str, Text]:
        """The name of each, by key. A key that is both a skill's and a test's goes by the skill."""
        return _kinds_of_test(cls.phrases, cls.opposing)

    @classmethod
    def kind_of(cls, label: str) -> str:
        return cls.families.get(label.partition(".")[0], label)

    def tests_of(self, row: Ability | Duty, path: str = "") -> tuple[str, ...]:
        """The keys of its `tests`, however they were spelt."""
        return tuple(self._kind(typed, f"{path}.tests.{place}") for place, typed in enumerate(row.tests))

    def _kind(self, typed: str, path: str) -> str:
        """People may give a test's key, or its name as the cards have it."""
        kinds = self.kinds_of_test()
        if typed in kinds:
            return typed
        names = {key: (name.en,) for key, name in kinds.items()}
        return identify(typed, names, exactly=True) or choose_from(typed, kinds, path)

    def written(self) -> dict[str, str]:
        rows: tuple[Ability | Duty, ...] = (*self.abilities.values(), *self.duties.values())
        return {f"name.{row.name}": row.name for row in rows}

    def ability_named(self, name: str, details: Iterable[str] = ()) -> str | None:
        """The key of the row for an item. `details` are kept beside its name on a sheet, as "best" is."""
        stem = name.partition("(")[0]
        for candidate in (*(f"{stem} {detail}" for detail in details), name, stem):
            if key := _identified(candidate, self._spellings):
                return key
        return None

    @cached_property
    def _spellings(self) -> Spellings:
        return tuple((key, (row.name, *row.spellings)) for key, row in self.abilities.items())


@cache
def _kinds_of_test(say: Phrasebook, opposing: tuple[str, ...]) -> dict[str, Text]:
    keys = [key.partition(".") for key in say.phrases]
    return {
        key: say(f"{group}.{key}")
        for wanted in ("test", "skill")
        for group, _, key in keys
        if group == wanted and "." not in key and key not in opposing
    }


@lru_cache(maxsize=8192)  # The dialog reads every item of every officer again at each edit.
def _identified(name: str, spellings: Spellings) -> str | None:
    return identify(name, dict(spellings))
