"""Moves a voyage on: by an order that whoever clicked may give, or because a sheet or a record changed."""

from voidhelm_rules.engine.game import ABANDON
from voidhelm_rules.errors import Refusal

from ..protocol.inbound import (
    Act,
    AnswerPrompt,
    MoveClock,
    Request,
    SetPace,
    SettleTrouble,
    Sync,
    Undo,
    VoyageOrder,
)
from ..state.opening import CannotOpen
from ..state.transaction import WorldTransaction
from . import approval, clock, hand_edits, holding, reversal, sheetless_tracks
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
        logbook.journeys.call_off(refusal.summary.subject)
        return
    if isinstance(order, AnswerPrompt | SetPace):
        require_sheets(voyage, request)
    else:
        require_gm(sender)

    match order:
        case AnswerPrompt():
            turn = turn_of(voyage)
            if turn is None or turn.prompt is None or turn.prompt.number != order.prompt:
                raise Refusal("on_hold" if voyage.state.on_hold else "already_answered")
            require_owner(sender, turn.owners, "not_your_turn")
            with logbook.playing(voyage, request) as game:
                if voyage.state.unapproved:
                    approval.answer(voyage, game, order.answer.option)
                elif voyage.state.on_hold:
                    holding.answer(voyage, game, order.answer.option)
                else:
                    game.answer(order.answer, sender.name, sender.gm)
        case SetPace():
            require_owner(sender, commanders(voyage), "not_your_ship")
            turn = turn_of(voyage)
            may_answer = is_among(sender, turn.owners if turn else []) and not voyage.is_detained
            with logbook.playing(voyage, request) as game:
                game.set_pace(order.pace, sender.gm, may_answer)
        case Act(action="clear_modifiers"):
            with logbook.playing(voyage, request) as game:
                game.clear_modifiers()
        case Act(action=holding.ACTION):
            with logbook.playing(voyage, request):
                holding.begin(voyage)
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
            clock.answer_offer(voyage, world.chores, order)
    world.voyages.touch(voyage)


def follow_sheets(world: WorldTransaction, request: Request, order: Sync) -> None:
    """Take in any hand edit now, so that the windows and the waiting prompt do not go stale."""
    require_gm(request.sender)
    voyage = world.voyages[order.voyage]
    if voyage.save.ending:
        return
    require_sheets(voyage, request)
    hand_edits.follow_sheets(world.ledgers, voyage, request.sheets, game := world.voyages.game(voyage))
    if game.events:
        game.reconsider_edit()
        Logbook.of(world).enter(voyage, game)


def follow_record(world: WorldTransaction, ship_id: str) -> None:
    """The same for a ship with no actor, whose record has just been saved."""
    if voyage := world.voyages.under_way(ship_id):
        voyage.state.owners = world.ships[ship_id].owners
        game = world.voyages.game(voyage)
        game.follow_sheet(
            {str(track): level for track, level in sheetless_tracks.levels(world.ships, voyage).items()}
        )
        game.reconsider_edit()
        Logbook.of(world).enter(voyage, game)


def carry_on(world: WorldTransaction, voyage_id: str) -> None:
    """Do the next slice of a voyage that is too long to play, or to put in the journal, all at once."""
    voyage = world.voyages[voyage_id]
    if voyage.is_unfinished:
        world.voyages.touch(voyage)
    if voyage.is_paused:
        game = world.voyages.game(voyage)
        game.proceed()
        Logbook.of(world).enter(voyage, game)
