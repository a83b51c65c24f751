"""A voyage at a Foundry table: the game, the sheets that it is tied to, and its log laid out on cards."""

from collections.abc import Sequence
from typing import Self

from voidhelm_rules.engine.event_builder import EventBuilder
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.save import Save
from voidhelm_rules.engine.story import Story
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Chosen, Event, Note

from ..config.rulesets import rulesets
from ..protocol.shown import Line
from ..store.voyages import Summary, Voyages
from .bound_sheets import BoundSheets
from .cards import card_breaks
from .journeys import Journey
from .opening import CannotOpen, opened
from .voyage_records import Setup, State

SECRETS_SHOWN = 12
# A short log stays in memory, where the journal will want it. Of a long one, only the latest card does.
LINES_IN_MEMORY = 100


class StoredVoyage:
    """Changes collect here, and `flush` stores them."""

    SLICE = 400
    """How many events one transaction plays, more or less, before other tables have their turn."""

    def __init__(
        self, rows: Voyages, key: int, voyage: str, setup: Setup, state: State, builder: EventBuilder
    ) -> None:
        self.rows = rows
        self.key = key
        self.id = voyage
        self.setup = setup
        self.state = state
        self.builder = builder
        self.plan = builder.plan
        self.ruleset = setup.played_by(rulesets()[self.plan.ruleset])
        self.sheets = BoundSheets(setup)
        self.watch = self.sheets.watch
        self.stale_cards: set[int] = set()
        self._cards: dict[int, list[Line]] = {}
        self.unsaved: dict[int, Line] = {}
        self._stored_standing: tuple[str | None, bool] | None = None

    @classmethod
    def load(cls, rows: Voyages, summary: Summary) -> Self:
        """Raises `CannotOpen`."""
        try:
            setup, state, builder = opened(*rows.bodies(summary.key))
        except Refusal as cause:
            raise CannotOpen(summary, cause) from cause
        if summary.ending and not state.save.ending:
            # The GM abandoned it at a time when it could not be opened.
            state.save.ending, state.save.prompt, state.on_hold = "abandoned", None, False
        return cls(rows, summary.key, summary.id, setup, state, builder)

    @property
    def save(self) -> Save:
        return self.state.save

    @property
    def summary(self) -> Summary:
        summary = self.rows.summary(self.id)
        assert summary is not None
        return summary

    @property
    def is_secret(self) -> bool:
        return self.state.secrecy is not None and not self.state.secrecy.revealed

    @property
    def is_awaited(self) -> bool:
        """Whether it is the last leg so far of a secret journey, whose end the GM has yet to hear of."""
        secrecy, outcome = self.state.secrecy, self.state.outcome
        return secrecy is not None and not (secrecy.revealed or secrecy.kept or outcome.next_voyage)

    @property
    def is_detained(self) -> bool:
        """Whether it waits for the GM's word, whatever the rules would do next."""
        return self.state.unapproved or self.state.on_hold

    @property
    def is_paused(self) -> bool:
        """Whether there is more to play, with nobody to ask first."""
        return not (self.save.prompt or self.save.ending or self.is_detained)

    @property
    def is_unfinished(self) -> bool:
        """The same, or more to post."""
        return self.is_paused or bool(self.state.journal_owed or self.state.cards_owed)

    @property
    def part_of(self) -> Journey | None:
        """The journey of which it is a leg, or which waits on this port call."""
        return self.setup.port_call.journey if self.setup.port_call else self.setup.journey

    @property
    def is_halted(self) -> bool:
        """Whether it has ended part of the way through a journey, and nobody has yet said what next."""
        journey, outcome = self.part_of, self.state.outcome
        has_more = journey is not None and len(journey.ahead) > 1
        is_there = bool(self.save.ending) if self.setup.port_call else outcome.arrived
        return has_more and is_there and not (outcome.stopped or outcome.next_voyage)

    def game(self, story: Story) -> Game:
        return Game(
            self.ruleset, self.plan, self.save, builder=self.builder, most_events=self.SLICE, story=story
        )

    def lines_of(self, card: int) -> list[Line]:
        if card not in self._cards:
            self._cards[card] = self.rows.lines_of_card(self.key, card)
        return self._cards[card]

    def log(self) -> list[Line]:
        lines = (line for card in range(self.state.card + 1) for line in self.lines_of(card))
        return sorted(lines, key=lambda line: line.number)

    def lines_among(self, numbers: range) -> list[Line]:
        """A stretch of the log, without reading the rest of a long one."""
        cards = {*self.rows.cards_of_lines(self.key, numbers), *self.stale_cards}
        lines = (line for card in cards for line in self.lines_of(card) if line.number in numbers)
        return sorted(lines, key=lambda line: line.number)

    def line(self, number: int) -> Line | None:
        if number in self.unsaved:
            return self.unsaved[number]
        card = self.rows.card_of_line(self.key, number)
        return None if card is None else next(each for each in self.lines_of(card) if each.number == number)

    def amend(self, line: Line) -> None:
        """Note that a line has been changed in place."""
        self.unsaved[line.number] = line
        self.stale_cards.add(line.card)

    def append(self, events: Sequence[Event], card: int | None = None) -> list[Line]:
        """Add events to the log, on a given card or else on the latest and as many more as they need."""
        state, added = self.state, []
        shared = self.save.controls.pace == "key_rolls"
        breaks = card_breaks(self.lines_of(state.card), events, shared) if card is None else set()
        self.stale_cards.add(state.card)
        for place, event in enumerate(events):
            if place in breaks:
                state.card += 1
                self._cards[state.card] = []
            line = Line(number=state.lines, card=state.card if card is None else card, event=event)
            state.lines += 1
            self.lines_of(line.card).append(line)
            self.amend(line)
            added.append(line)
            if event.secret and not isinstance(event, Chosen):
                state.secrets = _with_secret(state.secrets, line)
        return added

    def flush(self) -> None:
        self.rows.put_state(self.key, self.state.model_dump_json())
        self.rows.put_lines(self.key, self.unsaved.values())
        if self._standing() != self._stored_standing:
            self._stored_standing = self._standing()
            self.rows.put_standing(self.key, *self._stored_standing)
        self.unsaved, self.stale_cards = {}, set()
        if self.state.lines > LINES_IN_MEMORY or self.save.ending:
            self._cards = {card: lines for card, lines in self._cards.items() if card == self.state.card}

    def _standing(self) -> tuple[str | None, bool]:
        ending = self.save.ending
        return ending, not ending or bool(self.state.troubled) or self.is_unfinished or self.is_awaited


def _with_secret(secrets: list[Line], new: Line) -> list[Line]:
    """What the GM was told is counted apart, so that a run of secret rolls never pushes it out."""

    def is_told(line: Line) -> bool:
        return isinstance(line.event, Note) and line.event.tone == "gm"

    alike = [line for line in secrets if is_told(line) == is_told(new)]
    dropped = alike[0] if len(alike) >= SECRETS_SHOWN else None
    return [*(line for line in secrets if line is not dropped), new]
