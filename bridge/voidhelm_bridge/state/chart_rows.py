"""A chart in the database: a row for each place and lane, so that an edit writes little."""

from voidhelm_rules.places import Chart, Lane, Place

from ..store import Store
from ..store.documents import Document, Documents
from .chart_history import Cover, Step


class ChartHead(Document):
    """`revision` rises with each transaction that changes the chart or moves a ship on it.

    `regions` are those that the rules have a name for, each with whether the crew knows a place in it.
    """

    kind = "chart"

    ruleset: str = ""
    cover: Cover = Cover()
    revision: int = 0
    regions: dict[str, bool] = {}


class PlaceRow(Document):
    kind = "place"

    place: Place


class LaneRow(Document):
    kind = "lane"

    lane: Lane


def joined(lanes: dict[str, Lane], places: dict[str, Place]) -> dict[str, Lane]:
    """The lanes that have a place at both ends."""
    return {key: lane for key, lane in lanes.items() if lane.start in places and lane.end in places}


def load(documents: Documents, head: ChartHead) -> Chart:
    """The lanes of a damaged place are left out along with it."""
    places = {key: row.place for key, row in documents.every(PlaceRow).items()}
    lanes = {key: row.lane for key, row in documents.every(LaneRow).items()}
    return Chart(head.ruleset, head.cover.name, places, joined(lanes, places))


def charted_worlds(store: Store) -> dict[str, Documents]:
    """The documents of each world that has a chart."""
    return {world: store.documents(world) for world in store.worlds_with(PlaceRow)}


def write(documents: Documents, step: Step) -> None:
    before, after = step.before, step.after
    for key in before.places.keys() - after.places.keys():
        documents.remove(PlaceRow, key)
    for key in before.lanes.keys() - after.lanes.keys():
        documents.remove(LaneRow, key)
    for key, place in after.places.items():
        documents.put(PlaceRow(place=place), key)
    for key, lane in after.lanes.items():
        documents.put(LaneRow(lane=lane), key)
