"""The shape of `events.toml`: the events of decks, with what else a voyage by the book can suffer."""

from collections.abc import Mapping
from typing import Annotated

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


class Outcome(Input):
    """`days` lengthen the passage. It `damages` a component, and `leaves` a lasting condition."""

    text: Prose = ""
    losses: Amounts = {}
    gains: Amounts = {}
    days: TypedDice = NOTHING
    off_course: Switch = False
    damages: Annotated[str, one_of("nothing", "field", "engine", "any")] = "nothing"
    leaves: Annotated[str, one_of("nothing", *hardship.TAINT_TOLLS)] = "nothing"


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
