"""Keeps the dialogs' latest searches, so that Depart, or picking another way, does not search again."""

from weakref import WeakKeyDictionary

from cachetools import LRUCache

from voidhelm_rules.chart.search import find_ways
from voidhelm_rules.chart.ways import Way
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.inputs import Raw
from voidhelm_rules.places import Chart

from .waypoints import Waypoints

REMEMBERED = 8

# An edit makes a new chart, and so forgets what was found on the old one.
_found: WeakKeyDictionary[Chart, LRUCache[str, tuple[Rules, list[Way]]]] = WeakKeyDictionary()


def found_ways(chart: Chart, rules: Rules, given: Raw, asked: Waypoints) -> list[Way]:
    """Raises what `find_ways` does."""
    question = (given, asked.start, asked.goal, asked.stops, asked.avoid)
    earlier, key = _found.setdefault(chart, LRUCache(REMEMBERED)), repr(question)
    if key not in earlier or earlier[key][0] != rules:
        earlier[key] = rules, find_ways(chart, rules, *question)
    return earlier[key][1]
