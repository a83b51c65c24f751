"""A table with people at it: it stops for their answers and records all that happens."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Literal

from ..dice import Dice
from ..errors import Refusal
from ..events import Chapter, Chosen, Event, Kept, Note, Overruled, Tone
from ..moved import accepts_chronicle
from ..prompts import Answer, Prompt
from ..table import REROLL, VETO, AnyTest, Hand, Question, Table, Test, VoyageOver, moved, officer_track
from ..text import Text, Value
from ..tracks import TrackKey
from . import prompt_builder
from .event_builder import EventBuilder
from .gm_modifiers import LASTING, GmModifiers, lasting_total
from .live_dice import Draw, LiveDice
from .resume import Resume
from .save import Save, draw_on
from .tape import Diverged, Tape

LONGEST_TAPE = 500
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


class LiveTable(Table):
    """Runs one beat of `save`, adding what is new to `events`. `resume` is what the click brought."""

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

    @property
    def chronicle(self) -> EventBuilder:
        """The name of `builder` in 0.1.0."""
        return self.builder

    def record(self, event: Event) -> None:
        event.beat = self.save.at.number
        self.events.append(event)

    # Dice

    def roll(self, label: str, dice: Dice, secret: bool = False) -> int:
        self.dice.thrown = []
        total = sum(self.dice.die(dice.faces) for _ in range(dice.count)) + dice.bonus
        if self.dice.thrown:
            self.record(self.builder.rolled(label, dice, self.dice.thrown, secret))
        return total

    def test(self, test: AnyTest) -> AnyTest:
        stops = self._stops(routine=True) or (self.keeps_waiting and self._attended)
        extra = GmModifiers(self.save, self.tape, test)
        answer, by_hand = self._ask(
            f"test.{test.label}", stops, lambda: self._roll_prompt(test, extra.target())
        )
        extra.add()
        if answer and answer.option != prompt_builder.ROLL:
            self._spend(test, answer.option)
        if answer and answer.dice and not self.tape.replaying:
            self.dice.typed = list(answer.dice)
            self.record(Overruled(text=self.say("override.dice"), secret=test.secret))
        self.dice.thrown = []
        test.throw(self.dice.die)
        self.dice.finish_typed()
        self._report(test, None, by_hand)
        for offer in test.offers():
            self._offer(test, offer, extra)
        return test

    def _roll_prompt(self, test: Test, target: int) -> Prompt:
        boosts = self._affordable(test, test.boosts)
        return prompt_builder.roll_prompt(self.builder, test, target, boosts, self._is_gms_to_spend(test))

    def _is_gms_to_spend(self, test: Test) -> bool:
        seat = test.hand.seat
        return seat is not None and not self.builder.plan.officers[seat].player

    def lasting_modifier(self) -> int:
        return self.tape.if_any(LASTING, lambda: lasting_total(self.save)) or 0

    def _affordable(self, test: Test, options: Sequence[str]) -> tuple[str, ...]:
        seat, tracks = test.hand.seat, self.save.tracks
        return tuple(
            option
            for option in options
            if option not in test.costs
            or (seat is not None and tracks.get(officer_track(test.costs[option], seat), 0) > 0)
        )

    def _offer(self, test: Test, offer: Question, extra: GmModifiers) -> None:
        options = self._affordable(test, offer.options)
        gm = offer.gm or test.secret or self._is_gms_to_spend(test)
        stops = len(options) > 1 and self._stops(offer.routine or not test.weighty, gm)
        offer = replace(offer, options=options, gm=gm)
        answer, by_hand = self._ask(
            offer.key,
            stops,
            lambda: prompt_builder.offer_prompt(
                self.builder,
                test,
                offer,
                self.save.tracks,
                extra.next_target(options[-1]) if options[1:] else test.target,
            ),
        )
        if answer and answer.option != options[0]:
            self.dice.thrown = []
            extra.renew(answer.option)
            self._spend(test, answer.option)
            self._report(test, self.say.name("again", answer.option), by_hand)

    def _spend(self, test: Test, option: str) -> None:
        if option in test.costs and test.hand.seat is not None:
            self.change(officer_track(test.costs[option], test.hand.seat), -1, "spent", follows=True)
        test.take(option, self.dice.die)

    def _report(self, test: Test, again: Text | None, by_hand: bool) -> None:
        if not self.tape.replaying:
            self.record(self.builder.tested(test, self.dice.thrown, again))
            if by_hand:
                # Whoever pressed the button gets to see the dice at once.
                self.unseen_from = len(self.events)

    # Questions

    def _stops(self, routine: bool = False, gm: bool = False) -> bool:
        controls = self.save.controls
        deciding = controls.pace == "decisions" or (gm and not controls.paced_by_gm)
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

    def _put(
        self, question: Question, standing: str, seat: int | None, number: int, values: Mapping[str, Value]
    ) -> Answer | None:
        def prompt() -> Prompt:
            return prompt_builder.question_prompt(self.say, question, standing, seat, number, values)

        answer, by_hand = self._ask(question.key, self._stops(question.routine, question.gm), prompt)
        if answer and by_hand:
            label = prompt_builder.option_label(self.say, question, answer.option, values)
            asked = self.say(f"ask.{question.key}.text", **values)
            text = self.say("line.answer", question=asked, who=self.by, option=label)
            self.record(Chosen(text=text, question=question.key, option=answer.option, secret=question.gm))
        return answer

    def choose(
        self, question: Question, standing: str = "", seat: int | None = None, /, **values: Value
    ) -> str:
        standing = standing or question.options[0]
        answer = self._put(question, standing, seat, 0, values)
        return answer.option if answer else standing

    def ask(self, question: Question, number: int = 0, /, **values: Value) -> Answer:
        answer = self._put(question, question.options[0], None, number, values)
        answer = answer or Answer(option=question.options[0])
        return answer if answer.number is not None else answer.model_copy(update={"number": number})

    def pick(self, hands: Sequence[Hand]) -> Hand:
        if len(hands) == 1:
            return hands[0]
        answer, _ = self._ask(
            "who", self._stops(routine=True), lambda: prompt_builder.pick_prompt(self.say, hands)
        )
        return hands[int(answer.option) if answer else 0]

    def approve(self, encounter: str, among: Sequence[str]) -> str:
        stops = self._attended and encounter not in self.save.controls.waved_through
        answer, _ = self._ask(
            f"approval.{encounter}", stops, lambda: prompt_builder.approval_prompt(self.say, encounter, among)
        )
        verdict = answer.option if answer else encounter
        if verdict != encounter:
            self.overrule({REROLL: "override.reroll", VETO: "override.veto"}.get(verdict, "override.swap"))
        return verdict

    @contextmanager
    def unattended(self) -> Iterator[None]:
        attended, self._attended = self._attended, False
        try:
            yield
        finally:
            self._attended = attended

    def overlong(self) -> bool:
        return not self.tape.replaying and self.tape.position > LONGEST_TAPE

    # Tracks

    def level(self, track: str) -> int:
        return self.tape.once(f"level.{track}", lambda: self.save.tracks[TrackKey(track)])

    def change(self, track: str, amount: int, cause: str, follows: bool = False) -> int:
        if amount and not follows and (amount > 0) == self.builder.track(track).rising_harms:
            amount = self._review(track, amount, cause)
        return self.tape.once(f"change.{track}", lambda: self._move(TrackKey(track), amount, cause))

    def _review(self, track: str, amount: int, cause: str) -> int:
        size, stops = abs(amount), self._attended and self.save.controls.review_losses
        answer, _ = self._ask(
            "loss", stops, lambda: prompt_builder.loss_prompt(self.builder, track, size, cause)
        )
        if not answer or answer.number in (None, size):
            return amount
        edited = answer.number or 0
        self.overrule("override.loss", track=self.builder.track_label(track), before=size, after=edited)
        return edited * amount // size

    def _move(self, track: TrackKey, amount: int, cause: str) -> int:
        """Leaves out whatever has been paid already, and yet tells the rule that it moved."""
        save, tracks = self.save, self.save.tracks
        let_off = draw_on(save.paid, track, amount)
        if prepaid := draw_on(save.prepaid, track, amount - let_off):
            let_off += prepaid
            save.let_off.append((save.at.number, track, prepaid))
            label = self.builder.track_label(track)
            self.tell("line.prepaid", "gm", track=label, size=abs(prepaid), cause=cause)
        before = tracks[track]
        tracks[track] = after = moved(before, amount - let_off, tracks.get(track.maximum))
        if after != before:
            change = self.builder.changed(track, before, after, self.say.name("cause", cause))
            change.undoable = cause not in self.builder.track(track).lent
            self.record(change)
        return after - before + let_off

    # Telling

    def chapter(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying and self.save.chapter != key:
            self._open(key, self.say(f"chapter.{key}", **values), encounter=False)

    def encounter(self, key: str) -> None:
        if not self.tape.replaying:
            self._open(key, self.say.name("encounter", key), encounter=True)

    def _open(self, key: str, title: Text, encounter: bool) -> None:
        self.save.chapter = key
        flavour = self.say(f"flavour.{key}") if f"flavour.{key}" in self.say else None
        self.record(Chapter(text=title, key=key, flavour=flavour, encounter=encounter))

    def tell(self, key: str, tone: Tone = "plain", /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Note(text=self.say(key, **values), tone=tone))

    def whisper(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Note(text=self.say(key, **values), tone="gm", secret=True))

    def overrule(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Overruled(text=self.say(key, **values)))

    def keep(self, book: Literal["routes", "damaged"], name: str, values: Mapping[str, str | int]) -> None:
        if not self.tape.replaying:
            text = self.say(f"line.{book}", name=name)
            self.record(
                Kept(text=text, book=book, name=name, values=dict(values), undoable=book == "damaged")
            )
