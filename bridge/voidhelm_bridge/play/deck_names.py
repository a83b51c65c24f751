"""What the GM's decks and events are called, and how a deck says when it plays."""

from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.inputs import LONGEST_NAME
from voidhelm_rules.places import Chart
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..state.deck_places import id_on_chart, lane_name, name_of_where

LONGEST_TITLE = 48


def title_of(event: DeckEvent) -> str:
    return event.name or shortened(event.text, LONGEST_TITLE)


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
