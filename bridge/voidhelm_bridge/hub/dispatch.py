"""Answers one request or acknowledgement, inside a sitting's transaction."""

from voidhelm_rules.errors import Refusal

from ..forms import FORMS
from ..play import commands, writes
from ..play.fleet import fleet
from ..protocol.inbound import Ack, FillForm, Look, Request
from ..protocol.outbound import Reply
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction


def answer(sitting: WorldTransaction, request: Request) -> tuple[Reply, str]:
    """The reply, and the voyage that it is about, if any. Raises `Refusal` or `Lacking`."""
    order, voyages = request.order, sitting.store.voyages
    reply = Reply(id=request.id)
    if isinstance(order, Look):
        reply.fleet = None if order.voyage else fleet(sitting, request)
        return reply, order.voyage

    # The sender is part of the key, so that nobody can use up another's id.
    key = f"{request.sender.id} {request.id}"
    if (earlier := voyages.recall_request(sitting.world, key)) is not None:
        return reply, earlier if isinstance(order, FillForm) else ""
    if not isinstance(order, FillForm):
        commands.carry_out(sitting, request, order)
        voyages.remember_request(sitting.world, key, order.voyage)
        return reply, ""

    if order.form not in FORMS:
        raise Refusal("bad_request")
    outcome = FORMS[order.form](sitting, request, order)
    if isinstance(outcome, FormView):
        reply.form = outcome
        return reply, ""
    if order.submit:
        voyages.remember_request(sitting.world, key, outcome)
    return reply, outcome


def acknowledge(sitting: WorldTransaction, ack: Ack) -> None:
    owed = sitting.store.outbox.find(sitting.world, ack.id)
    if owed is None:
        return
    revision, about = owed
    task, _, subject = about.partition(" ")
    if task == "write":
        writes.acknowledge(sitting, subject, ack)
    elif ack.revision == revision and task != "clock":
        sitting.store.outbox.tick_off(sitting.world, ack.id, revision)
    elif ack.revision == revision:
        sitting.store.outbox.remove(sitting.world, ack.id)
        if ack.outcome != "done":
            passage = sitting.passage(subject)
            passage.state.clock = "offered" if passage.save.ending else "waiting"
            sitting.touch(passage)
