"""The chart as the GM and the players are shown it: whole, or only what a transaction has changed."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import Any
from weakref import WeakKeyDictionary

from voidhelm_rules.lane_rules import Look
from voidhelm_rules.places import Chart, Place

from ..charts.starters import starters
from ..protocol.chart import (
    ChartShip,
    LaneLook,
    PublicChart,
    PublicLane,
    PublicPlace,
    ShownChart,
    ShownLane,
    ShownPlace,
)
from ..protocol.inbound import Request
from ..protocol.outbound import ChartUpdate
from ..state.transaction import WorldTransaction
from .rights import may_see_secrets
from .secrecy import is_unseen
from .secret_views import as_of_today

MOST_DIFFERENCES = 2000
"""Past this many, the whole chart is sent."""

_LOOKS: WeakKeyDictionary[Chart, dict[str, Look]] = WeakKeyDictionary()
"""By lane. Working them out is most of the cost of showing a large chart, and every browser asks."""


def chart_for(world: WorldTransaction, request: Request) -> ShownChart | PublicChart:
    views = ChartViews(world)
    return views.shown() if may_see_secrets(request) else views.public()


def chart_update(world: WorldTransaction) -> ChartUpdate:
    """What this transaction has done to the chart and its ships."""
    chart = world.chart
    views = ChartViews(world, chart.since if len(chart.touched) <= MOST_DIFFERENCES else None)
    return ChartUpdate(private=views.shown(), public=None if is_unseen(world) else views.public())


def is_known(chart: Chart, key: str) -> bool:
    """Whether players may hear of this place or lane."""
    if lane := chart.lanes.get(key):
        return not (lane.hidden or chart.places[lane.start].hidden or chart.places[lane.end].hidden)
    return key in chart.places and not chart.places[key].hidden


class ChartViews:
    """With `since`, they hold only what differs from that revision."""

    def __init__(self, world: WorldTransaction, since: int | None = None) -> None:
        self._world, self._since = world, since
        self._rules = world.rules.in_force()
        chart, ships = world.chart, world.chart.ships
        placed = list(ships)
        self._secret = {ship.id: ship.follows or ship.id for ship, _ in placed if ship.secret}
        """The lead ship of each one that is secret."""
        recorded = (
            ChartShip(
                id=ship.id,
                name=ships.name_of(ship),
                position=position,
                voyage=ships.voyage_of(ship),
                sailed=ship.sailed,
                ahead=ship.ahead,
            )
            for ship, position in placed
        )
        self._ships = [
            as_of_today(world.voyages, ship, self._secret[ship.id]) if ship.id in self._secret else ship
            for ship in recorded
        ]
        self._now = now = chart.current if since is None or chart.touched else self._around_the_ships()
        self._before = chart.before or now
        self._keys = [*now.places, *now.lanes] if since is None else self._changed()
        if since is not None and chart.before:
            stale = set(self._keys)
            _LOOKS[now] = {
                key: look for key, look in _LOOKS.pop(chart.before, {}).items() if key not in stale
            }

    def _around_the_ships(self) -> Chart:
        """All of the chart that it takes to show where they are, so that a click need not load the rest."""
        keys = {
            key
            for ship in self._ships
            for key in chain((ship.position.place, ship.position.towards), ship.ahead, *ship.sailed)
        }
        return Chart("", places={key: place for key in keys if (place := self._world.chart.place(key))})

    def _changed(self) -> list[str]:
        """A lane is seen and drawn by its ends as well, so it goes along when one is hidden or renamed."""
        now, before, touched = self._now.places, self._before.places, self._world.chart.touched
        ends = {
            key
            for key in touched
            if key in now and key in before and _traits(now[key]) != _traits(before[key])
        }
        lanes = self._now.lanes.values() if ends else ()
        return sorted(touched | {lane.id for lane in lanes if lane.start in ends or lane.end in ends})

    def shown(self) -> ShownChart:
        now, (undo, redo) = self._now, self._world.chart.history.labels()
        tie = self._world.chart.head.cover.scene
        looks, lanes = self._lanes(self._keys)
        return ShownChart(
            **self._common(with_hidden=True),
            removed=[key for key in self._keys if key not in now.places and key not in now.lanes],
            places=[ShownPlace.model_validate(now.places[key]) for key in self._keys if key in now.places],
            lanes=list(map(ShownLane.model_validate, lanes)),
            looks=looks,
            ships=list(_among(self._ships, now.places)),
            secret=list(self._secret),
            undo=undo,
            redo=redo,
            starters=starters(self._rules.ruleset.key),
            scene=tie.scene if tie else "",
        )

    def public(self) -> PublicChart:
        now = self._now
        places = {key: place for key, place in now.places.items() if not place.hidden}
        known = dict.fromkeys(key for key in self._keys if is_known(now, key))
        changed = () if self._since is None else self._keys
        looks, lanes = self._lanes(known)
        return PublicChart(
            **self._common(with_hidden=False),
            removed=[key for key in changed if key not in known and is_known(self._before, key)],
            places=[PublicPlace.model_validate(places[key]) for key in known if key in places],
            lanes=list(map(PublicLane.model_validate, lanes)),
            looks=looks,
            ships=list(_among([ship for ship in self._ships if ship.id not in self._secret], places)),
        )

    def _common(self, with_hidden: bool) -> dict[str, Any]:
        head = self._world.chart.head
        tie, regions = head.cover.scene, [key for key, known in head.regions.items() if known or with_hidden]
        return {
            "regions": {region: self._rules.lanes.region_name(region) for region in regions},
            "background": tie.picture if tie and tie.picture.src else None,
            "revision": head.revision,
            "since": self._since,
            "name": head.cover.name,
            "ruleset": self._rules.ruleset.key,
        }

    def _lanes(self, keys: Iterable[str]) -> tuple[list[LaneLook], list[dict[str, Any]]]:
        """The looks of the lanes among these, and each lane's fields with the number of its look."""
        places, drawn = self._now.places, _LOOKS.setdefault(self._now, {})
        looks: dict[Look, int] = {}
        lanes = []
        for lane in filter(None, map(self._now.lanes.get, keys)):
            if lane.id not in drawn:
                drawn[lane.id] = self._rules.lanes.look(lane.route, places[lane.start], places[lane.end])
            lanes.append(vars(lane) | {"look": looks.setdefault(drawn[lane.id], len(looks))})
        return [LaneLook(**look._asdict()) for look in looks], lanes


def _traits(place: Place) -> tuple[bool, str, str]:
    """All of a place that bears on its lanes."""
    return place.hidden, place.region, place.name


def _among(ships: list[ChartShip], places: dict[str, Place]) -> Iterator[ChartShip]:
    """The ships as someone sees them who knows only these places. One at any other is not on their chart."""
    for ship in ships:
        if ship.position.place in places and (ship.position.towards or ship.position.place) in places:
            sailed = [(start, end) for start, end in ship.sailed if start in places and end in places]
            ahead = list(takewhile(places.__contains__, ship.ahead))
            yield ship.model_copy(update={"sailed": sailed, "ahead": ahead})
