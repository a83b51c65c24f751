"""The GM's edits to the chart, kept so that they can be undone and made again."""

from typing import Any, Literal, TypeVar

from voidhelm_rules.errors import Refusal
from voidhelm_rules.places import Lane, Place, Position
from voidhelm_rules.text import Record, Text

from ..store.documents import Document, Documents
from .chart_scene import SceneTie

EDITS_KEPT = 100

Direction = Literal["undo", "redo"]
Part = TypeVar("Part", Place, Lane)


class Cover(Record):
    """What a chart has besides its places and lanes."""

    name: str = ""
    scene: SceneTie | None = None


class Excerpt(Record):
    """The parts of a chart that one edit touched. A part that did not exist on this side of it is absent."""

    cover: Cover = Cover()
    places: dict[str, Place] = {}
    lanes: dict[str, Lane] = {}
    ships: dict[str, Position | None] = {}


class Step(Document):
    kind = "chart_step"

    before: Excerpt
    after: Excerpt


class Entry(Record):
    step: str
    label: Text


class Stacks(Document):
    """The steps lie apart from this list of them, since one that replaces a chart holds two whole charts."""

    kind = "chart_history"

    steps_taken: int = 0
    undo: list[Entry] = []
    redo: list[Entry] = []

    def of(self, direction: Direction) -> list[Entry]:
        return self.undo if direction == "undo" else self.redo


class History:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def _stacks(self) -> Stacks:
        return self._documents.get(Stacks) or Stacks()

    def labels(self) -> tuple[Text | None, Text | None]:
        """Of the edits that Undo and Redo would act on."""
        stacks = self._stacks()
        return stacks.undo[-1].label if stacks.undo else None, stacks.redo[-1].label if stacks.redo else None

    def record(self, label: Text, step: Step) -> None:
        """A new edit, after which nothing can be redone."""
        stacks = self._stacks()
        for dropped in (*stacks.redo, *stacks.undo[: 1 - EDITS_KEPT]):
            self._documents.remove(Step, dropped.step)
        stacks.steps_taken += 1
        entry = Entry(step=str(stacks.steps_taken), label=label)
        stacks.undo, stacks.redo = [*stacks.undo[1 - EDITS_KEPT :], entry], []
        self._documents.put(step, entry.step)
        self._documents.put(stacks)

    def next(self, direction: Direction) -> Step:
        """The step to reverse. A damaged one changes nothing, so that it does not bar those behind it."""
        if not (stack := self._stacks().of(direction)):
            raise Refusal("nothing_to_undo")
        return self._documents.get(Step, stack[-1].step) or Step(before=Excerpt(), after=Excerpt())

    def mark_reversed(self, direction: Direction, reversal: Step) -> None:
        """Move that step to the other stack, as whatever reversing it really changed."""
        stacks = self._stacks()
        entry = stacks.of(direction).pop()
        stacks.of("redo" if direction == "undo" else "undo").append(entry)
        self._documents.put(reversal, entry.step)
        self._documents.put(stacks)


def reverted(before: dict[str, Part], after: dict[str, Part], now: dict[str, Part]) -> list[Part]:
    """The parts as they were before an edit, with whatever play has changed in them since.

    So taking back a move does not hide a place that a ship has since found.
    """
    parts = [part for key, part in before.items() if key not in after]
    for key in before.keys() & after.keys() & now.keys():
        fields = _reverted(*(side[key].model_dump() for side in (before, after, now)))
        parts.append(now[key].model_validate(fields))
    return parts


def _reverted(before: dict[str, Any], after: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    fields = dict(now)
    for key in before | after:
        if isinstance(before.get(key), dict):
            fields[key] = _reverted(before[key], after[key], now[key])
        elif key not in before:
            fields.pop(key, None)
        elif before[key] != after.get(key):
            fields[key] = before[key]
    return fields
