"""Ids and names for what is new to a chart."""

from collections.abc import Callable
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


def with_ids_from(old: Chart, new: Chart, new_id: Callable[[], str]) -> Chart:
    """`new`, in which each place has the id of its namesake in `old`, or else one that `old` does not use.

    A file has only names. This lets a GM export a chart, edit it and bring it back, with the ships in place.
    """
    named = {place.name.casefold(): place for place in old.places.values()}
    taken = {*old.places, *old.lanes}

    def unused(key: str) -> str:
        key = new_id() if key in taken else key
        taken.add(key)
        return key

    places = {}
    for key, place in new.places.items():
        if namesake := named.pop(place.name.casefold(), None):
            places[key] = place.model_copy(
                update={"id": namesake.id, "journal": place.journal or namesake.journal}
            )
        else:
            places[key] = place.model_copy(update={"id": unused(key)})
    between = {(lane.start, lane.end): lane.id for lane in old.lanes.values()}
    lanes = []
    for lane in new.lanes.values():
        start, end = places[lane.start].id, places[lane.end].id
        key = between.pop((start, end), "") or unused(lane.id)
        lanes.append(lane.model_copy(update={"id": key, "start": start, "end": end}))
    return replace(
        new, places={place.id: place for place in places.values()}, lanes={lane.id: lane for lane in lanes}
    )
