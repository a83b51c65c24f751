"""Ids and names for what is new to a chart."""

from dataclasses import replace
from itertools import count

from voidhelm_rules.places import Chart

from ..config.phrases import SAY

LONGEST_NAME = 110
"""It leaves room for a number after it, within the limit on any name."""


def free_name(wanted: str, taken: set[str]) -> str:
    """A chart file tells places apart by name, so one that is `taken`, in any case, is given a number."""
    name = " ".join(wanted.split())[:LONGEST_NAME] or SAY("chart_edit.new_place").en
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def with_ids_from(old: Chart, new: Chart) -> Chart:
    """`new`, in which a place that `old` has only under another id takes that id, and so keeps its ships."""
    spare = {place.name.casefold(): key for key, place in old.places.items() if key not in new.places}
    ids = {
        key: key if key in old.places else spare.pop(place.name.casefold(), key)
        for key, place in new.places.items()
    }
    places = {}
    for key, place in new.places.items():
        before = old.places.get(ids[key], place)
        places[ids[key]] = place.model_copy(
            update={"id": ids[key], "journal": place.journal or before.journal}
        )

    between = {(lane.start, lane.end): key for key, lane in old.lanes.items() if key not in new.lanes}
    lanes = {}
    for key, lane in new.lanes.items():
        start, end = ids[lane.start], ids[lane.end]
        kept = key if key in old.lanes else between.pop((start, end), key)
        lanes[kept] = lane.model_copy(update={"id": kept, "start": start, "end": end})
    return replace(new, places=places, lanes=lanes)
