"""Keeps each escort's record with the voyage that it sails in."""

from collections.abc import Iterator

from voidhelm_rules.errors import Refusal
from voidhelm_rules.escorts import FORMATION, escort_names, fates, in_company
from voidhelm_rules.events import Fact
from voidhelm_rules.places import Position

from ..config.phrases import SAY
from ..state.ships import Ship, Ships
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages


def ships_in(voyage: StoredVoyage) -> list[str]:
    """The ids of its lead ship, and then of its escorts."""
    return [voyage.setup.subject, *(escort.id for escort in voyage.setup.escorts)]


def following(ships: Ships, voyage: StoredVoyage) -> Iterator[Ship]:
    """The voyage's escorts that are still in the lead ship's company."""
    found = filter(None, (ships.find(escort.id) for escort in voyage.setup.escorts))
    return (ship for ship in found if ship.follows == voyage.setup.subject)


def brought_in(voyages: WorldVoyages, ship: Ship) -> StoredVoyage | None:
    """The voyage that the ship last escorted, if it is in that company still."""
    voyage = voyages.sailed_before(voyages.last_of(ship.follows)) if ship.follows else None
    return voyage if voyage and ship.id in ships_in(voyage) else None


def gather(ships: Ships, voyage: StoredVoyage) -> None:
    """Make the lead ship's company what it was at this voyage's departure."""
    lead, escorts = voyage.setup.subject, {escort.id for escort in voyage.setup.escorts}
    for each in ships.every():
        follows = lead if each.id in escorts else "" if lead in (each.id, each.follows) else each.follows
        if follows != each.follows:
            ships.put(ships[each.id].model_copy(update={"follows": follows}))


def leave_behind(ships: Ships, voyage: StoredVoyage) -> None:
    """At an ending. One that fell out is left halfway along the lane, until the GM says otherwise."""
    journey = voyage.setup.journey
    for escort, stayed in zip(voyage.setup.escorts, in_company(voyage.plan, voyage.save.tracks), strict=True):
        if stayed or not (ship := ships.find(escort.id)):
            continue
        ship.follows = ""
        if journey:
            start, end = journey.here.start, journey.here.end
            halfway = Position(place=start, towards=end, share=0.5)
            ship.position = Position(place=end, adrift=True) if start == end else halfway
        ships.put(ship)


def fetch_back(ships: Ships, voyages: WorldVoyages, voyage: StoredVoyage) -> bool:
    """After an ending, bring in any escort whose mishap the GM has undone. Returns whether there was one."""
    lead, fetched = ships[voyage.setup.subject], False
    if voyages.sailed_before(voyages.last_of(lead.id)) is not voyage:
        return False
    for escort, stayed in zip(voyage.setup.escorts, in_company(voyage.plan, voyage.save.tracks), strict=True):
        ship = ships.find(escort.id)
        if stayed and ship and not (ship.follows or has_moved_on(ship, voyages, voyage)):
            ship.follows, fetched = lead.id, True
            ship.position = lead.position if voyage.setup.journey else ship.position
            ships.put(ship)
    return fetched


def has_moved_on(escort: Ship, voyages: WorldVoyages, voyage: StoredVoyage) -> bool:
    latest = voyages.latest_of(escort.id)
    return bool(latest and latest.key > voyage.key) or escort.follows not in ("", voyage.setup.subject)


def require_unsailed(ships: Ships, voyages: WorldVoyages, voyage: StoredVoyage) -> None:
    """A rewind would put each escort back at sea, so none may have gone anywhere else since."""
    for escort, name in zip(voyage.setup.escorts, escort_names(voyage.plan), strict=True):
        if has_moved_on(ships[escort.id], voyages, voyage):
            raise Refusal("escort_sailed_since", ship=name)


def facts(voyage: StoredVoyage) -> Iterator[Fact]:
    """A line of the voyage's window for each escort."""
    plan, tracks, builder = voyage.plan, voyage.save.tracks, voyage.builder
    for place, (name, fate) in enumerate(zip(escort_names(plan), fates(plan, tracks), strict=True)):
        value = SAY(f"escort.fate.{fate}")
        for key, level in tracks.items():
            if key.escort == place and not key.is_maximum and key.name != FORMATION:
                states, track = builder.levels(key), builder.say.name("track", key.name)
                shown = states[level] if states else SAY("escort.level", track=track, level=level)
                value = SAY("escort.and", first=value, rest=shown)
        yield Fact(label=SAY("escort.named", name=name), value=value, alarming=fate != "in_formation")
