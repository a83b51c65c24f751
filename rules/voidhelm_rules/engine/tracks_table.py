"""The part of a live table that reads and moves tracks, and lets the GM review each loss."""

from collections.abc import Sequence

from ..prompts import Prompt
from ..table import moved
from ..tracks import TrackKey
from . import prompt_builder
from .save import draw_on
from .telling_table import TellingTable

UNDONE_MARKS = "undone_marks"


class TracksTable(TellingTable):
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
