"""The one filter between a voyage and its players: their window, the chat, the journal and a shared log.

It drops what is marked secret, and the `Public` types drop every field that they do not list.
"""

from collections.abc import Iterable

from voidhelm_rules.events import Ended, Fact

from ..config.phrases import SAY
from ..protocol.record import ShownDate
from ..protocol.shown import (
    Card,
    Line,
    PublicFact,
    PublicLine,
    PublicPrompt,
    PublicTurn,
    PublicView,
    Turn,
    View,
)
from ..state.ship_records import page_id
from ..state.voyage import StoredVoyage
from . import dates
from .views import shown_journey, turn_of


def public_lines(lines: Iterable[Line]) -> list[PublicLine]:
    return [line for line in lines if not line.event.secret]


def public_view(view: View) -> PublicView:
    facts = [_public_fact(fact) for fact in view.facts]
    filtered = {
        "facts": facts,
        "dates": public_dates(view.dates),
        "turn": _public_turn(view.turn),
        "gm": None,
    }
    return PublicView(**vars(view) | filtered)


def public_dates(shown: Iterable[ShownDate]) -> list[ShownDate]:
    return [_public_date(date) for date in shown]


def _public_date(date: ShownDate) -> ShownDate:
    return ShownDate(label=date.label, time=None, lost=True) if date.lost else date


def _public_fact(fact: Fact) -> PublicFact:
    value = SAY("fact.unknown") if fact.secret else fact.value
    return PublicFact(label=fact.label, value=value, secret=fact.secret, alarming=fact.alarming)


def _public_turn(turn: Turn | None) -> PublicTurn | None:
    if turn is None:
        return None
    prompt = PublicPrompt.model_validate(turn.prompt) if turn.prompt and not turn.prompt.gm else None
    return PublicTurn(waiting=turn.waiting, prompt=prompt, owners=turn.owners)


def chat_card(voyage: StoredVoyage, number: int) -> Card:
    """Only the latest card shows whose turn it is, how far the ship has come, and its journey."""
    card = _card(voyage, number, voyage.lines_of(number))
    if number == voyage.state.card and (turn := _public_turn(turn_of(voyage))):
        card.turn, card.done, card.needed = turn, voyage.save.status.done, voyage.save.status.needed
    if number == voyage.state.card:
        card.journey = shown_journey(voyage)
        card.record = page_id(voyage.summary) if voyage.save.ending else ""
    return card


def journal_card(voyage: StoredVoyage, numbers: range) -> Card:
    """A stretch of the log, as one card."""
    return _card(voyage, 0, voyage.lines_among(numbers))


def _card(voyage: StoredVoyage, number: int, lines: list[Line]) -> Card:
    ruleset, ship = voyage.ruleset.key, voyage.plan.ship.name
    card = Card(voyage=voyage.id, number=number, ruleset=ruleset, ship=ship, lines=public_lines(lines))
    if any(line.number == 0 for line in lines):
        card.departed = dates.departed(voyage)
    has_ending = any(isinstance(line.event, Ended) and not line.struck for line in lines)
    if has_ending and (ended := dates.reached(voyage)):
        card.ended = _public_date(ended)
    return card
