"""A table with people at it: it stops for their answers and records all that happens."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..dice import Dice
from ..events import Chosen, Overruled
from ..prompts import Answer, Prompt
from ..table import REROLL, VETO, AnyTest, Hand, Question, Test, VoyageOver, officer_track
from ..text import Text, Value
from . import prompt_builder
from .event_builder import EventBuilder
from .gm_modifiers import LASTING, GmModifiers, lasting_total
from .holds import END_HERE, HOLD, hold_prompt, sailed_on
from .live_dice import Draw
from .tracks_table import TracksTable
from .waiting_table import Waiting

__all__ = ["Draw", "LiveTable", "Waiting"]

LONGEST_TAPE = 500


class LiveTable(TracksTable):
    """Runs one beat of `save`, adding what is new to `events`. `resume` is what the click brought."""

    _second_chance = ""
    """The name of what would give the test in hand a free second throw."""

    @property
    def chronicle(self) -> EventBuilder:
        """The name of `builder` in 0.1.0."""
        return self.builder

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
