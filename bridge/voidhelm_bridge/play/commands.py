"""Carries out an order about a voyage, if whoever clicked may give it."""

from voidhelm_rules.engine.game import ABANDON
from voidhelm_rules.errors import Refusal

from ..protocol.inbound import (
    Act,
    AnswerPrompt,
    MoveClock,
    Request,
    SetPace,
    SettleTrouble,
    Undo,
    VoyageOrder,
)
from ..state.transaction import WorldTransaction
from ..state.voyage import CannotOpen
from . import clock, reversal
from .attachments import require_sheets
from .logbook import Logbook
from .rights import is_among, require_gm, require_owner
from .views import commanders, turn_of


def carry_out(world: WorldTransaction, request: Request, order: VoyageOrder) -> None:
    sender, logbook = request.sender, Logbook.of(world)
    try:
        voyage = world.voyages[order.voyage]
    except CannotOpen as refusal:
        if not (sender.gm and isinstance(order, Act) and order.action == ABANDON):
            raise
        world.voyages.give_up(refusal.summary)
        return
    if isinstance(order, AnswerPrompt | SetPace):
        require_sheets(voyage, request)
    else:
        require_gm(sender)

    match order:
        case AnswerPrompt():
            turn = turn_of(voyage)
            if turn is None or turn.prompt is None or turn.prompt.number != order.prompt:
                raise Refusal("already_answered")
            require_owner(sender, turn.owners, "not_your_turn")
            with logbook.playing(voyage, request) as game:
                game.answer(order.answer, sender.name, sender.gm)
        case SetPace():
            require_owner(sender, commanders(voyage), "not_your_ship")
            turn = turn_of(voyage)
            with logbook.playing(voyage, request) as game:
                game.set_pace(order.pace, sender.gm, is_among(sender, turn.owners if turn else []))
        case Act(action="clear_modifiers"):
            with logbook.playing(voyage, request) as game:
                game.clear_modifiers()
        case Act():
            with logbook.playing(voyage, request) as game:
                game.act(order.action)
        case Undo():
            with logbook.playing(voyage, request) as game:
                reversal.undo(logbook, voyage, game, order.line)
        case SettleTrouble():
            require_sheets(voyage, request)
            logbook.writes.settle_trouble(voyage, order.actor, order.retry, request.sheets.get(order.actor))
        case MoveClock():
            clock.answer_offer(voyage, world.chores, order.now)
    world.voyages.touch(voyage)
