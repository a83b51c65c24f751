"""A Star Wars plan: the voyage file, with the course that is worked out from it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from ..moved import forward_missing_names
from ..text import Phrasebook, Text
from .course import Course
from .voyage_file import UNTRAINED, VoyageFile


class Plan(VoyageFile):
    @cached_property
    def course(self) -> Course:
        return Course(self)

    @cached_property
    def without_computer(self) -> Self:
        damaged = (*self.ship.damaged, self.computer)
        plan = self.model_copy(update={"ship": self.ship.model_copy(update={"damaged": damaged})})
        # A copy shares what was worked out for the original.
        plan.__dict__.pop("course", None)
        return plan

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from super().warnings(say)
        navigator, route = self.officers[self.navigator_seat], self.route
        if "astrogation" not in navigator.skills:
            yield say("warning.untrained", name=navigator.name, code=UNTRAINED)
        if route.hours_saved > 0 and self.course.floored:
            yield say("warning.saves_too_much", hours=route.hours_saved)
        for part in self.ship.damaged:
            yield say("warning.out" if self.rulings.damaged_systems else "warning.unrepaired", part=part)


forward_missing_names(__name__)
