"""A voyage at a Foundry table: the game, the sheets that it is tied to, and its log laid out on cards."""

import json
from collections.abc import Sequence
from typing import Any, Literal

from voidhelm_rules.engine.event_builder import EventBuilder
from voidhelm_rules.engine.game import Game
from voidhelm_rules.engine.save import SAVE_VERSION, Save
from voidhelm_rules.engine.upgrades import open_stored
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Chosen, Event
from voidhelm_rules.plan import Plan
from voidhelm_rules.text import Record

from ..config.rulesets import rulesets
from ..protocol.outbound import Watch
from ..protocol.shown import Line
from ..sheets.cells import Binding
from ..store.voyages import Voyages
from .cards import card_breaks

SECRETS_SHOWN = 12
# A short log stays in memory, where the journal will want it. Of a long one, only the latest card does.
LINES_IN_MEMORY = 100


class Unreadable(Refusal):
    """The stored voyage is damaged, so no update of Voidhelm will open it."""


class Setup(Record):
    """What is fixed at departure. `plan` includes the tables and rulings then in force.

    `owners` are the UUIDs whose owners command the ship, and `seats` those of players' officers.
    `kept` are the tracks that live in the ship's notes, for want of a sheet.
    """

    version: int = SAVE_VERSION
    subject: str
    plan: dict[str, Any]
    bindings: dict[str, Binding]
    owners: list[str]
    seats: dict[int, str]
    kept: list[str]


class State(Record):
    """`card` is the number of the card being written, and `lines` the length of the log."""

    save: Save
    revision: int = 0
    card: int = 0
    cards_posted: int = 0
    lines: int = 0
    secrets: list[Line] = []
    troubled: list[str] = []
    clock: Literal["waiting", "offered", "declined", "moved"] = "waiting"
    in_journal: bool = False
    seconds: int = 0


class StoredVoyage:
    """Changes collect here, and `flush` stores them. After an error, drop it and load it again."""

    def __init__(
        self,
        voyages: Voyages,
        key: int,
        voyage: str,
        world: str,
        setup: Setup,
        state: State,
        plan: Plan | None = None,
    ) -> None:
        self.voyages = voyages
        self.key = key
        self.id = voyage
        self.world = world
        self.setup = setup
        self.state = state
        if setup.plan["ruleset"] not in rulesets():
            raise Refusal("unknown_ruleset", ruleset=setup.plan["ruleset"])
        self.ruleset = rulesets()[setup.plan["ruleset"]]
        self.plan: Plan = plan or open_stored(self.ruleset, setup.plan, state.save)
        self.builder = EventBuilder(self.ruleset.speaking(self.plan.tables), self.plan, self.ruleset.tracks)
        # An actor with no bound field is watched too, so that the tab says who owns it.
        self.watch: Watch = {uuid: [] for uuid in (*setup.owners, *setup.seats.values())}
        for binding in setup.bindings.values():
            paths = self.watch.setdefault(binding.actor, [])
            paths += [path for path in binding.cell.paths() if path not in paths]
        self.stale_cards: set[int] = set()
        self._cards: dict[int, list[Line]] = {}
        self._unsaved: dict[int, Line] = {}
        self._stored_standing: tuple[str | None, bool] | None = None

    @classmethod
    def load(cls, voyages: Voyages, voyage: str) -> "StoredVoyage":
        """Raises `Refusal` if there is no such voyage, or if this release cannot open it."""
        if not (row := voyages.load(voyage)):
            raise Refusal("no_such_voyage")
        key, world, setup, state = row
        try:
            setup_fields, state_fields = json.loads(setup), json.loads(state)
            if max(setup_fields["version"], state_fields["save"]["version"]) > SAVE_VERSION:
                raise Refusal("newer_voyage")
            return cls(voyages, key, voyage, world, Setup(**setup_fields), State(**state_fields))
        except (ValueError, KeyError, TypeError) as error:
            raise Unreadable("unreadable_voyage") from error

    @property
    def save(self) -> Save:
        return self.state.save

    def game(self) -> Game:
        return Game(self.ruleset, self.plan, self.save, builder=self.builder)

    def lines_of(self, card: int) -> list[Line]:
        if card not in self._cards:
            self._cards[card] = self.voyages.lines_of_card(self.key, card)
        return self._cards[card]

    def log(self) -> list[Line]:
        lines = (line for card in range(self.state.card + 1) for line in self.lines_of(card))
        return sorted(lines, key=lambda line: line.number)

    def line(self, number: int) -> Line | None:
        if number in self._unsaved:
            return self._unsaved[number]
        card = self.voyages.card_of_line(self.key, number)
        return None if card is None else next(each for each in self.lines_of(card) if each.number == number)

    def amend(self, line: Line) -> None:
        """Note that a line has been changed in place."""
        self._unsaved[line.number] = line
        self.stale_cards.add(line.card)

    def append(self, events: Sequence[Event], card: int | None = None) -> list[Line]:
        """Add events to the log, on a given card or else on the latest and as many more as they need."""
        state, added = self.state, []
        breaks = card_breaks(self.lines_of(state.card), events) if card is None else set()
        self.stale_cards.add(state.card)
        for place, event in enumerate(events):
            state.card += place in breaks
            line = Line(number=state.lines, card=state.card if card is None else card, event=event)
            state.lines += 1
            self.lines_of(line.card).append(line)
            self.amend(line)
            added.append(line)
            if event.secret and not isinstance(event, Chosen):
                state.secrets = [*state.secrets[1 - SECRETS_SHOWN :], line]
        return added

    def flush(self) -> None:
        self.voyages.put_state(self.key, self.state.model_dump_json())
        self.voyages.put_lines(self.key, self._unsaved.values())
        if self._standing() != self._stored_standing:
            self._stored_standing = self._standing()
            self.voyages.put_standing(self.key, *self._stored_standing)
        self._unsaved, self.stale_cards = {}, set()
        if self.state.lines > LINES_IN_MEMORY or self.save.ending:
            self._cards = {card: lines for card, lines in self._cards.items() if card == self.state.card}

    def _standing(self) -> tuple[str | None, bool]:
        ending = self.save.ending
        return ending, not ending or bool(self.state.troubled) or self.state.clock == "offered"
