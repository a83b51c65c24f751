"""Plays a voyage at a live table, one answer at a time."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any, Self

from ..dice import seal, seeded_die
from ..errors import Refusal
from ..events import Changed, Chapter, Chosen, Ended, Event, Note, Overruled, Rolled, Sealed, Tested
from ..plan import Plan
from ..prompts import Answer, Controls, GmModifier, Pace, Prompt
from ..ruleset import MOST_BEATS, AnyRuleset
from ..table import VoyageOver, moved
from ..text import Text, Value, signed
from ..tracks import TrackKey
from .event_builder import EventBuilder
from .live_table import Draw, LiveTable, Waiting
from .save import Checkpoint, Save
from .tape import Diverged

ABANDON = "abandon"


class Game:
    """A voyage in play. Each method changes `save`, and adds to `events` and `checkpoints`.

    After a `Refusal`, drop the game and make another from the last stored save.
    """

    def __init__(self, ruleset: AnyRuleset, plan: Plan, save: Save, draw: Draw = seeded_die) -> None:
        self.ruleset = ruleset
        self.plan = plan
        self.save = save
        self.draw = draw
        self.say = ruleset.speaking(plan.tables)
        self.builder = EventBuilder(self.say, plan, ruleset.tracks)
        self.events: list[Event] = []
        self.checkpoints: list[tuple[Checkpoint, Text]] = []
        """The start of each beat that has just had something to tell, with the line that names it."""

    @classmethod
    def board(
        cls, ruleset: AnyRuleset, plan: Plan, seed: str, controls: Controls, draw: Draw = seeded_die
    ) -> Self:
        """A new voyage, with its seed sealed. `proceed` sets it going."""
        state = ruleset.saved_state.dump_python(ruleset.voyage_type(plan), mode="json")
        at = Checkpoint(number=1, beat=ruleset.first_beat, state=state)
        game = cls(ruleset, plan, Save(seed=seed, at=at, tracks=plan.tracks(), controls=controls), draw)
        title = game.say("chapter.departure")
        game.events.append(Chapter(text=title, key="departure", flavour=plan.heading(game.say)))
        game._seal()
        game.events += (Note(text=warning, tone="gm") for warning in plan.warnings(game.say))
        return game

    def proceed(self, pause: bool = False) -> None:
        """Play on until someone must answer, or with `pause` no further than the next test."""
        if not self.save.ending:
            self._play(keeps_waiting=pause)

    def answer(self, answer: Answer, by: str, gm: bool = True) -> None:
        """Answer the waiting prompt, as the person named `by`, and play on."""
        prompt = self.save.prompt
        if prompt is None:
            raise Refusal("voyage_over")
        _check(answer, prompt, gm)
        self._play(answer, by)

    def act(self, action: str) -> None:
        """Carry out `ABANDON`, or one of the actions that the voyage's status offers the GM."""
        self._require_under_way()
        if action != ABANDON and action not in self.save.status.actions:
            raise Refusal("no_such_option")
        if action == ABANDON:
            self._hide_held()
        self._play(action=action, keeps_waiting=True)

    def set_pace(self, pace: Pace, gm: bool = True, may_answer: bool = True) -> None:
        """A quicker pace answers the waiting prompt, if whoever chose it could have answered it."""
        self._require_under_way()
        self.save.controls.pace, self.save.controls.paced_by_gm = pace, gm
        if may_answer:
            self.proceed()

    def add_modifier(self, modifier: GmModifier) -> None:
        self._require_under_way()
        self.save.controls.modifiers.append(modifier)
        key = "override.lasting_modifier" if modifier.lasting else "override.modifier"
        self.overrule(key, label=modifier.label, value=signed(modifier.value))
        self._play(keeps_waiting=True)

    def clear_modifiers(self) -> None:
        if self.save.controls.modifiers:
            self.save.controls.modifiers = []
            self.overrule("override.modifiers_cleared")
            self._play(keeps_waiting=True)

    def open_chapter(self, key: str) -> None:
        self._add(Chapter(text=self.say(f"chapter.{key}"), key=key))

    def overrule(self, key: str, /, **values: Value) -> None:
        self._add(Overruled(text=self.say(key, **values)))

    def adjust(self, track: str, amount: int, cause: Text) -> Changed | None:
        """Move a track outside the rules: a loss that the GM attaches, or an undo."""
        key, tracks = TrackKey(track), self.save.tracks
        if key not in tracks:
            raise Refusal("no_such_track")
        return self._set(key, moved(tracks[key], amount, tracks.get(key.maximum)), cause)

    def follow_sheet(self, levels: Mapping[str, int]) -> None:
        """Take these levels as the truth, noting each that someone has changed by hand."""
        for track, level in levels.items():
            if change := self._set(TrackKey(track), level, self.say("cause.by_hand")):
                change.by_hand = True

    def rewind(self, checkpoint: Checkpoint, new_seed: str) -> None:
        """Go back to the start of a beat, with fresh dice. Then give back its losses, and `proceed`.

        `new_seed` takes over if the voyage had ended, since that gave the old one away.
        """
        save = self.save
        self._drop_prompt()
        save.at = checkpoint.model_copy(update={"number": save.at.number + 1})
        save.paid, save.chapter = {}, ""
        if save.ending:
            save.ending, save.seed, save.draws = None, new_seed, 0
            self._seal()

    def _require_under_way(self) -> None:
        if self.save.ending:
            raise Refusal("voyage_over")

    def _add(self, event: Event) -> None:
        event.beat = self.save.at.number
        self.events.append(event)

    def _set(self, track: TrackKey, level: int, cause: Text) -> Changed | None:
        before = self.save.tracks[track]
        if level == before:
            return None
        self.save.tracks[track] = level
        self._add(change := self.builder.changed(track, before, level, cause))
        return change

    def _seal(self) -> None:
        hashed = seal(self.save.seed)
        self.events.append(Sealed(text=self.say("line.seal", seal=hashed), seal=hashed))

    def _hide_held(self) -> None:
        """What led to an encounter that the GM will now never rule on stays theirs alone."""
        for event in self.save.prompt.held if self.save.prompt else ():
            event.secret = event.secret or not isinstance(event, Overruled)

    def _drop_prompt(self) -> None:
        """Give up on the beat in hand. Dice that were held back with it still go into the log."""
        self._hide_held()
        if self.save.prompt:
            self.events += self.save.prompt.held
        self.save.prompt, self.save.tape = None, []

    def _play(
        self,
        answer: Answer | None = None,
        by: str = "",
        action: str | None = None,
        keeps_waiting: bool = False,
    ) -> None:
        save, ruleset = self.save, self.ruleset
        waiting = save.prompt
        voyage = self._voyage()
        while True:
            table = LiveTable(save, self.builder, self.draw, self.events)
            table.answer, table.by, table.action = answer, by, action
            table.keeps_waiting = keeps_waiting
            table.act = partial(self._act, voyage, table)
            try:
                following = self._beat(voyage, table)
            except Diverged:
                self._start_beat_again()
                voyage, answer, waiting = self._voyage(), None, None
                continue
            except Waiting as stop:
                self._wait(stop.prompt, table, None if answer else waiting)
                save.status = ruleset.status(voyage, self.say)
                return
            except VoyageOver as over:
                self._end(voyage, over.args[0])
                return
            answer, action, waiting = None, table.action, None
            state = ruleset.saved_state.dump_python(voyage, mode="json")
            save.at = Checkpoint(number=save.at.number + 1, beat=following, state=state)
            save.tape, save.paid = [], {}

    def _voyage(self) -> Any:
        return self.ruleset.saved_state.validate_python({**self.save.at.state, "plan": self.plan})

    def _beat(self, voyage: Any, table: LiveTable) -> str:
        at, first_event, fresh = self.save.at, len(self.events), not table.tape.replaying
        try:
            if fresh and table.action:
                action, table.action = table.action, None
                self._act(voyage, table, action)
                at.state = self.ruleset.saved_state.dump_python(voyage, mode="json")
                table.tape.wipe()
            if fresh and at.number > MOST_BEATS:
                table.tell("line.endless", "bad")
                raise VoyageOver("abandoned")
            self.ruleset.take_stock(voyage, table)
            following: str = self.ruleset.beats[at.beat](voyage, table)
        except VoyageOver:
            if table.tape.replaying:
                raise Diverged from None
            raise
        finally:
            self._mark(at, first_event)
        if table.tape.replaying:
            raise Diverged
        return following

    def _mark(self, at: Checkpoint, first_event: int) -> None:
        """A beat is known by its encounter or its first test, or failing those by its first roll."""
        told = [event for event in self.events[first_event:] if not event.secret]
        telling: list[Event] = [
            e for e in told if isinstance(e, Tested) or (isinstance(e, Chapter) and e.encounter)
        ]
        if named := telling or [event for event in told if isinstance(event, Rolled | Chosen)]:
            self.checkpoints.append((at, named[0].text))

    def _act(self, voyage: Any, table: LiveTable, action: str) -> None:
        if action == ABANDON:
            table.overrule("override.abandon")
            raise VoyageOver("abandoned")
        self.ruleset.act(voyage, table, action)

    def _start_beat_again(self) -> None:
        paid = Counter(self.save.paid)
        for key, amount in self.save.tape:
            if key.startswith("change."):
                paid[TrackKey(key.removeprefix("change."))] += amount
        self.save.paid = dict(paid)
        self._drop_prompt()
        self._add(Note(text=self.say("line.rules_changed"), tone="gm"))

    def _wait(self, prompt: Prompt, table: LiveTable, unanswered: Prompt | None) -> None:
        save = self.save
        if prompt.kind == "approval":
            # A loss is on the sheet for all to see, so it cannot be held back.
            unseen = self.events[table.unseen_from :]
            prompt.held = [event for event in unseen if not isinstance(event, Changed)]
            self.events[table.unseen_from :] = [event for event in unseen if isinstance(event, Changed)]
            held = [event.text for event in prompt.held]
            self.checkpoints = [
                (at, text) for at, text in self.checkpoints if at is not save.at or text not in held
            ]
        # The same question keeps its number, so that a click already on its way still counts.
        if not (unanswered and unanswered.key == prompt.key and table.tape.position == table.resumed_at):
            save.prompts += 1
        prompt.number = save.prompts
        save.prompt = prompt

    def _end(self, voyage: Any, ending: str) -> None:
        save, ruleset = self.save, self.ruleset
        save.ending, save.tape = ending, []
        save.status = ruleset.status(voyage, self.say)
        save.status.actions = {}
        for fact in save.status.facts:
            fact.secret = False
        self._add(
            Ended(
                text=self.say.name("ending", ending),
                ending=ending,
                facts=[*save.status.facts, *self.builder.toll(save.tracks)],
                figures=ruleset.figures(voyage, {str(key): level for key, level in save.tracks.items()}),
                seconds=ruleset.seconds(voyage),
                seed=save.seed,
                draws=save.draws,
            )
        )


def _check(answer: Answer, prompt: Prompt, gm: bool) -> None:
    option = next((each for each in prompt.options if each.key == answer.option), None)
    if option is None or (answer.dice and prompt.kind != "roll"):
        raise Refusal("no_such_option")
    if not gm and (prompt.gm or option.gm_only or answer.dice):
        raise Refusal("gm_only")
    entry = prompt.number_entry
    if entry and answer.number is not None and not entry.low <= answer.number <= entry.high:
        raise Refusal("out_of_range", low=entry.low, high=entry.high)
