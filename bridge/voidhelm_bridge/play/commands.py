"""Carries out an order about a voyage, if whoever clicked may give it."""

from collections.abc import Iterator
from contextlib import contextmanager

from voidhelm_rules.engine.game import Game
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
from ..protocol.outbound import AdvanceClock
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from . import logbook, reversal, sheetless_tracks, writes
from .attachments import require_sheets
from .rights import is_among, require_gm, require_owner
from .views import commanders, document_id, turn_of


@contextmanager
def playing(sitting: WorldTransaction, passage: StoredVoyage, request: Request) -> Iterator[Game]:
    """The voyage's game, caught up with the sheets. Whatever is done with it goes into the log."""
    require_sheets(passage, request)
    game = passage.game()
    game.follow_sheet(
        writes.levels_on_sheets(sitting, passage, request.sheets) | sheetless_tracks.levels(sitting, passage)
    )
    if game.events:
        logbook.enter(sitting, passage, game)
    yield game
    logbook.enter(sitting, passage, game)


def carry_out(sitting: WorldTransaction, request: Request, order: VoyageOrder) -> None:
    passage, sender = sitting.passage(order.voyage), request.sender
    if isinstance(order, AnswerPrompt | SetPace):
        require_sheets(passage, request)
    else:
        require_gm(sender)

    match order:
        case AnswerPrompt():
            turn = turn_of(passage)
            if turn is None or turn.prompt is None or turn.prompt.number != order.prompt:
                raise Refusal("already_answered")
            require_owner(sender, turn.owners, "not_your_turn")
            with playing(sitting, passage, request) as game:
                game.answer(order.answer, sender.name, sender.gm)
        case SetPace():
            require_owner(sender, commanders(passage), "not_your_ship")
            turn = turn_of(passage)
            with playing(sitting, passage, request) as game:
                game.set_pace(order.pace, sender.gm, is_among(sender, turn.owners if turn else []))
        case Act(action="clear_modifiers"):
            with playing(sitting, passage, request) as game:
                game.clear_modifiers()
        case Act():
            with playing(sitting, passage, request) as game:
                game.act(order.action)
        case Undo():
            with playing(sitting, passage, request) as game:
                reversal.undo(sitting, passage, game, order.line)
        case SettleTrouble():
            require_sheets(passage, request)
            writes.settle_trouble(sitting, passage, order.actor, order.retry, request.sheets.get(order.actor))
        case MoveClock():
            _move_clock(sitting, passage, order.now)
    sitting.touch(passage)


def _move_clock(sitting: WorldTransaction, passage: StoredVoyage, now: float | None) -> None:
    state = passage.state
    if state.clock != "offered":
        raise Refusal("nothing_to_settle")
    state.clock = "declined" if now is None else "moved"
    if now is not None:
        task = AdvanceClock(start=now, seconds=state.seconds)
        sitting.post(document_id(passage.id, "clock"), state.revision, passage.id, task)
