"""Where a deck plays. A world keeps a place's or a lane's id, which outlasts a rename; people use names."""

from functools import lru_cache

from voidhelm_rules.decks import Deck
from voidhelm_rules.places import Chart, Lane
from voidhelm_rules.spelling import fold

from ..store.documents import Documents
from .decks import StoredDeck


def lane_name(chart: Chart, lane: Lane, backwards: bool = False) -> str:
    """As a house rules file has it."""
    ends = (lane.end, lane.start) if backwards else (lane.start, lane.end)
    return " to ".join(chart.places[end].name for end in ends)


def name_of_where(chart: Chart, deck: Deck) -> str:
    if deck.kind == "place" and deck.where in chart.places:
        return chart.places[deck.where].name
    if deck.kind == "lane" and deck.where in chart.lanes:
        return lane_name(chart, chart.lanes[deck.where])
    return deck.where


def id_on_chart(chart: Chart, kind: str, where: str) -> str:
    """That of the place or lane which `where` names or is the id of, if the chart has it."""
    if kind not in ("place", "lane"):
        return ""
    if where in (chart.places if kind == "place" else chart.lanes):
        return where
    return _ids_by_name(chart, kind).get(_plain(where), "")


@lru_cache(maxsize=4)
def _ids_by_name(chart: Chart, kind: str) -> dict[str, str]:
    if kind == "place":
        return {_plain(place.name): key for key, place in chart.places.items()}
    # Two one-way lanes may join the same places, and then each keeps the name that says its own way.
    ways = ((lane, backwards) for backwards in (True, False) for lane in chart.lanes.values())
    return {_plain(lane_name(chart, lane, backwards)): lane.id for lane, backwards in ways}


def _plain(name: str) -> str:
    return fold(name) or name


def with_id(chart: Chart, deck: Deck) -> Deck:
    return deck.model_copy(update={"where": id_on_chart(chart, deck.kind, deck.where) or deck.where})


def with_name(chart: Chart, deck: Deck) -> Deck:
    return deck.model_copy(update={"where": name_of_where(chart, deck)})


def follow_chart(documents: Documents, old: Chart, new: Chart) -> None:
    """A deck keeps the name of a place or a lane that leaves the chart, and finds it again if it returns."""
    for key, stored in documents.every(StoredDeck).items():
        deck = stored.deck
        if deck.where not in new.places and deck.where not in new.lanes:
            stored.deck = with_id(new, with_name(old, deck))
            if stored.deck.where != deck.where:
                documents.put(stored, key)
