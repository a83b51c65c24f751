"""A Black Crusade plan: the voyage file, with the course that is worked out from it."""

from functools import cached_property

from ..moved import forward_missing_names
from .course import Course
from .voyage_file import VoyageFile


class Plan(VoyageFile):
    @cached_property
    def course(self) -> Course:
        return Course(self)


forward_missing_names(__name__)
