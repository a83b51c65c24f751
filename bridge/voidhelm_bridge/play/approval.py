"""Holds a player's departure, before any die is thrown, until the GM lets the ship go."""

from voidhelm_rules.engine.game import ABANDON, Game
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Note
from voidhelm_rules.prompts import Option, Prompt

from ..config.phrases import SAY
from ..state.voyage import StoredVoyage

APPROVE, REFUSE = "approve", "refuse"


def _topic(voyage: StoredVoyage) -> str:
    return "port" if voyage.setup.port_call else "approval"


def question(voyage: StoredVoyage) -> Prompt:
    """Its number is 0, which the engine never gives to a question of its own."""
    journey = voyage.setup.journey
    way = " → ".join(place.name for place in journey.places) if journey else ""
    detail = SAY("approval.way", way=way) if way else voyage.plan.heading(voyage.builder.say)
    for booking in voyage.state.double_booked:
        detail = SAY("approval.and", first=booking, rest=detail)
    return Prompt(
        key="departure",
        text=SAY(f"{_topic(voyage)}.question", ship=voyage.plan.ship.name),
        detail=detail,
        options=[Option(key=key, label=SAY(f"{_topic(voyage)}.{key}")) for key in (APPROVE, REFUSE)],
        standing=APPROVE,
        gm=True,
    )


def answer(voyage: StoredVoyage, game: Game, option: str) -> None:
    if option not in (APPROVE, REFUSE):
        raise Refusal("no_such_option")
    voyage.state.unapproved = False
    game.events.append(Note(text=SAY(f"{_topic(voyage)}.told_{option}"), tone="gm"))
    if option == APPROVE:
        game.proceed()
    else:
        game.act(ABANDON)
