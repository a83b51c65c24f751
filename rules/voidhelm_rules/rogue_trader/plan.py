"""A Rogue Trader plan: the voyage file, with the course that is worked out from it."""

from collections.abc import Set
from functools import cached_property

from ..moved import forward_missing_names
from .course import Course
from .voyage_file import VoyageFile

COURSES_KEPT = 128


class Plan(VoyageFile):
    @cached_property
    def course(self) -> Course:
        return Course(self)

    def course_without(self, struck: Set[str]) -> Course:
        """The course once these parts are out of action as well."""
        missed, known = frozenset(struck & self.course.condition.missed), self._courses
        if missed not in known:
            if len(known) >= COURSES_KEPT:
                known.clear()
            known[missed] = Course(self, missed)
        return known[missed]

    @cached_property
    def _courses(self) -> dict[frozenset[str], Course]:
        return {}


forward_missing_names(__name__)
