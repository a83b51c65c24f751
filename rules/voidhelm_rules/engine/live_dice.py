"""The dice of a live table: drawn from the voyage's seed, or typed in by a GM who threw real ones."""

from collections.abc import Callable

from ..errors import Refusal
from ..events import Thrown
from .save import Save
from .tape import Tape

Draw = Callable[[str, int, int], int]
"""Gives the die for a seed, a place in its sequence and a number of faces."""


class LiveDice:
    def __init__(self, save: Save, draw: Draw, tape: Tape) -> None:
        self.save = save
        self.draw = draw
        self.tape = tape
        self.typed: list[int] | None = None
        """The GM's real dice that the test in hand has yet to use, or `None` to use the seed."""
        self.thrown: list[Thrown] = []
        """The new dice of the roll in hand. Those that the tape replays are in the log already."""

    def die(self, faces: int) -> int:
        return self.tape.once(f"d{faces}", lambda: self._throw(faces))

    def finish_typed(self) -> None:
        """Go back to the seed, refusing typed dice that the test did not use."""
        if self.typed:
            raise Refusal("too_many_dice", count=len(self.thrown))
        self.typed = None

    def _throw(self, faces: int) -> int:
        save = self.save
        if self.typed == []:
            raise Refusal("too_few_dice")
        if self.typed:
            # Real percentile dice show their highest face as 00, and a d10 as 0.
            value = self.typed.pop(0) or (faces if faces in (10, 100) else 0)
            thrown = Thrown(faces=faces, value=value, draw=None)
            if not 1 <= thrown.value <= faces:
                raise Refusal("no_such_face", value=thrown.value, faces=faces)
        else:
            thrown = Thrown(faces=faces, value=self.draw(save.seed, save.draws, faces), draw=save.draws)
            save.draws += 1
        self.thrown.append(thrown)
        return thrown.value
