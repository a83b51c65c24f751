"""The pace "Key rolls": ask what decides something, and ask it again only once the ship is worse off."""

from ..table import Question, Test
from .event_builder import EventBuilder
from .save import Save

STAGES = 3
"""The ship is worse off with each such part of a track that it loses."""


class KeyRolls:
    """Only an answer changes what it says, so a beat that is replayed stops where it did before."""

    def __init__(self, save: Save, builder: EventBuilder) -> None:
        self._save, self._builder = save, builder

    @property
    def in_force(self) -> bool:
        return self._save.controls.pace == "key_rolls"

    def settle(self, topic: str) -> None:
        if self.in_force:
            self._save.settled[topic] = self._plight()

    def _is_settled(self, topic: str) -> bool:
        settled = self._save.settled
        return self.in_force and topic in settled and settled[topic] >= self._plight()

    def skips(self, question: Question) -> bool:
        return self._is_settled(question.key) or (self.in_force and question.minor and not self._plight())

    def wants_roll(self, test: Test) -> bool:
        """The table rolls for someone with no player only so that no voyage passes without a roll."""
        if not (self.in_force and test.is_key_roll()) or test.secret or test.hostile:
            return False
        seat = test.hand.seat
        if seat is None or not self._builder.plan.officers[seat].player:
            return not any(topic.startswith("test.") for topic in self._save.settled)
        return not (test.series() and self._is_settled(f"test.{test.series()}"))

    def rolled(self, test: Test) -> None:
        self.settle(f"test.{test.series() or test.label}")

    def declined(self, test: Test) -> None:
        if test.series() and test.is_dire():
            self.settle(f"offer.{test.hand.seat}")

    def wants_offer(self, test: Test) -> bool:
        """Of points to spend on a failure. In a ship that is hard hit, any weighty test could doom it."""
        if test.hand.seat in self._save.controls.sparing:
            declined = test.series() and self._is_settled(f"offer.{test.hand.seat}")
            return test.is_key() and test.is_dire() and not declined
        return test.is_key() or (test.weighty and self._plight() >= STAGES - 1)

    def may_spare(self, test: Test) -> bool:
        """Whether its player can ask for fewer offers, which means nothing where tests never repeat."""
        return test.has_series and test.hand.seat not in (None, *self._save.controls.sparing)

    def _plight(self) -> int:
        """How many stages the ship's worst track has lost."""
        tracks, stages = self._save.tracks, [0]
        for key, level in tracks.items():
            if key.is_ships_own and (most := tracks.get(key.maximum)):
                lost = level if self._builder.track(key).rising_harms else most - level
                stages.append(lost * STAGES // most)
        return max(stages)
