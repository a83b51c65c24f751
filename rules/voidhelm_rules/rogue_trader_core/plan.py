"""A plan by the book: the voyage file, with what is worked out from it."""

from collections.abc import Sequence
from functools import cached_property

from .fittings import Fittings
from .voyage_file import VoyageFile

FITTINGS_KEPT = 128


class Plan(VoyageFile):
    @cached_property
    def fittings(self) -> Fittings:
        return Fittings(self)

    def fittings_without(self, struck: Sequence[str]) -> Fittings:
        """Once these parts are out of action as well."""
        parts, known = frozenset(struck), self._fittings
        if parts not in known:
            if len(known) >= FITTINGS_KEPT:
                known.clear()
            known[parts] = Fittings(self, parts)
        return known[parts]

    @cached_property
    def _fittings(self) -> dict[frozenset[str], Fittings]:
        return {}
