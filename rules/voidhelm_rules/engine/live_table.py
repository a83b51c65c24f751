"""A table with people at it: it stops for their answers and records all that happens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

from ..dice import Dice
from ..events import Chapter, Chosen, Event, Kept, Note, Overruled, Tone
from ..prompts import Answer, Prompt
from ..table import REROLL, VETO, AnyTest, Hand, Question, Test, VoyageOver, moved, officer_track
from ..text import Text, Value
from ..tracks import TrackKey
from . import prompt_builder
from .event_builder import EventBuilder
from .gm_modifiers import LASTING, GmModifiers, lasting_total
from .holds import END_HERE, HOLD, hold_prompt, sailed_on
from .live_dice import Draw
from .save import draw_on
from .storyteller import Storyteller
from .waiting_table import Waiting, WaitingTable

__all__ = ["Draw", "LiveTable", "Waiting"]

LONGEST_TAPE = 500
UNDONE_MARKS = "undone_marks"


class LiveTable(WaitingTable):
    """Runs one beat of `save`, adding what is new to `events`. `resume` is what the click brought."""

    _second_chance = ""
    """The name of what would give the test in hand a free second throw."""

    @property
    def chronicle(self) -> EventBuilder:
        """The name of `builder` in 0.1.0."""
        return self.builder

    @cached_property
    def teller(self) -> Storyteller | None:
        return self.stage and Storyteller(self, self.stage)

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
        routine = not self.key_rolls.wants_roll(test)
        stops = self._stops(routine) or (self.keeps_waiting and self._attended)
        extra = GmModifiers(self.save, self.tape, test)
        answer, by_hand = self._ask(
            f"test.{test.label}", stops, lambda: self._roll_prompt(test, extra.target())
        )
        if by_hand:
            self.key_rolls.rolled(test)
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
        if self._second_chance and not test.passed:
            self._throw_again(test, by_hand)
        for offer in test.offers():
            self._offer(test, offer, extra)
        return test

    def test_with_second_chance(self, test: Test, name: str) -> bool:
        """The free throw comes before any offer to spend a point."""
        self._second_chance = name
        self.test(test)
        unused, self._second_chance = self._second_chance, ""
        return not unused

    def _throw_again(self, test: Test, by_hand: bool) -> None:
        again, self._second_chance = self.say("ability.again", name=self._second_chance), ""
        self.dice.thrown = []
        test.throw(self.dice.die)
        self._report(test, again, by_hand)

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
        keyed = self.key_rolls.in_force and not offer.gm
        matters = self.key_rolls.wants_offer(test) if keyed else test.weighty
        stops = len(options) > 1 and self._stops(offer.routine or not matters, gm)
        offer = replace(offer, options=options, gm=gm)

        def prompt() -> Prompt:
            target = extra.next_target(options[-1]) if options[1:] else test.target
            asked = prompt_builder.offer_prompt(self.builder, test, offer, self.save.tracks, target)
            if keyed and self.key_rolls.may_spare(test):
                asked.shortcut = self.say("ask.offer.shortcut")
            return asked

        answer, by_hand = self._ask(offer.key, stops, prompt)
        if answer and by_hand and answer.option == options[0]:
            self.key_rolls.declined(test)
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
            self.record(self.builder.tested(test, self.dice.thrown, again, self._line))
            if by_hand:
                # Whoever pressed the button gets to see the dice at once.
                self.unseen_from = len(self.events)

    # Questions

    def _put(
        self, question: Question, standing: str, seat: int | None, number: int, values: Mapping[str, Value]
    ) -> Answer | None:
        def prompt() -> Prompt:
            return prompt_builder.question_prompt(self.say, question, standing, seat, number, values)

        routine = question.routine or self.key_rolls.skips(question)
        answer, by_hand = self._ask(question.key, self._stops(routine, question.gm), prompt)
        if answer and by_hand:
            if question.recurs and answer.option == standing and not answer.number:
                self.key_rolls.settle(question.key)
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
        def prompt() -> Prompt:
            approval = prompt_builder.approval_prompt(self.say, encounter, among)
            return self.teller.with_tellings(approval, encounter) if self.teller else approval

        answer, _ = self._ask(f"approval.{encounter}", self._needs_approval(encounter), prompt)
        verdict = answer.option if answer else encounter
        if verdict != encounter:
            self.overrule({REROLL: "override.reroll", VETO: "override.veto"}.get(verdict, "override.swap"))
            # Only a client that shows tellings names one, and any other would have nothing to show.
            if verdict not in (REROLL, VETO) and answer and answer.telling:
                self.preview(verdict)
        elif self.teller:
            self.teller.settle(encounter, answer)
        return verdict

    def preview(self, encounter: str) -> None:
        if self.teller and (self.tape.replaying or self._needs_approval(encounter)):
            self.teller.preview(encounter)

    def _needs_approval(self, encounter: str) -> bool:
        return self._attended and not self.save.controls.waves(encounter)

    def hold(self, key: str, /, **values: Value) -> None:
        def prompt() -> Prompt:
            reminder = self.say(HOLD + key, **values) if HOLD + key in self.say else None
            return hold_prompt(self.say, key, reminder)

        stops = self._stops(gm=True) or (self._attended and self.save.controls.always_holds)
        answer, by_hand = self._ask(HOLD + key, stops, prompt)
        if answer and answer.option == END_HERE:
            self.overrule("override.ended_here")
            raise VoyageOver("abandoned")
        if by_hand:
            self.record(sailed_on(self.say))
            self.unseen_from = len(self.events)

    def overlong(self) -> bool:
        return not self.tape.replaying and self.tape.position > LONGEST_TAPE

    # Tracks

    def level(self, track: str) -> int:
        return self.tape.once(f"level.{track}", lambda: self.save.tracks[TrackKey(track)])

    def undone_marks(self) -> Sequence[str]:
        return self.tape.once(UNDONE_MARKS, lambda: list(self.save.undone_marks))

    def change(self, track: str, amount: int, cause: str, follows: bool = False) -> int:
        if amount and not follows and (amount > 0) == self.builder.track(track).rising_harms:
            amount = self._review(track, amount, cause)
        return self.tape.once(f"change.{track}", lambda: self._move(TrackKey(track), amount, cause))

    def _review(self, track: str, amount: int, cause: str) -> int:
        size, stops = abs(amount), self._attended and self.save.controls.review_losses
        answer, _ = self._ask("loss", stops, lambda: self._loss_prompt(track, size, cause))
        if not answer:
            return amount
        edited = int(answer.option) if answer.option.isdecimal() else answer.number
        if edited is None or edited == size:
            return amount
        self.overrule("override.loss", track=self.builder.track_label(track), before=size, after=edited)
        return edited * amount // size

    def _loss_prompt(self, track: str, size: int, cause: str) -> Prompt:
        if self.builder.track(track).levels:
            level = self.save.tracks[TrackKey(track)]
            return prompt_builder.state_loss_prompt(self.builder, track, level, size, cause)
        return prompt_builder.loss_prompt(self.builder, track, size, cause)

    def _move(self, track: TrackKey, amount: int, cause: str) -> int:
        """Leaves out whatever has been paid already, and yet tells the rule that it moved."""
        save, tracks = self.save, self.save.tracks
        save.hand_edits.pop(track, None)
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
            line = None if f"flavour.{key}" in self.say.written else self._line(key, values)
            self._open(key, self.say(f"chapter.{key}", **values), line, encounter=False)

    def encounter(self, key: str) -> None:
        title = self.say.name("encounter", key)
        told = self.teller and self.teller.open_encounter(key, title)
        if not (told or self.tape.replaying):
            self._open(key, title, None, encounter=True)

    def told(self) -> Answer | None:
        card = self.teller.told if self.teller else None
        return Answer(option=card.pile, telling=card.key, number=card.loss) if card else None

    def colour(self, deck: str, tone: Tone = "plain", /, **values: Value) -> None:
        if not self.tape.replaying and (line := self._line(deck, values)):
            self.record(Note(text=line, tone=tone))

    def unheard(self, group: str, rolled: str) -> str:
        teller = self.teller
        other = self.tape.if_any(
            "unheard", lambda: teller.dealer.instead_of(group, rolled) if teller else None
        )
        return other or rolled

    def _line(self, deck: str, values: Mapping[str, Value]) -> Text | None:
        return self.teller.dealer.line(deck, **values) if self.teller else None

    def _open(self, key: str, title: Text, flavour: Text | None, encounter: bool) -> None:
        self.save.chapter = key
        if not flavour and f"flavour.{key}" in self.say:
            flavour = self.say(f"flavour.{key}")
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
            self.save.undone_marks = [part for part in self.save.undone_marks if part != name]
            text = self.say(f"line.{book}", name=name)
            self.record(
                Kept(text=text, book=book, name=name, values=dict(values), undoable=book == "damaged")
            )
