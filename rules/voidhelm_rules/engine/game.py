"""Plays a voyage at a live table, one answer at a time."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from ..decks import DeckEvent
from ..dice import seal, seeded_die
from ..errors import Refusal
from ..events import Changed, Chapter, Note, Overruled, Sealed
from ..plan import Plan
from ..prompts import Answer, Controls, GmModifier, Pace, Prompt
from ..ruleset import AnyRuleset
from ..table import moved
from ..text import Text, Value, signed
from ..tracks import TrackKey
from .beat_runner import ABANDON, BeatRunner
from .ending import Summary
from .event_builder import EventBuilder
from .live_dice import Draw
from .save import Checkpoint, Save
from .story import Story
from .storyteller import IMPROVISE

__all__ = ["ABANDON", "Game"]


class Game(BeatRunner):
    """A voyage in play. Each method changes `save`, and adds to `events` and `checkpoints`.

    After a `Refusal`, drop the game and make another from the last stored save.
    """

    @property
    def chronicle(self) -> EventBuilder:
        """The name of `builder` in 0.1.0."""
        return self.builder

    @classmethod
    def board(
        cls,
        ruleset: AnyRuleset,
        plan: Plan,
        seed: str,
        controls: Controls,
        draw: Draw = seeded_die,
        most_events: int | None = None,
        story: Story | None = None,
    ) -> Self:
        """A new voyage, with its seed sealed. `proceed` sets it going."""
        at = Checkpoint.of(ruleset, ruleset.voyage_type(plan), ruleset.first_beat, 1)
        save = Save(
            ruleset_version=ruleset.saved_version, seed=seed, at=at, tracks=plan.tracks(), controls=controls
        )
        game = cls(ruleset, plan, save, draw, most_events=most_events, story=story)
        title = game.say("chapter.departure")
        game.events.append(Chapter(text=title, key="departure", flavour=plan.heading(game.say)))
        game._seal()
        game.events += (Note(text=warning, tone="gm") for warning in plan.warnings(game.say))
        return game

    def proceed(self, pause: bool = False) -> None:
        """Play on until someone must answer, or with `pause` no further than the next test."""
        if not self.save.ending:
            self._play(keeps_waiting=pause)

    def reconsider(self) -> None:
        """Put the waiting question again, in the light of the tracks. It keeps its number if it stands."""
        if self.save.prompt:
            self._play(keeps_waiting=True)

    def reconsider_edit(self) -> None:
        """The same after an edit to a sheet, which may be a slip.

        So the question may change, but whatever would go into the log waits for the next click.
        """
        take_back, logged = self._bookmark(), len(self.events)
        self.reconsider()
        if len(self.events) > logged:
            take_back()

    def answer(self, answer: Answer, by: str, gm: bool = True) -> None:
        """Answer the waiting prompt, as the person named `by`, and play on."""
        self._require_under_way()
        prompt = self.save.prompt
        if prompt is None:
            raise Refusal("no_such_option")
        _check(answer, prompt, gm)
        if self.save.disturbed:
            self.reconsider()
            # The change may have ended the voyage, or brought up a question that this does not answer.
            if self.save.prompt is None or self.save.prompt.number != prompt.number:
                return
        if answer.shortcut:
            _take_shortcut(self.save.controls, prompt)
        self._play(answer, by)

    def act(self, action: str) -> None:
        """Carry out one of the actions in the voyage's status, or `ABANDON`, which no ruleset can prevent."""
        self._require_under_way()
        if action == ABANDON:
            self._abandon()
        elif action in self.save.status.actions:
            self._play(action=action, keeps_waiting=not self.paused)
        else:
            raise Refusal("no_such_option")

    def can_be_interrupted(self) -> bool:
        """Not at an approval, whose held rolls would be given away, nor between a test's dice and its end."""
        prompt = self.save.prompt
        if prompt is None or prompt.kind == "approval":
            return False
        return prompt.kind == "roll" or self._rehearse(self.save.tape).test_in_hand is None

    def improvise(self, event: DeckEvent) -> None:
        """Play an event now, ahead of the waiting question, or else put it at the head of the queue."""
        self._require_under_way()
        if self.can_be_interrupted():
            self._play(action=IMPROVISE + event.model_dump_json(exclude_defaults=True), keeps_waiting=True)
        else:
            self.story.queue = [event, *self.story.queue]

    def set_pace(self, pace: Pace, gm: bool = True, may_answer: bool = True) -> None:
        """A quicker pace answers the waiting prompt, if whoever chose it could have answered it.

        Choosing any pace takes back the players' shortcuts, and the GM's if the GM chose it.
        """
        self._require_under_way()
        controls = self.save.controls
        controls.pace, controls.paced_by_gm, controls.sparing, self.save.settled = pace, gm, [], {}
        if gm:
            controls.waved_for_now = []
        if may_answer:
            self.proceed()

    def add_modifier(self, modifier: GmModifier) -> None:
        self._require_under_way()
        self.save.controls.modifiers.append(modifier)
        self.save.disturbed |= modifier.lasting
        key = "override.lasting_modifier" if modifier.lasting else "override.modifier"
        self.overrule(key, label=modifier.label, value=signed(modifier.value))
        self.reconsider()

    def clear_modifiers(self) -> None:
        if self.save.controls.modifiers:
            self.save.controls.modifiers, self.save.disturbed = [], True
            self.overrule("override.modifiers_cleared")
            self.reconsider()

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

    def undo_mark(self, part: str) -> None:
        """The GM has taken back a mark for repair, so the part works again on this voyage too."""
        self.save.undone_marks.append(part)
        self.save.disturbed = True

    def follow_sheet(self, levels: Mapping[str, int], prepaid: bool = False) -> None:
        """Take these levels as the truth, noting each that someone has changed by hand.

        With `prepaid`, the harm in them comes from play that a restored backup has forgotten, so
        the voyage is let off as much when it comes to that harm again.
        """
        if levels.items() <= self.save.tracks.items():
            return
        cause = self.say("cause.after_backup" if prepaid else "cause.by_hand")
        for track, level in levels.items():
            if change := self._set(TrackKey(track), level, cause):
                change.by_hand = True
                step = change.after - change.before
                if not (prepaid and change.harm):
                    self.save.count_hand_edit(change.track, step)
                elif not change.track.is_maximum:
                    self.save.prepaid[change.track] = self.save.prepaid.get(change.track, 0) + step
                    self.save.hand_edits.pop(change.track, None)

    def rewind(self, checkpoint: Checkpoint, new_seed: str) -> None:
        """Go back to the start of a beat, with fresh dice.

        The caller must then give back the losses since, with `adjust`, and call `proceed`.
        `new_seed` is used only if the voyage had ended, since an ending reveals the old seed.
        """
        save = self.save
        checkpoint, _ = self._playable(checkpoint)
        self._drop_prompt()
        save.at = checkpoint.model_copy(update={"number": save.at.number + 1})
        save.paid, save.chapter, save.settled = {}, "", {}
        save.dealing = checkpoint.dealing
        while save.unqueued and save.unqueued[-1][0] >= checkpoint.number:
            self.story.queue = [save.unqueued.pop()[1], *self.story.queue]
        while save.let_off and save.let_off[-1][0] >= checkpoint.number:
            _, track, amount = save.let_off.pop()
            save.prepaid[track] = save.prepaid.get(track, 0) + amount
            save.hand_edits.pop(track, None)
        while save.used_modifiers and save.used_modifiers[-1].last >= checkpoint.number:
            if (used := save.used_modifiers.pop()).first <= checkpoint.number:
                save.controls.modifiers[:0] = used.modifiers
        if save.ending:
            save.ending, save.seed, save.draws = None, new_seed, 0
            self._seal()

    def _require_under_way(self) -> None:
        if self.save.ending:
            raise Refusal("voyage_over")

    def _set(self, track: TrackKey, level: int, cause: Text) -> Changed | None:
        before = self.save.tracks[track]
        if level == before:
            return None
        self.save.tracks[track], self.save.disturbed = level, True
        self._add(change := self.builder.changed(track, before, level, cause))
        return change

    def _seal(self) -> None:
        hashed = seal(self.save.seed)
        self.events.append(Sealed(text=self.say("line.seal", seal=hashed), seal=hashed))

    def _abandon(self) -> None:
        """End the voyage, whatever has become of its ruleset or of its saved beat."""
        self._hide_held()
        take_back = self._bookmark()
        # Replaying the beat as far as its question gives the most exact figures, so that is tried first.
        with suppress(Exception):
            self._play(action=ABANDON, keeps_waiting=True)
            if self.save.ending == "abandoned":
                return
        take_back()
        self._drop_prompt()
        self.overrule("override.abandon")
        self._add(Note(text=self.say("line.no_figures"), tone="gm"))
        self._end("abandoned", Summary.salvaged(self.ruleset, self.builder, self.save))


def _take_shortcut(controls: Controls, prompt: Prompt) -> None:
    if prompt.kind == "approval":
        controls.waved_for_now.append(prompt.standing)
    elif prompt.seat is not None:
        controls.sparing.append(prompt.seat)


def _check(answer: Answer, prompt: Prompt, gm: bool) -> None:
    option = next((each for each in prompt.options if each.key == answer.option), None)
    if option is None or (answer.dice and prompt.kind != "roll"):
        raise Refusal("no_such_option")
    if answer.shortcut and not (prompt.shortcut and answer.option == prompt.standing):
        raise Refusal("no_such_option")
    if not gm and (prompt.gm or option.gm_only or answer.dice):
        raise Refusal("gm_only")
    if len(answer.text.strip()) > prompt.longest_text:
        raise Refusal("too_much_text", most=prompt.longest_text)
    entry = prompt.number_entry
    if entry and answer.number is not None and not entry.low <= answer.number <= entry.high:
        raise Refusal("out_of_range", low=entry.low, high=entry.high)
