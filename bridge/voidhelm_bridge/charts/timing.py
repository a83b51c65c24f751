"""Makes a survey into a chart, with the lanes and travel times that its file lacked."""

import math
from collections.abc import Sequence
from statistics import median

from voidhelm_rules.chart.file import id_for
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.inputs import spelt
from voidhelm_rules.places import MOST_LANES, Chart, Lane, Place

from .neighbours import lanes_by_distance
from .survey import LONGEST_NAME, Site, Survey, hexes_between, refuse


def chart_of(survey: Survey, name: str, rules: Rules) -> Chart:
    """`name` serves if the survey has none. Raises `BadInput`."""
    if not (sites := survey.sites):
        refuse("", "has no places in it")
    made = lanes_by_distance(sites, survey.routes)
    pairs = [*survey.routes, *made]
    if len(pairs) > MOST_LANES:
        refuse("", f"would have more than the limit of {MOST_LANES:,} lanes")
    if not survey.routes:
        survey.remark("made_lanes")
    elif made:
        survey.remark("added_lanes", routes=len(survey.routes), made=len(made))
    survey.remark("made_times")
    if (known := rules.lanes.regions()) and not all(spelt(each, known) for each in {s.region for s in sites}):
        survey.remark("strange_regions", region=known[0])
    survey.number_namesakes()

    places = [_place(site) for site in sites]
    if hexes := [site.hex for site in sites if site.hex]:
        spans: Sequence[float] = [hexes_between(hexes[start], hexes[end]) for start, end in pairs]
    else:
        spans = spans_of([(places[start], places[end]) for start, end in pairs])
    lanes = []
    for pair, span in zip(pairs, spans, strict=True):
        start, end = (places[index].id for index in pair)
        lanes.append(Lane(id=id_for(start, end), start=start, end=end, route=rules.lanes.from_distance(span)))
    title = (survey.name or name)[:LONGEST_NAME]
    return Chart(
        rules.ruleset.key, title, {each.id: each for each in places}, {each.id: each for each in lanes}
    )


def spans_of(ends: Sequence[tuple[Place, Place]]) -> list[float]:
    """Each lane's length, with the middle one of them as 1, since a map's units could be anything."""
    lengths = [math.dist((start.x, start.y), (end.x, end.y)) for start, end in ends]
    ordinary = median([length for length in lengths if length] or [1])
    return [length / ordinary for length in lengths]


def _place(site: Site) -> Place:
    x, y = (float(f"{each:.9g}") for each in (site.x, site.y))
    words = {"name": site.name, "region": site.region, "text": site.text, "notes": site.notes}
    return Place(id=id_for(site.name), x=x, y=y, port=site.port, hidden=site.hidden, **words)
