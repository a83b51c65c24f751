"""The plans that a ship would sail after taking a precaution, or under another ruling."""

from collections.abc import Callable, Iterable, Iterator

from ..dotted import put
from ..errors import BadInput
from ..inputs import Raw, validate
from ..plan import Plan
from ..ruleset import Precaution
from ..text import Phrasebook, Text
from .legs import Plans, legs_of


def variants(
    plans: Plans, open_to: Callable[[Plan, Phrasebook], Iterable[Precaution]], say: Phrasebook
) -> Iterator[tuple[Text, Plans]]:
    """Each change is made on every leg that it is open to, so “Good charts” leaves a leg with the best alone.

    They are made one at a time, because checking all of a long journey's would hold up the caller.
    """
    legs = legs_of(plans)
    offered = [dict(open_to(leg, say)) for leg in legs]
    for label in dict.fromkeys(label for offers in offered for label in offers):
        try:
            changed = tuple(
                _changed(leg, offers[label]) if label in offers else leg
                for leg, offers in zip(legs, offered, strict=True)
            )
        except BadInput:
            continue  # It would take a plan past a limit, so it is not open to this ship.
        yield label, changed[0] if isinstance(plans, Plan) else changed


def _changed(plan: Plan, changes: Raw) -> Plan:
    changed = plan.model_dump(exclude={"tables"}) | {"tables": plan.tables}
    for path, value in changes.items():
        put(changed, path, value)
    return validate(type(plan), changed).with_decks(plan.own_decks)
