"""The part of a live table that stops a beat at a question, and finds its way back there."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ..errors import Refusal
from ..events import Event, Note, Overruled
from ..moved import accepts_chronicle
from ..prompts import Answer, Prompt
from ..table import Table, VoyageOver
from . import prompt_builder
from .event_builder import EventBuilder
from .key_rolls import KeyRolls
from .live_dice import Draw, LiveDice
from .resume import Resume
from .save import Save
from .tape import Diverged, Tape

STOCK = "stock"


class Waiting(Exception):
    """Stops a beat until someone answers `prompt`."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class NotNow(Exception):
    """Taking stock has led to a question that is waiting already, or that must wait for the next beat."""


def hide_held(prompt: Prompt) -> None:
    """The GM will now never approve the waiting encounter, so the rolls that led to it stay secret."""
    for event in prompt.held:
        event.secret = event.secret or not isinstance(event, Overruled)


class WaitingTable(Table):
    @accepts_chronicle
    def __init__(
        self, save: Save, builder: EventBuilder, draw: Draw, events: list[Event], resume: Resume | None = None
    ) -> None:
        resume = resume or Resume()
        self.save = save
        self.builder = builder
        self.say = builder.say
        self.draw = draw
        self.events = events
        self.tape = Tape(save.tape, save.prompt is not None or resume.withdrawn, resume.withdrawn)
        self.dice = LiveDice(save, draw, self.tape)
        self.key_rolls = KeyRolls(save, builder)
        self.stage = resume.stage
        self.by, self.keeps_waiting = resume.by, resume.keeps_waiting
        # The answer and the action are each used once, and then set to `None`.
        self.answer, self.action = resume.answer, resume.action
        self.act: Callable[[str], None] = partial(resume.act, self)
        self.unseen_from = len(events)
        """Events from this index on are kept from players if the GM must first approve an encounter."""
        self.resumed_at: int | None = None
        """The place on the tape of the question that the beat had been waiting at."""
        self._attended = True
        self._take_stock, self._disturbed = resume.take_stock, resume.disturbed
        self._interrupted = ""
        """The key of the question that is kept waiting while stock is taken."""

    def record(self, event: Event) -> None:
        event.beat = self.save.at.number
        self.events.append(event)

    def _stops(self, routine: bool = False, gm: bool = False) -> bool:
        controls = self.save.controls
        deciding = controls.pace != "orders" or (gm and not controls.paced_by_gm)
        return self._attended and (controls.pace == "rolls" or (deciding and not routine))

    def _ask(self, key: str, stops: bool, prompt: Callable[[], Prompt]) -> tuple[Answer | None, bool]:
        """Someone's answer, or `None` for the standing order, and whether it was given just now."""
        tape = self.tape
        # Players must not be shown a question while the rolls behind an encounter are held back.
        if key == self._interrupted or self._interrupted.startswith("approval."):
            raise NotNow
        # Repeat what was done here earlier, since its effect on the voyage was not saved.
        while (earlier := tape.next_key()) in ("act", STOCK):
            if earlier == STOCK:
                self._interrupt(key)
            else:
                self.act(tape.once("act", str))
        # The tape has run out, so this is the question that the beat was waiting at.
        if tape.replaying and tape.next_key() is None:
            self._resume(key)
            stops = stops or self.keeps_waiting
        if not tape.replaying and self._disturbed:
            self._interrupt(key)
        if not tape.replaying and self.action:
            action, self.action = self.action, None
            self.act(tape.once("act", lambda: action))
        answer, self.answer = (None, self.answer) if tape.replaying else (self.answer, None)
        if (
            answer
            and answer.option != prompt_builder.ROLL
            and answer.option not in (option.key for option in prompt().options)
        ):
            # The option may cost a point, such as Fate, that has left the sheet since the prompt was put.
            raise Refusal("no_such_option")
        if stops and not answer and not tape.replaying:
            raise Waiting(prompt())
        taped = tape.once(f"ask.{key}", lambda: answer and answer.model_dump(exclude_defaults=True))
        return (Answer(**taped) if isinstance(taped, dict) else None), answer is not None

    def _resume(self, key: str) -> None:
        waiting = self.save.prompt
        if waiting is None or waiting.key != key:
            raise Diverged
        self.tape.replaying = False
        self.save.prompt = None
        self.events += waiting.held
        if self._disturbed:
            try:
                self._interrupt(key)
            except VoyageOver:
                hide_held(waiting)
                raise
        self.resumed_at = self.tape.position

    def _interrupt(self, key: str) -> None:
        """Take stock ahead of a question, since a track has changed while it waited."""
        self._disturbed = self._disturbed and self.tape.replaying
        self.tape.once(STOCK, lambda: None)
        outer, self._interrupted, told = self._interrupted, key, len(self.events)
        try:
            self.take_stock()
        except NotNow:
            self.events[told:] = [event for event in self.events[told:] if not isinstance(event, Note)]
        self._interrupted = outer

    def take_stock(self) -> None:
        self._take_stock(self)

    @contextmanager
    def unattended(self) -> Iterator[None]:
        attended, self._attended = self._attended, False
        try:
            yield
        finally:
            self._attended = attended
