"""Brings decks to a live table: an encounter's telling, and the GM's events between beats.

Whatever is drawn goes onto the tape whole, so a deck can be edited or deleted while its event waits.
"""

from collections.abc import Callable
from typing import Any

from ..deck_events import play_event
from ..decks import OWN_EVENT, Deck, DeckEvent, due_before, takes_events
from ..dice import D100
from ..events import Chapter, Note, Overruled
from ..prompts import Answer, NumberEntry, Option, Prompt, Telling
from ..table import LARGEST_LOSS, VETO
from ..text import Text
from .dealer import Dealer, own_cards, stock_cards
from .save import Drawn
from .story import Stage
from .waiting_table import WaitingTable

IMPROVISE = "?improvise "
"""The start of an action that plays an event at once. The rest is the event, as JSON."""
MOST_SHOWN = 40
PLAY = "play"


class Storyteller:
    def __init__(self, table: WaitingTable, stage: Stage) -> None:
        self._table, self._save, self._say = table, table.save, table.say
        self._ruleset, self._voyage, self._story = stage
        self.dealer = Dealer(stage.story, table.save, table.say)
        self.told: Drawn | None = None
        """The telling of the encounter that this beat has opened."""

    # The rows of the encounter table

    def _row(self, row: str) -> list[Drawn]:
        decks = [deck for deck in self._story.decks if deck.is_for_row(row)]
        cards = [card for deck in decks for card in own_cards(row, deck)]
        if all(deck.stock for deck in decks):
            cards += stock_cards(row, self._ruleset.tellings(self._say, row, self._voyage.plan.tables))
        return self.dealer.shuffled(cards) if cards else []

    def with_tellings(self, approval: Prompt, row: str) -> Prompt:
        approval.tellings = self._shown(self._row(row))
        if approval.tellings and self._ruleset.attaches_losses:
            label = self._say("ask.approval.loss")
            approval.number_entry = NumberEntry(label=label, low=0, high=LARGEST_LOSS, value=0)
        return approval

    def settle(self, row: str, answer: Answer | None) -> None:
        """Keep the approved telling for the beat that opens the encounter."""
        if not self._table.tape.replaying:
            self._deal(coming=_picked(self._row(row), answer))

    def preview(self, row: str) -> None:
        def prompt() -> Prompt:
            return self.with_tellings(self._prompt(row, self._say("ask.approval.text", encounter=row)), row)

        if self._table.tape.if_any("preview", lambda: bool(self._row(row)) or None):
            self.settle(row, self._approve(row, True, prompt))

    def open_encounter(self, row: str, title: Text) -> bool:
        """Open it with its telling, and play whatever that brings. False if the row has none."""
        self.told = card = self._taped("telling", lambda: self._coming(row) or _picked(self._row(row), None))
        if card is None:
            return False
        if not self._table.tape.replaying:
            self._deal(coming=None)
            self.dealer.spend(card)
            self._open(row, title, card)
        if card.event:
            play_event(self._ruleset, self._voyage, self._table, card.event)
        return True

    def _coming(self, row: str) -> Drawn | None:
        """A release may have dropped the phrase since it was approved."""
        coming = self._save.dealing.coming
        is_usable = coming and coming.pile == row and (coming.event or coming.key in self._say)
        return coming if is_usable else None

    # Between beats

    def interlude(self, beat: str) -> bool:
        """Play the next queued event, or give a deck its chance. False if the beat itself is next."""
        if not takes_events(self._ruleset.interludes, beat):
            return False
        if card := self._taped("queued", self._unqueue):
            self._play(card)
        elif due := self._table.tape.if_any("deck", lambda: self._next_due(beat)):
            self._try_deck(*due)
        else:
            return False
        return True

    def _unqueue(self) -> Drawn | None:
        if not self._story.queue:
            return None
        event, *rest = self._story.queue
        self._story.queue = rest
        self._save.unqueued.append((self._save.at.number, event))
        self._spend_in_its_deck(event)
        return Drawn(event=event)

    def _spend_in_its_deck(self, event: DeckEvent) -> None:
        """Or the event that the GM has just played might be the next one drawn."""
        rows = list(self._ruleset.encounters(self._voyage.plan.tables))
        for deck in self._story.decks:
            if any(each.key == event.key for each in deck.events):
                row = next(filter(deck.is_for_row, rows), None)
                for card in self._row(row) if row else self._deck(deck.key):
                    if card.event and card.event.key == event.key:
                        self.dealer.spend(card)

    def _next_due(self, beat: str) -> tuple[str, str, int] | None:
        tried = self._save.dealing.tried
        due = due_before(self._ruleset.interludes, beat, self._story.decks)
        if not (deck := next((deck for deck in due if deck.key not in tried), None)):
            return None
        self._deal(tried=[*tried, deck.key])
        return deck.key, deck.name, deck.chance

    def _try_deck(self, key: str, name: str, chance: int) -> None:
        table = self._table
        if chance < 100 and table.roll("deck", D100, secret=True) > chance:
            table.whisper("line.deck_quiet", deck=name, chance=chance)
            return

        def prompt() -> Prompt:
            asking = self._prompt(PLAY, self._say("ask.approval.deck", deck=name))
            asking.options.append(Option(key=VETO, label=self._say("ask.approval.veto")))
            asking.tellings = self._shown(self._deck(key))
            return asking

        answer = self._approve(OWN_EVENT, table._stops(gm=True), prompt)
        if answer and answer.option == VETO:
            if not table.tape.replaying:
                self._table.record(Overruled(text=self._say("override.veto"), secret=True))
        elif card := self._taped("telling", lambda: _picked(self._deck(key), answer)):
            if not table.tape.replaying:
                self.dealer.spend(card)
            self._play(card)

    def _deck(self, key: str) -> list[Drawn]:
        deck: Deck | None = next((deck for deck in self._story.decks if deck.key == key), None)
        return self.dealer.shuffled(own_cards(f"deck {key}", deck)) if deck else []

    def improvise(self, action: str) -> None:
        self._play(Drawn(event=DeckEvent.model_validate_json(action.removeprefix(IMPROVISE))))

    def _play(self, card: Drawn) -> None:
        assert card.event
        if not self._table.tape.replaying:
            name = card.event.name
            self._open(OWN_EVENT, Text(en=name) if name else self._say("chapter.own_event"), card)
        play_event(self._ruleset, self._voyage, self._table, card.event)

    # What both have in common

    def _deal(self, **changes: object) -> None:
        self._save.dealing = self._save.dealing.model_copy(update=changes)

    def _taped(self, key: str, draw: Callable[[], Drawn | None]) -> Drawn | None:
        def as_json() -> dict[str, Any] | None:
            return card.model_dump(mode="json", exclude_defaults=True) if (card := draw()) else None

        taped = self._table.tape.if_any(key, as_json)
        return None if taped is None else Drawn(**taped)

    def _prompt(self, option: str, text: Text) -> Prompt:
        options = [Option(key=option, label=self._say("ask.approval.approve"))]
        return Prompt(key="", kind="approval", text=text, options=options, standing=option, gm=True)

    def _approve(self, subject: str, stops: bool, prompt: Callable[[], Prompt]) -> Answer | None:
        key = f"approval.{subject}"
        return self._table._ask(key, stops, lambda: prompt().model_copy(update={"key": key}))[0]

    def _shown(self, cards: list[Drawn]) -> list[Telling]:
        def shown(card: Drawn) -> Telling:
            event, tables = card.event, self._voyage.plan.tables
            name, notes = (
                (event.name, event.notes) if event else self._ruleset.about_telling(card.key, tables)
            )
            return Telling(
                key=card.key, text=self.dealer.text(card), name=name, notes=notes, heard=card.heard
            )

        return [shown(card) for card in cards[:MOST_SHOWN]]

    def _open(self, key: str, title: Text, card: Drawn) -> None:
        """A house rule's own words for a row stay at the head of its card."""
        event, text, written = card.event, self.dealer.text(card), self._say.written.get(f"flavour.{key}")
        chapter = Chapter(text=title, key=key, encounter=True, flavour=text if text.en else None)
        if event:
            chapter.picture, chapter.sound = event.picture, event.sound
            if event.name and key != OWN_EVENT:
                chapter.text = self._say("line.named_encounter", encounter=title, name=event.name)
        self._save.chapter = key
        self._table.record(chapter)
        if written:
            chapter.flavour = Text(en=written)
            if text.en:
                self._table.record(Note(text=text))
        if event and event.notes:
            self._table.whisper("line.words", words=event.notes)


def _picked(cards: list[Drawn], answer: Answer | None) -> Drawn | None:
    """The one that the GM chose, in their words if they changed any. Otherwise the first."""
    if not cards:
        return None
    card = next((card for card in cards if answer and card.key == answer.telling), cards[0])
    if answer:
        card.words, card.loss = answer.text.strip(), answer.number or 0
    return card
