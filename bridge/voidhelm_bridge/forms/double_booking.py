"""Finds the people whom a departure would put aboard two ships at once, so that the GM can be asked."""

from collections import defaultdict
from collections.abc import Iterator

from voidhelm_rules.escorts import escort_names
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from .ships.officers import EMBEDDED_PILOT


def _aboard(voyage: StoredVoyage) -> Iterator[tuple[str, str, str]]:
    """Each person's id and name, and their ship's name."""
    plan, setup = voyage.plan, voyage.setup
    for seat, officer in setup.officers.items():
        if officer != EMBEDDED_PILOT:
            yield officer, plan.officers[seat].name, plan.ship.name
    for escort, ship in zip(setup.escorts, escort_names(plan), strict=True):
        yield from ((officer, name, ship) for officer, name in escort.crew.items())


def double_bookings(voyages: WorldVoyages, voyage: StoredVoyage) -> list[Text]:
    """A sentence for each pair of ships. Ships in port are near enough to share their people."""
    if voyage.setup.port_call:
        return []
    sailing = (
        each.id for each in voyages.listed(0, with_secret=True) if not each.ending and each.id != voyage.id
    )
    others = (each for each in voyages.readable(sailing) if not each.setup.port_call)
    ships = {officer: ship for other in others for officer, _, ship in _aboard(other)}
    names = defaultdict[tuple[str, str], list[str]](list)
    for officer, name, ship in _aboard(voyage):
        if officer in ships:
            names[ships[officer], ship].append(name)
        ships.setdefault(officer, ship)
    return [
        SAY("approval.aboard_both", names=", ".join(people), one=one, other=other)
        for (one, other), people in names.items()
    ]
