"""Hands one request or acknowledgement to whatever deals with it, inside a transaction."""

from typing import NamedTuple

from voidhelm_rules.errors import Refusal

from ..forms import FORMS
from ..forms.outcome import OddsWanted, Show
from ..forms.sailing_on import steer
from ..play import clock, commands, deck_edits, fleet, secrecy
from ..play.chart_edits import edit_chart
from ..play.chart_views import chart_for
from ..play.deck_views import shown_decks
from ..play.log_pages import log_page
from ..play.rights import require_paired_gm
from ..play.writes import SheetWrites
from ..protocol.chart_files import ExportChart, ImportChart
from ..protocol.chart_orders import EditChart, LookAtChart
from ..protocol.decks import DeckOrder, DeckOutcome
from ..protocol.inbound import Ack, FillForm, Look, Request, SteerJourney, Sync
from ..protocol.outbound import Reply
from ..protocol.secrecy import SettleSecret, TellTime
from ..state.transaction import WorldTransaction


class Answered(NamedTuple):
    """With a `voyage`, the sender is shown that voyage as well."""

    reply: Reply
    voyage: str = ""
    odds: OddsWanted | None = None


def answer(world: WorldTransaction, request: Request) -> Answered:
    """Raises `Refusal` or `Lacking`."""
    order, reply = request.order, Reply(id=request.id)
    world.voyages.now = request.now
    secrecy.keep_from_others(world, request)
    if isinstance(order, Look):
        if not order.voyage:
            reply.fleet = fleet.ship_rows(world.rules, world.ships, request) + fleet.voyage_rows(
                world.voyages, world.documents, request
            )
        elif order.log_page is not None:
            reply.log = log_page(world.voyages[order.voyage], request, order.log_page)
        return Answered(reply, order.voyage)
    if isinstance(order, LookAtChart):
        reply.chart = chart_for(world, request)
        return Answered(reply)
    if isinstance(order, TellTime):
        secrecy.follow_clock(world, request)
        return Answered(reply)
    if isinstance(order, Sync):
        commands.follow_sheets(world, request, order)
        return Answered(reply)

    # The sender is part of the key, so that nobody can use up another's id.
    key = f"{request.sender.id} {request.id}"
    if isinstance(order, DeckOrder):
        require_paired_gm(request)
        done = DeckOutcome()
        if order.action and world.requests.recall(key) is None:
            done = deck_edits.carry_out(world, order.action)
            world.requests.remember(key, "")
        reply.decks = shown_decks(world, request, done)
        return Answered(reply)
    if (earlier := world.requests.recall(key)) is not None:
        return Answered(reply, earlier if isinstance(order, FillForm | SteerJourney) else "")
    if isinstance(order, ImportChart | ExportChart):
        # The importers are slow to load, and few tables use them.
        from ..play import chart_files

        if isinstance(order, ExportChart):
            reply.chart_file = chart_files.export_file(world, request)
        else:
            reply.report = chart_files.import_files(world, request, order)
            if order.confirm and not reply.report.problem:
                world.requests.remember(key, "")
        return Answered(reply)
    if isinstance(order, EditChart):
        edit_chart(world, request, order.change)
        world.requests.remember(key, "")
        return Answered(reply)
    if isinstance(order, SettleSecret):
        secrecy.settle(world, request, order)
        world.requests.remember(key, "")
        return Answered(reply)
    if isinstance(order, SteerJourney):
        world.requests.remember(key, voyage := steer(world, request, order))
        return Answered(reply, voyage)
    if not isinstance(order, FillForm):
        commands.carry_out(world, request, order)
        world.requests.remember(key, order.voyage)
        return Answered(reply)

    if order.form not in FORMS:
        raise Refusal("bad_request")
    outcome = FORMS[order.form](world, request, order)
    if isinstance(outcome, Show):
        reply.form = outcome.view
        return Answered(reply, odds=outcome.odds)
    if order.submit:
        world.requests.remember(key, outcome.voyage)
    return Answered(reply, outcome.voyage)


def acts(request: Request) -> bool:
    """Whether someone is doing something, and not only looking."""
    order = request.order
    if isinstance(order, DeckOrder):
        return order.action is not None
    return (
        order.submit
        if isinstance(order, FillForm)
        else not isinstance(order, Look | LookAtChart | Sync | TellTime)
    )


def acknowledge(world: WorldTransaction, ack: Ack) -> bool:
    """Returns whether the chore was still owed."""
    if not (owed := world.chores.find(ack.id)):
        return False
    revision, task, about = owed
    if task == "write":
        SheetWrites(world.ledgers, world.chores, world.voyages).acknowledge(about, ack)
    elif ack.revision == revision and task != "clock":
        world.chores.tick_off(ack.id, revision)
    elif ack.revision == revision:
        world.chores.remove(ack.id)
        if ack.outcome != "done":
            clock.offer_again(voyage := world.voyages[about], ack)
            world.voyages.touch(voyage)
    return True
