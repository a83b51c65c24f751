"""Small maps of our own, in the shapes that other tools save."""

import json

from voidhelm_bridge.charts.importing import import_chart
from voidhelm_bridge.config.files import Upload
from voidhelm_bridge.config.rulesets import Rulebooks

PLANETS = """\
Name,X,Y,Region,Port,Hidden,Description
Ansel,0,0,Inner,yes,,"Dry, and windy"
Brée,10.5,0,Inner,,,
Corvane,21,0,Outer,no,no,
Dunmarrow,1250.25,-40,Outer,,yes,
"""
WORLDS = """\
# A comment
SS\tHex\tName\tUWP\tZ
A\t0101\tAnsel\tA788899-C\t
A\t0103\t"Bree\tE430000-0\tR

B\t0903\tAnsel\tC554433-8\t
"""
ROUTES = """\
<Sector><Name>Lantern Marches</Name>
<Subsectors><Subsector Index="A">Tollgate</Subsector></Subsectors>
<Routes>
<Route Start="0101" End="0103"/><Route Start="0103" End="0101"/><Route Start="0101" End="0505"/>
<Route Start="0101" End="0903" EndOffsetX="-1"/><Route Start="0000" End="0101"/>
</Routes></Sector>
"""


def _child(name, kind, parent, **more):
    return {"name": name, "parentEntity": kind, "parent": parent} | more


SECTOR = json.dumps(
    {
        "sector": {"s": {"name": "Lantern Psi", "columns": 8, "rows": 10}},
        "system": {
            "a": _child("Ansel", "sector", "s", x=1, y=1, attributes={"description": None}),
            "b": _child("Bree", "sector", "s", x=2, y=1),
            "c": _child("Corvane", "sector", "s", x=4, y=1, isHidden=True),
        },
        "blackHole": {"d": _child("The Drain", "sector", "s", x=8, y=3)},
        "planet": {
            "p": _child("Ansel Prime", "system", "a", attributes={"tags": [{"name": "Secret Masters"}]}),
            "q": _child("Lair", "system", "b", isHidden=True),
            "r": _child("Stray", "system", "gone"),
        },
        "spaceStation": {"t": _child("High Dock", "planet", "p"), "u": _child("Den", "planet", "q")},
    }
)


def imported(ruleset="star-wars-d6", **files):
    """Each keyword is a file's extension."""
    uploads = [
        Upload(f"map.{suffix}", content.encode() if isinstance(content, str) else content)
        for suffix, content in files.items()
    ]
    return import_chart(uploads, Rulebooks().rules(ruleset))


def places_of(chart):
    return {place.name: place for place in chart.places.values()}


def lanes_of(chart):
    """Each lane's keys, by its ends' names in order."""
    return {
        tuple(sorted(chart.places[key].name for key in (lane.start, lane.end))): lane.route
        for lane in chart.lanes.values()
    }


def words(lines):
    return "\n".join(line.en for line in lines)
