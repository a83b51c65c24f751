"""The shape of `events.toml`: the events of decks, with what else a voyage by the book can suffer."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field

from ..dice import Dice, TypedDice
from ..inputs import Input, Name, Prose, Switch, Whole, keys_among, one_of
from ..ruleset import Track
from ..voidship import hardship
from ..voidship import plan as voidship

TRACKS = voidship.TRACKS | {"insanity": Track(rising_harms=True)}
HARDEST = 100
NOTHING = Dice.parse(0)

Amounts = Annotated[Mapping[str, TypedDice], keys_among(*TRACKS)]


class Amount(NamedTuple):
    """`label` names the roll, and `sign` is the way that it moves `what`, which is a track or "days"."""

    label: str
    what: str
    dice: Dice
    sign: int = 1

    @property
    def verb(self) -> str:
        """Its key among the phrases. Corruption rises where Morale falls, and so takes another word."""
        return f"{self.label}_{'up' if self.sign > 0 else 'down'}"


class Outcome(Input):
    """`days` lengthen the passage. It `damages` a component, and `leaves` a lasting condition."""

    text: Prose = ""
    losses: Amounts = {}
    gains: Amounts = {}
    days: TypedDice = NOTHING
    off_course: Switch = False
    damages: Annotated[str, one_of("nothing", "field", "engine", "any")] = "nothing"
    leaves: Annotated[str, one_of("nothing", *hardship.TAINT_TOLLS)] = "nothing"

    @cached_property
    def amounts(self) -> tuple[Amount, ...]:
        """The losses and then the gains, less any that a house rule has made 0."""
        found = []
        for label, amounts in (("loss", self.losses), ("gain", self.gains)):
            for track, dice in amounts.items():
                sign = 1 if (label == "loss") == TRACKS[track].rising_harms else -1
                found.append(Amount(label, track, dice, sign))
        return tuple(each for each in found if each.dice != NOTHING)


class EventTest(Input):
    skill: Annotated[str, one_of(*voidship.SKILLS)]
    difficulty: Annotated[Whole, Field(ge=-HARDEST, le=HARDEST)] = 0
    passed: Outcome = Outcome()
    failed: Outcome = Outcome()


class Event(Outcome):
    """Its own outcome comes before its `test`. `notes` are the GM's alone."""

    row: Name
    name: Name
    text: Annotated[Prose, Field(min_length=1)]
    notes: Prose = ""
    test: EventTest | None = None
    holds: Switch = False

    def written(self, key: str) -> dict[str, str]:
        words = {"event": self.text, "event_name": self.name, "event_notes": self.notes}
        if self.test:
            words |= {"event_passed": self.test.passed.text, "event_failed": self.test.failed.text}
        return {f"{group}.{key}": text for group, text in words.items() if text}
