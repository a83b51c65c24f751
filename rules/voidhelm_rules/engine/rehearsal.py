"""Replays a tape with no effect on the voyage, to see what the rules would make of it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from ..dice import Dice, seeded_die
from ..events import Tone
from ..prompts import Answer
from ..table import AnyTest, Hand, Modifier, Question, Test
from ..text import Text, Value
from .event_builder import EventBuilder
from .live_table import LiveTable
from .resume import Resume
from .save import Save
from .tape import Diverged, Tape

Entries = list[tuple[str, Any]]


class Rehearsal(LiveTable):
    def __init__(self, save: Save, builder: EventBuilder, resume: Resume, entries: Entries) -> None:
        super().__init__(save.model_copy(), builder, seeded_die, [], resume)
        self.tape = self.dice.tape = Tape(entries, replaying=True)
        self.story: list[object] = []
        """All that the rules did which people have already seen."""
        self.question: str | None = None
        """The key of the question at which the tape ran out."""
        self.stocktaking: set[int] = set()
        """The places on the tape that a finished `take_stock` used."""
        self.last_kept = 0
        self.tests: dict[int, tuple[int, tuple[Modifier, ...]]] = {}
        """By each test's place on the tape: the length of the story before it, and its own modifiers."""
        self.test_in_hand: int | None = None

    def run(self, rule: Callable[[], object]) -> bool:
        """Whether the rule came to its end, using the whole tape."""
        try:
            rule()
        except Exception:
            # A tape with other readings on it may lead a rule anywhere. That only means it does not fit.
            return False
        return self.tape.next_key() is None

    def _resume(self, key: str) -> None:
        self.question = key
        raise Diverged

    def take_stock(self) -> None:
        start, waiting = self.tape.position, False
        try:
            super().take_stock()
        except Diverged:
            waiting = True
            raise
        finally:
            if not waiting:
                self.stocktaking.update(range(start, self.tape.position))

    def test(self, test: AnyTest) -> AnyTest:
        self.test_in_hand = self.tape.position
        self.tests[self.tape.position] = len(self.story), test.modifiers
        super().test(test)
        self.test_in_hand = None
        return test

    def _report(self, test: Test, again: Text | None, by_hand: bool) -> None:
        self.story.append((test.label, test.hand, test.modifiers, test.total, test.target))

    def roll(self, label: str, dice: Dice, secret: bool = False) -> int:
        self.story.append((label, dice))
        return super().roll(label, dice, secret)

    def change(self, track: str, amount: int, cause: str, follows: bool = False) -> int:
        moved = super().change(track, amount, cause, follows)
        self.story.append((track, amount, cause))
        return moved

    def pick(self, hands: Sequence[Hand]) -> Hand:
        hand = super().pick(hands)
        self.story.append(hand.seat)
        return hand

    def _put(
        self, question: Question, standing: str, seat: int | None, number: int, values: Mapping[str, Value]
    ) -> Answer | None:
        answer = super()._put(question, standing, seat, number, values)
        self.story.append((question, standing, number, values))
        return answer

    def tell(self, key: str, tone: Tone = "plain", /, **values: Value) -> None:
        self.story.append((key, values))

    def whisper(self, key: str, /, **values: Value) -> None:
        self.story.append((key, values))

    def encounter(self, key: str) -> None:
        self.story.append(key)
        super().encounter(key)

    def repair(self, part: str) -> None:
        self.story.append(("repaired", part))

    def set_condition(self, name: str, was: int, now: int) -> None:
        self.story.append((name, was, now))

    def keep(self, book: Literal["routes", "damaged"], name: str, values: Mapping[str, str | int]) -> None:
        self.story.append((book, name))
        self.last_kept = self.tape.position
