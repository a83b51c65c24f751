"""Where a world's ships are on its chart, as far as the chart's edits need to know."""

from collections.abc import Iterator, Mapping

from voidhelm_rules.errors import Refusal
from voidhelm_rules.places import Place, Position

from .ships import Ship, Ships
from .voyages import WorldVoyages

Moves = Mapping[str, Position | None]
"""Where to put ships, by id. `None` is off the chart."""


class ChartShips:
    def __init__(self, ships: Ships, voyages: WorldVoyages) -> None:
        self._ships = ships
        self._voyages = voyages

    def __iter__(self) -> Iterator[tuple[Ship, Position]]:
        return ((ship, ship.position) for ship in self._ships.every() if ship.position)

    def name_of(self, ship: Ship) -> str:
        """The latest that the server has seen. A record from 0.1.0 may have none."""
        last = None if ship.name else self._voyages.latest_of(ship.id)
        return last.ship if last else ship.name

    def voyage_of(self, ship: Ship) -> str:
        """The id of the voyage that is taking it along a lane, if one is."""
        if (escorted := self._voyages.escorted_by(ship)) and escorted.setup.journey:
            return escorted.id
        last = self._voyages.latest_of(ship.id) if ship.position and ship.position.towards else None
        if not last or last.ending or self._voyages.is_damaged(last.id):
            return ""
        makes_repairs = any(each.setup.port_call for each in self._voyages.readable([last.id]))
        return "" if makes_repairs else last.id

    def require_clear_of(self, gone: Mapping[str, Place], moves: Moves) -> None:
        """Refuse to lose a place that a ship is at or bound for, unless that ship is being moved."""
        for ship, position in self if gone else ():
            if ship.id in moves:
                continue
            for key in filter(gone.__contains__, (position.place, position.towards, *ship.ahead)):
                why = "ship_is_bound" if key in ship.ahead or self.voyage_of(ship) else "ship_is_there"
                raise Refusal(why, ship=self.name_of(ship), place=gone[key].name)

    def stranded_by(self, places: Mapping[str, Place]) -> Moves:
        """The ships at rest that a chart of only these places has no room for."""
        return {
            ship.id: None
            for ship, position in self
            if not {position.place, position.towards or position.place} <= places.keys()
            and not (ship.ahead or self.voyage_of(ship))
        }

    def unmoved_since(self, moves: Moves) -> list[str]:
        """Those of these ships that still lie where they were put."""
        ships = filter(None, map(self._ships.find, moves))
        return [ship.id for ship in ships if ship.position == moves[ship.id] and not self.voyage_of(ship)]

    def move(self, moves: Moves) -> dict[str, Position | None]:
        """Returns where those that moved had been. A ship that is moved gives up the rest of its journey."""
        former = {}
        for key, position in moves.items():
            ship = self._ships[key]
            if self.voyage_of(ship):
                raise Refusal("ship_is_sailing", ship=self.name_of(ship))
            if ship.position != position:
                former[key], ship.position, ship.ahead = ship.position, position, []
                self._ships.put(ship)
        return former
