"""Where a deck plays. A world keeps a place's or a lane's id, which outlasts a rename; people use names."""

from voidhelm_rules.decks import Deck
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.inputs import LONGEST_NAME
from voidhelm_rules.places import Chart, Lane
from voidhelm_rules.spelling import fold
from voidhelm_rules.text import Text

from ..config.phrases import SAY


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
    wanted = _plain(where)
    if kind == "place" and where not in chart.places:
        return next((key for key, place in chart.places.items() if _plain(place.name) == wanted), "")
    if kind == "lane" and where not in chart.lanes:
        # Two one-way lanes may join the same places, so the way that was typed comes first.
        ways = ((lane, backwards) for backwards in (False, True) for lane in chart.lanes.values())
        return next((way[0].id for way in ways if _plain(lane_name(chart, *way)) == wanted), "")
    return where if kind in ("place", "lane") else ""


def _plain(name: str) -> str:
    return fold(name) or name


def with_id(chart: Chart, deck: Deck) -> Deck:
    return deck.model_copy(update={"where": id_on_chart(chart, deck.kind, deck.where) or deck.where})


def with_name(chart: Chart, deck: Deck) -> Deck:
    return deck.model_copy(update={"where": name_of_where(chart, deck)})


def new_deck_at(chart: Chart, key: str) -> Deck | None:
    """An empty one for the place or lane with this id, if there is one."""
    if key not in chart.places and key not in chart.lanes:
        return None
    name = chart.places[key].name if key in chart.places else lane_name(chart, chart.lanes[key])
    return Deck(
        name=shortened(name, LONGEST_NAME), kind="place" if key in chart.places else "lane", where=key
    )


def when_it_plays(chart: Chart, rules: Rules, deck: Deck) -> Text:
    if deck.kind == "loose":
        return SAY("decks.plays.loose")
    if deck.kind == "row":
        row = next(filter(deck.is_for_row, rules.ruleset.encounters(rules.tables)), deck.where)
        name = rules.ruleset.speaking(rules.tables).name("encounter", row)
        return SAY("decks.plays.row" if deck.stock else "decks.plays.whole_row", row=name)
    where = SAY(f"decks.plays.{deck.kind}", where=name_of_where(chart, deck))
    if deck.kind != "region" and chart.places and not id_on_chart(chart, deck.kind, deck.where):
        where = SAY("decks.plays.off_chart", where=where)
    return where if deck.chance == 100 else SAY("decks.plays.by_chance", where=where, chance=deck.chance)


def shortened(words: str, most: int) -> str:
    """On one line."""
    line = " ".join(words.split())
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"
