"""Small charts in a few words. A place's id is its name."""

import tomllib

from tests.charts import RULES, SHIPS
from tests.rules.scripted import example
from voidhelm_rules.chart.file import read_chart
from voidhelm_rules.chart.search import find_ways

RT, BC, SW = RULES["rogue-trader"], RULES["black-crusade"], RULES["star-wars-d6"]


def lane(ends, one_way=False, hidden=False, **route):
    return {"from": ends[0], "to": ends[1], "one_way": one_way, "hidden": hidden, "route": route}


def sketch(rules, *lanes, **places):
    """The places lie in a row in the order of the alphabet, 10 apart. `places` are further keys for each."""
    names = sorted({*places, *(each[end] for each in lanes for end in ("from", "to"))})
    rows = [{"id": name, "name": name, "x": 10 * ord(name), "y": 0} | places.get(name, {}) for name in names]
    return read_chart({"places": rows, "lanes": list(lanes)}, rules)


def ship(rules):
    name = SHIPS.get(rules.ruleset.key)
    return (example(name) if name else tomllib.loads(rules.ruleset.starter_file)) | {"route": {}}


def ways(chart, rules, ends, given=None, **wishes):
    """What each way is best for, by its places."""
    found = find_ways(chart, rules, given or ship(rules), *ends, **wishes)
    return {"".join(way.places): way.best_for for way in found}
