"""What a form was laid out from, so that a window left open never acts on what it no longer shows."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from hashlib import blake2b
from typing import TypeVar

from pydantic import Field, ValidationError
from pydantic_core import to_json

from voidhelm_rules.form import Section
from voidhelm_rules.text import Record, Text

from ..config.phrases import SAY
from ..protocol.inbound import FillForm
from ..protocol.shown import FormView
from .filling import Edits, rows_in

Row = TypeVar("Row")
LONGEST_LIST = 1000


class Summary(Record):
    """A digest of each source, and of each row of each list. A row that was free to type in has none.

    `typed_over` is what each edited track stood at when it was first edited.
    """

    sources: dict[str, str] = Field(default_factory=dict)
    rows: dict[str, list[str]] = Field(default_factory=dict)
    typed_over: dict[str, str] = Field(default_factory=dict)


def _digest(value: object, size: int) -> str:
    return blake2b(to_json(value), digest_size=size).hexdigest()


class Basis:
    """Compares what a form is being laid out from with what its window last showed."""

    def __init__(self, order: FillForm) -> None:
        self._order, self._now = order, Summary()
        self._edited = {row for path in order.edits for row in rows_in(path)}
        self._gone: set[str] = set()
        self._unused: set[str] = set()
        self._overtaken: dict[str, Text] = {}
        try:
            self._then, self._changed = Summary.model_validate_json(order.basis or "{}"), False
        except ValidationError:
            self._then, self._changed = Summary(), True

    def rests_on(self, source: str, *values: object) -> None:
        """A source that the window has not seen yet, such as a character just picked, is no change."""
        self._now.sources[source] = digest = _digest(values, 8)
        self._changed |= self._then.sources.get(source, digest) != digest

    def watch(self, path: str, stored: object) -> None:
        """An edit hides a track's own value, so a loss taken since must be pointed out."""
        now = "–" if stored is None else str(stored)
        self._now.typed_over[path] = was = self._then.typed_over.get(path, now)
        if was != now:
            self._overtaken[path] = SAY("form.overtaken", was=was, now=now)

    def steady(
        self, path: str, rows: Sequence[Row], identity: Callable[[Row], object] = lambda row: row
    ) -> list[Row | None]:
        """The list with each row where the window has it, since edits go by a row's number.

        A row that has gone leaves a gap, and a new one goes below any that could be being typed in.
        """
        marks = [_digest(identity(row), 4) for row in rows]
        places = self._now.rows[path] = self._then.rows.get(path, marks)[:LONGEST_LIST]
        waiting = defaultdict[str, deque[int]](deque)
        for index, mark in enumerate(marks):
            waiting[mark].append(index)
        order = [waiting[mark].popleft() if waiting[mark] else None for mark in places]
        if new := sorted(index for indexes in waiting.values() for index in indexes):
            typed = [row for row in range(LONGEST_LIST) if f"{path}.{row}" in self._edited]
            free = max(len(places), max(typed, default=-1) + 1) + 1 - len(places)
            order += [None] * free + list(new)
            places += [""] * free + [marks[index] for index in new]
        for row, found in enumerate(order):
            if found is None:
                (self._gone if places[row] else self._unused).add(f"{path}.{row}")
        return [None if index is None else rows[index] for index in order]

    @property
    def edits(self) -> Edits:
        """Those that were not made to a row that has since gone."""
        return {
            path: value for path, value in self._order.edits.items() if self._gone.isdisjoint(rows_in(path))
        }

    @property
    def submitted(self) -> bool:
        """Whether to carry the form out."""
        return self._order.submit and not self._changed

    def stamp(self, view: FormView) -> FormView:
        """Finish a form: sum up its basis, close its gaps, and say what a change has cost."""
        view.basis = self._now.model_dump_json()
        view.sections = self._without_gaps(view.sections)
        for field in (field for section in view.sections for field in section.fields):
            if remark := self._overtaken.get(field.path):
                view.notes.insert(0, SAY("form.problem", label=field.label, cause=remark))
        if self._order.submit and self._changed:
            view.problems.insert(0, SAY("form.changed"))
        if self._gone & self._edited:
            view.notes.insert(0, SAY("form.row_gone"))
        return view

    def _without_gaps(self, sections: list[Section]) -> list[Section]:
        if not (gaps := self._gone | (self._unused - self._edited)):
            return sections
        for section in sections:
            section.fields = [field for field in section.fields if gaps.isdisjoint(rows_in(field.path))]
        return [section for section in sections if section.fields]
