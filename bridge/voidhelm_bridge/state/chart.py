"""A world's star chart, held in memory between clicks, and every way in which it changes."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial

from voidhelm_rules.errors import Refusal
from voidhelm_rules.places import MOST_LANES, MOST_PLACES, Chart, Lane, Place
from voidhelm_rules.text import Text

from ..store.documents import Documents
from . import chart_rows
from .chart_history import Cover, Direction, Excerpt, History, Part, Step, reverted
from .chart_ids import with_ids_from
from .chart_rows import ChartHead, LaneRow, PlaceRow
from .chart_ships import ChartShips, Moves
from .deck_places import follow_chart
from .route_book import with_routes
from .services import Services
from .world import ChartedRoute
from .world_rules import WorldRules


class WorldChart:
    """`since` is the revision that this transaction found, once it has changed anything.

    `before` is then the chart that it found, if it has edited that, and `touched` the ids of the places and
    lanes that it has written or removed.
    """

    def __init__(
        self, services: Services, documents: Documents, rules: WorldRules, ships: ChartShips
    ) -> None:
        self._services = services
        self.documents = documents
        self.rules = rules
        self.ships = ships
        self.new_id = services.new_id
        self.history = History(documents)
        self.since: int | None = None
        self.before: Chart | None = None
        self.touched: set[str] = set()
        self.ship_vanished = False
        """Whether this transaction has taken a ship off the players' chart, to sail in secret."""

    @cached_property
    def head(self) -> ChartHead:
        return self.documents.get(ChartHead) or ChartHead()

    @property
    def current(self) -> Chart:
        """The same object until it is edited. A world with no chart has an empty one."""
        held, world = self._services.charts, self.documents.world
        if world not in held:
            held[world] = chart_rows.load(self.documents, self.head)
        return held[world]

    @property
    def exists(self) -> bool:
        """Whether it has any place. This does not load it."""
        return self.documents.has(PlaceRow)

    def place(self, key: str) -> Place | None:
        """This does not load the rest."""
        if held := self._services.charts.get(self.documents.world):
            return held.places.get(key)
        row = self.documents.get(PlaceRow, key)
        return row.place if row else None

    def lane(self, key: str) -> Lane | None:
        row = self.documents.get(LaneRow, key)
        return row.lane if row else None

    def change(
        self,
        put: Iterable[Place | Lane] = (),
        remove: Collection[str] = (),
        label: Text | None = None,
        cover: Cover | None = None,
        moves: Moves | None = None,
    ) -> None:
        """A place is removed with its lanes. With a `label`, the GM can undo the change. Raises `Refusal`."""
        new = _edited(self.current, put, remove)
        self._record(
            label, self._become(new if self.current.places else self._with_book(new), cover, moves or {})
        )

    def replace(self, chart: Chart, label: Text) -> None:
        """Swap the whole chart. A ship stays where it is if the new one has that place, by id or by name."""
        old = self.current
        new = self._with_book(with_ids_from(old, chart))
        tie = self.head.cover.scene
        if tie and old.places.keys().isdisjoint(new.places):
            tie = tie.around(new.places.values())
        cover = Cover(name=new.name, scene=tie if new.places else None)
        self._record(label, self._become(new, cover, self.ships.stranded_by(new.places)))

    def reveal(self, keys: Iterable[str]) -> None:
        """Places and lanes, by id. If none of them is hidden, the chart is not loaded."""
        parts = (self.place(key) or self.lane(key) for key in keys)
        if found := [part.model_copy(update={"hidden": False}) for part in parts if part and part.hidden]:
            self.change(found)

    def reverse(self, direction: Direction) -> None:
        """Undo the GM's last edit, or redo the last that was undone. Raises `Refusal`."""
        step, now = self.history.next(direction), self.current
        before, after = step.before, step.after
        new = _edited(
            now,
            (
                *reverted(before.places, after.places, now.places),
                *reverted(before.lanes, after.lanes, now.lanes),
            ),
            (after.places.keys() - before.places.keys()) | (after.lanes.keys() - before.lanes.keys()),
        )
        reversal = self._become(
            new,
            before.cover if before.cover != after.cover else None,
            {ship: before.ships[ship] for ship in self.ships.unmoved_since(after.ships)},
        )
        self.history.mark_reversed(direction, reversal)

    def ship_moved(self) -> None:
        """Have every chart window told. Call it after storing a ship's `position`, `sailed` or `ahead`."""
        if self.since is None and self.exists:
            self._revise()

    def follow_rules(self) -> None:
        """Call it when the world's ruleset or rulings may have changed, and with them its lanes' looks."""
        if self.exists:
            self._hold(replace(self.current, ruleset=self.rules.ruleset_key()))
            self.touched.update(self.current.lanes)
            self._revise()

    def _revise(self) -> None:
        """Store the head, under a new revision if this transaction has not yet made one."""
        if self.since is None:
            self.since = self.head.revision
            self.head.revision += 1
        self.documents.put(self.head)

    def _with_book(self, chart: Chart) -> Chart:
        """The route book itself stays, for a world that goes back to having no chart."""
        routes = self.documents.every(ChartedRoute).values()
        return (
            with_routes(chart, routes, self.rules.in_force(), self.new_id)
            if routes and chart.places
            else chart
        )

    def _record(self, label: Text | None, step: Step) -> None:
        if label and step.before != step.after:
            self.history.record(label, step)

    def _become(self, new: Chart, cover: Cover | None, moves: Moves) -> Step:
        old, cover = self.current, cover or self.head.cover
        new = replace(new, ruleset=self.rules.ruleset_key(), name=cover.name)
        if len(new.places) > MOST_PLACES or len(new.lanes) > MOST_LANES:
            raise Refusal("chart_full", places=f"{MOST_PLACES:,}", lanes=f"{MOST_LANES:,}")
        before, after = _not_in(old, new, self.head.cover), _not_in(new, old, cover)
        self.ships.require_clear_of(
            {key: old.places[key] for key in before.places.keys() - after.places.keys()}, moves
        )
        is_edited = before != after
        before.ships = self.ships.move(moves)
        after.ships = {ship: moves[ship] for ship in before.ships}
        step = Step(before=before, after=after)
        if not is_edited:
            # Graphs and searches are kept for as long as the chart is the same object.
            if after.ships:
                self.ship_moved()
            return step

        self._hold(new)
        chart_rows.write(self.documents, step)
        follow_chart(self.documents, old, new)
        self.before = self.before or old
        self.touched.update(before.places, before.lanes, after.places, after.lanes)
        self.head.cover = cover
        self._revise()
        return step

    def _hold(self, chart: Chart) -> None:
        # Only a write is forgotten on a rollback, so that a refused click does not cost a large chart's load.
        held, world = self._services.charts, self.documents.world
        self._services.store.on_rollback(partial(held.pop, world, None))
        held[world], self.head.ruleset = chart, chart.ruleset
        places, named = chart.places.values(), self.rules.in_force().lanes.region_name
        known = {place.region for place in places if not place.hidden}
        self.head.regions = {
            region: region in known
            for region in sorted({place.region for place in places})
            if named(region) != Text(en=region)
        }


def _edited(chart: Chart, put: Iterable[Place | Lane], remove: Collection[str]) -> Chart:
    places, lanes = dict(chart.places), dict(chart.lanes)
    for key in remove:
        places.pop(key, None)
        lanes.pop(key, None)
    for part in put:
        if isinstance(part, Place):
            places[part.id] = part
        else:
            lanes[part.id] = part
    return replace(chart, places=places, lanes=chart_rows.joined(lanes, places))


def _not_in(chart: Chart, other: Chart, cover: Cover) -> Excerpt:
    """What `other` lacks of this chart, or has otherwise."""
    places, lanes = _differing(chart.places, other.places), _differing(chart.lanes, other.lanes)
    return Excerpt(cover=cover, places=places, lanes=lanes)


def _differing(parts: Mapping[str, Part], others: Mapping[str, Part]) -> dict[str, Part]:
    # Nearly all are the very same objects, which is far quicker to see than that they are equal.
    return {
        key: part for key, part in parts.items() if (other := others.get(key)) is not part and other != part
    }
