"""Voyages that the GM sails in secret: who may hear of one, and how it begins and is revealed."""

from collections.abc import Iterable
from itertools import islice, takewhile

from voidhelm_rules.errors import Refusal

from ..protocol.inbound import FillForm, Request
from ..protocol.secrecy import SettleSecret
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from .escorts import has_moved_on, ships_in
from .journeys import Journeys
from .publishing import owe_whole_journal
from .rights import may_see_secrets, require_paired_gm


def keep_from_others(world: WorldTransaction, request: Request) -> None:
    """Raises `Refusal` for an order about a secret voyage or its ship, if the reply could reach a player.

    A player is refused as they would be if there were no secret.
    """
    if may_see_secrets(request):
        return
    order, is_gm = request.order, request.sender.gm
    if (voyage := getattr(order, "voyage", "")) and world.voyages.is_secret(voyage):
        raise Refusal("no_such_voyage")
    if isinstance(order, FillForm) and order.subject and world.ships[order.subject].secret:
        raise Refusal("pair_for_ship" if is_gm else "gms_ship")


def is_unseen(world: WorldTransaction) -> bool:
    """Whether all that a transaction has done is secret, so that players are not even told of a change."""
    changed, chart = world.voyages.changed.values(), world.chart
    is_noticed = chart.touched or chart.ship_vanished
    return bool(changed) and all(voyage.is_secret for voyage in changed) and not is_noticed


def begin(world: WorldTransaction, voyage: StoredVoyage) -> None:
    """Hide or show its ship and its escorts, by how they now sail."""
    _hide(world, ships_in(voyage), voyage.is_secret)


def _hide(world: WorldTransaction, ships: Iterable[str], secret: bool) -> None:
    for key in ships:
        if (ship := world.ships.find(key)) and ship.secret != secret:
            ship.secret = secret
            world.ships.put(ship)
            world.chart.ship_vanished |= secret and ship.position is not None
            world.chart.ship_moved()


def follow_clock(world: WorldTransaction, request: Request) -> None:
    require_paired_gm(request)
    for voyage in world.voyages.awaited():
        if request.now and (secrecy := voyage.state.secrecy) and secrecy.today != request.now.time:
            secrecy.today = request.now.time
            world.voyages.touch(voyage)
            world.chart.ship_moved()


def settle(world: WorldTransaction, request: Request, order: SettleSecret) -> None:
    require_paired_gm(request)
    voyage = world.voyages[order.voyage]
    if not (voyage.is_secret and voyage.save.ending and voyage.state.secrecy):
        raise Refusal("nothing_to_settle")
    world.voyages.touch(voyage)
    if not order.reveal:
        voyage.state.secrecy.kept = True
        return
    # The legs that led on to it are one story with it.
    earlier = islice(world.voyages.secret_voyages_to(voyage), 1, None)
    legs = [voyage, *takewhile(lambda leg: leg.state.outcome.next_voyage, earlier)][::-1]
    for leg in legs:
        assert leg.state.secrecy
        leg.state.secrecy.revealed = True
        leg.rows.put_secret(leg.key, False)
        owe_whole_journal(leg)
        world.voyages.touch(leg)
    voyage.stale_cards.add(voyage.state.card)
    last = world.voyages.last_of(voyage.setup.subject)
    if voyage in (last, world.voyages.sailed_before(last)):
        for leg in legs:
            Journeys.of(world).leave_trail(leg)
    if voyage is last:
        _hide(world, _company(world, legs), False)


def _company(world: WorldTransaction, legs: list[StoredVoyage]) -> list[str]:
    """The lead ship, the escorts that are with it and at rest, and those that these legs left behind."""
    lead, voyages = legs[0].setup.subject, world.voyages
    with_it = (ship.id for ship in world.ships.every() if ship.follows == lead)
    left = (
        escort.id
        for leg in legs
        for escort in leg.setup.escorts
        if not has_moved_on(world.ships[escort.id], voyages, leg)
    )
    return [lead, *(ship for ship in with_it if not voyages.under_way(ship)), *left]
