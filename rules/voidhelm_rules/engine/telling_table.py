"""The part of a live table that tells the story, and says nothing twice when a beat is replayed."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from ..conditions import condition_set
from ..events import Chapter, Kept, Note, Overruled, Tone
from ..prompts import Answer
from ..text import Text, Value
from .storyteller import Storyteller
from .waiting_table import WaitingTable


class TellingTable(WaitingTable):
    @cached_property
    def teller(self) -> Storyteller | None:
        return self.stage and Storyteller(self, self.stage)

    def chapter(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying and self.save.chapter != key:
            line = None if f"flavour.{key}" in self.say.written else self._line(key, values)
            self._open(key, self.say(f"chapter.{key}", **values), line, encounter=False)

    def encounter(self, key: str) -> None:
        title = self.say.name("encounter", key)
        told = self.teller and self.teller.open_encounter(key, title)
        if not (told or self.tape.replaying):
            self._open(key, title, None, encounter=True)

    def told(self) -> Answer | None:
        card = self.teller.told if self.teller else None
        return Answer(option=card.pile, telling=card.key, number=card.loss) if card else None

    def colour(self, deck: str, tone: Tone = "plain", /, **values: Value) -> None:
        if not self.tape.replaying and (line := self._line(deck, values)):
            self.record(Note(text=line, tone=tone))

    def unheard(self, group: str, rolled: str) -> str:
        teller = self.teller
        other = self.tape.if_any(
            "unheard", lambda: teller.dealer.instead_of(group, rolled) if teller else None
        )
        return other or rolled

    def _line(self, deck: str, values: Mapping[str, Value]) -> Text | None:
        return self.teller.dealer.line(deck, **values) if self.teller else None

    def _open(self, key: str, title: Text, flavour: Text | None, encounter: bool) -> None:
        self.save.chapter = key
        if not flavour and f"flavour.{key}" in self.say:
            flavour = self.say(f"flavour.{key}")
        self.record(Chapter(text=title, key=key, flavour=flavour, encounter=encounter))

    def tell(self, key: str, tone: Tone = "plain", /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Note(text=self.say(key, **values), tone=tone))

    def whisper(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Note(text=self.say(key, **values), tone="gm", secret=True))

    def overrule(self, key: str, /, **values: Value) -> None:
        if not self.tape.replaying:
            self.record(Overruled(text=self.say(key, **values)))

    def repair(self, part: str) -> None:
        if not self.tape.replaying:
            self.record(
                Kept(text=self.say("line.repaired", name=part), book="repaired", name=part, undoable=True)
            )

    def set_condition(self, name: str, was: int, now: int) -> None:
        if was != now and not self.tape.replaying:
            self.record(condition_set(self.say, name, was, now))

    def keep(self, book: Literal["routes", "damaged"], name: str, values: Mapping[str, str | int]) -> None:
        if not self.tape.replaying:
            self.save.undone_marks = [part for part in self.save.undone_marks if part != name]
            text = self.say(f"line.{book}", name=name)
            self.record(
                Kept(text=text, book=book, name=name, values=dict(values), undoable=book == "damaged")
            )
