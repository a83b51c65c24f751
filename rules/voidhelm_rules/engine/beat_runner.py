"""Runs a voyage's beats, from its last checkpoint until it must wait or it ends."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from ..dice import seeded_die
from ..errors import Refusal
from ..events import Changed, Chapter, Chosen, Event, Note, Rolled, Tested
from ..plan import Plan
from ..prompts import Answer, Prompt
from ..ruleset import MOST_BEATS, AnyRuleset
from ..table import Table, VoyageOver
from ..text import Text
from ..tracks import TrackKey
from .dealer import Dealer
from .ending import Summary
from .event_builder import EventBuilder
from .live_dice import Draw
from .live_table import LiveTable
from .rehearsal import Entries, Rehearsal
from .resume import Resume
from .revision import revise
from .save import Checkpoint, Save
from .story import SavedStory, Stage, Story
from .storyteller import IMPROVISE
from .tape import Diverged
from .upgrades import restored, upgraded
from .waiting_table import Waiting, hide_held

ABANDON = "abandon"
DICE_PER_EVENT = 10
"""About how many dice cost as much as one event."""


class BeatRunner:
    """The play loop beneath `Game`, which adds what people may ask of a voyage."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        plan: Plan,
        save: Save,
        draw: Draw = seeded_die,
        builder: EventBuilder | None = None,
        most_events: int | None = None,
        story: Story | None = None,
    ) -> None:
        """Pass the `builder` of an earlier game of the same voyage, to save making another.

        A call that has made about `most_events` events leaves the voyage `paused` between two beats.
        Without its world's `story`, it has the plan's decks, and remembers only this voyage's lines.
        """
        self.story = story or SavedStory(plan.own_decks, save)
        self.most_events = most_events
        self.ruleset = ruleset
        self.plan = plan
        self.save = save
        self.draw = draw
        self.builder = builder or EventBuilder(ruleset.speaking(plan.tables), plan, ruleset.tracks)
        self.say = self.builder.say
        self.events: list[Event] = []
        self.checkpoints: list[tuple[Checkpoint, Text]] = []
        """New points that the GM could rewind to, each with the line of the log that names it."""

    @property
    def paused(self) -> bool:
        """Whether the voyage waits for nobody, and needs only `proceed`."""
        return not (self.save.prompt or self.save.ending)

    def _add(self, event: Event) -> None:
        event.beat = self.save.at.number
        self.events.append(event)

    def _bookmark(self) -> Callable[[], None]:
        """Returns a function that takes back whatever is played from here on."""
        save, events, checkpoints = self.save.model_copy(deep=True), len(self.events), len(self.checkpoints)
        heard, queue = self.story.heard, self.story.queue

        def take_back() -> None:
            self.story.heard, self.story.queue = heard, queue
            # The caller holds this same save, so it is restored in place.
            for name, value in save:
                setattr(self.save, name, value)
            del self.events[events:], self.checkpoints[checkpoints:]

        return take_back

    def _hide_held(self) -> None:
        if self.save.prompt:
            hide_held(self.save.prompt)

    def _drop_prompt(self) -> None:
        """Give up on the beat in hand. Dice that were held back with it still go into the log."""
        self._hide_held()
        if self.save.prompt:
            self.events += self.save.prompt.held
        self.save.prompt, self.save.tape = None, []

    def _playable(self, checkpoint: Checkpoint) -> tuple[Checkpoint, Any]:
        """The checkpoint brought up to date, and the voyage as it stood there. Raises `Refusal`."""
        at = upgraded(self.ruleset, checkpoint)
        if at.beat not in self.ruleset.beats:
            raise Refusal("step_gone")
        return at, restored(self.ruleset, self.plan, at)

    def _play(
        self,
        answer: Answer | None = None,
        by: str = "",
        action: str | None = None,
        keeps_waiting: bool = False,
    ) -> None:
        save, ruleset = self.save, self.ruleset
        unanswered = None if answer else save.prompt
        save.at, voyage = self._playable(save.at)
        keeps_waiting, save.stops_at_test = keeps_waiting or save.stops_at_test, False
        first_event, taped = len(self.events), 0
        disturbed, save.disturbed = save.disturbed and bool(save.prompt) and action != ABANDON, False
        withdrawn = disturbed and revise(save, self._rehearse)
        while True:
            act, take_stock = partial(self._act, voyage), partial(ruleset.take_stock, voyage)
            stage = Stage(ruleset, voyage, self.story)
            resume = Resume(
                answer, by, action, keeps_waiting, act, take_stock, disturbed, withdrawn, stage=stage
            )
            disturbed = withdrawn = False
            table = LiveTable(save, self.builder, self.draw, self.events, resume)
            try:
                following = self._beat(voyage, table)
            except Diverged:
                self._start_beat_again()
                voyage, answer, unanswered = restored(ruleset, self.plan, save.at), None, None
                continue
            except Waiting as stop:
                self._wait(stop.prompt, table, unanswered)
                save.status = ruleset.status(voyage, self.say)
                return
            except VoyageOver as over:
                self._end(over.args[0], Summary.of(ruleset, self.builder, save, voyage))
                return
            answer, action, unanswered = None, table.action, None
            save.at = Checkpoint.of(ruleset, voyage, following, save.at.number + 1, save.dealing)
            taped += len(save.tape)
            save.tape, save.paid = [], {}
            work = max(len(self.events) - first_event, taped // DICE_PER_EVENT)
            if self.most_events is not None and work >= self.most_events and not action:
                save.status, save.stops_at_test = ruleset.status(voyage, self.say), keeps_waiting
                return

    def _rehearse(self, entries: Entries) -> Rehearsal:
        ruleset, at = self.ruleset, self.save.at
        voyage = restored(ruleset, self.plan, at)
        resume = Resume(
            act=partial(self._carry_out, voyage),
            take_stock=partial(ruleset.take_stock, voyage),
            stage=Stage(ruleset, voyage, self.story),
        )
        table = Rehearsal(self.save, self.builder, resume, entries)
        table.run(lambda: self._step(voyage, table))
        return table

    def _step(self, voyage: Any, table: LiveTable) -> str:
        """One of the GM's events is a step of its own, after which the same beat is still to come."""
        beat = self.save.at.beat
        table.take_stock()
        if table.teller and table.teller.interlude(beat):
            return beat
        following: str = self.ruleset.beats[beat](voyage, table)
        return following

    def _beat(self, voyage: Any, table: LiveTable) -> str:
        """Run one beat, and return the next one's id. Raises `Diverged` if it left its tape unfinished."""
        at, first_event, fresh = self.save.at, len(self.events), not table.tape.replaying
        if fresh:
            self.save.unnamed, self.save.acted = at.number, None
        try:
            if fresh and table.action:
                # With no question to wait at, the action comes first and becomes part of the checkpoint.
                action, table.action = table.action, None
                self._act(voyage, table, action)
                at.state = self.ruleset.saved_state.dump_python(voyage, mode="json")
                table.tape.wipe()
                first_event, self.save.acted = len(self.events), None
            if fresh and at.number > MOST_BEATS:
                table.tell("line.endless", "bad")
                raise VoyageOver("abandoned")
            following = self._step(voyage, table)
        except VoyageOver:
            if table.tape.replaying:
                raise Diverged from None
            raise
        finally:
            self._offer_rewind(at, first_event)
        if table.tape.replaying:
            raise Diverged
        return following

    def _offer_rewind(self, at: Checkpoint, first_event: int) -> None:
        """List the beat under its first public encounter or test, or else its first roll or choice."""
        told = [event for event in self.events[first_event:] if not event.secret and event.beat == at.number]
        telling: list[Event] = [
            e for e in told if isinstance(e, Tested) or (isinstance(e, Chapter) and e.encounter)
        ]
        if named := telling or [event for event in told if isinstance(event, Rolled | Chosen)]:
            self.checkpoints.append((self.save.acted or at, named[0].text))

    def _act(self, voyage: Any, table: Table, action: str) -> None:
        if action == ABANDON:
            table.overrule("override.abandon")
            raise VoyageOver("abandoned")
        assert isinstance(table, LiveTable)
        live, first_entry, first_event = not table.tape.replaying, table.tape.position, len(self.events)
        self._carry_out(voyage, table, action)
        if live and self.save.unnamed == self.save.at.number and not action.startswith(IMPROVISE):
            self._act_before_beat(action, self.save.tape[first_entry:], self.events[first_event:])

    def _carry_out(self, voyage: Any, table: Table, action: str) -> None:
        if action.startswith(IMPROVISE) and isinstance(table, LiveTable) and table.teller:
            table.teller.improvise(action)
        else:
            self.ruleset.act(voyage, table, action)

    def _act_before_beat(self, action: str, entries: Entries, events: list[Event]) -> None:
        """Count an action as the last beat's, so that a rewind to the roll that follows leaves it be."""
        ruleset, start = self.ruleset, self.save.acted or self.save.at
        voyage = restored(ruleset, self.plan, start := upgraded(ruleset, start))
        table = Rehearsal(self.save, self.builder, Resume(), entries)
        if table.run(lambda: ruleset.act(voyage, table, action)):
            self.save.acted = Checkpoint.of(ruleset, voyage, start.beat, start.number, start.dealing)
            for event in events:
                event.beat = start.number - 1

    def _start_beat_again(self) -> None:
        """Throw away a tape that the rules no longer follow, remembering the losses on it."""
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
            # The rolls that led to the encounter wait with the prompt, since the GM may veto it.
            # A loss cannot wait, because it is on the sheet for all to see.
            unseen = self.events[table.unseen_from :]
            prompt.held = [event for event in unseen if not isinstance(event, Changed)]
            self.events[table.unseen_from :] = [event for event in unseen if isinstance(event, Changed)]
            held = [event.text for event in prompt.held]
            self.checkpoints = [
                (at, text) for at, text in self.checkpoints if at.number != save.at.number or text not in held
            ]
        if self.checkpoints and self.checkpoints[-1][0].number == save.at.number:
            save.unnamed = 0
        # The same question keeps its number, so that a click already on its way still counts.
        if not (unanswered and unanswered.key == prompt.key and table.tape.position == table.resumed_at):
            save.prompts += 1
        prompt.number = save.prompts
        save.prompt = prompt

    def _end(self, ending: str, summary: Summary) -> None:
        save = self.save
        save.ending, save.tape, save.status = ending, [], summary.status
        save.status.actions = {}
        for fact in save.status.facts:
            fact.secret = False
        for condition in summary.conditions:
            self._add(condition)
        ended = summary.event(self.say, save, ending)
        ended.flavour = Dealer(self.story, save, self.say).line(f"ending.{ending}")
        self._add(ended)
