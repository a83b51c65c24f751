"""Carries what was chosen in the Navigate dialog on to the journey's next leg, and to the next dialog."""

from copy import deepcopy

from voidhelm_rules.dotted import look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import NAVIGATOR
from voidhelm_rules.prompts import Pace
from voidhelm_rules.tracks import MAXIMUM

from ..play.journeys import has_arrived
from ..state.journeys import Choices
from ..state.ships import Officer
from ..state.voyage import StoredVoyage
from .filling import pruned
from .ships.draft import Draft
from .ships.officers import appoint_navigator
from .ships.ship_draft import ShipDraft


def recall(ship: ShipDraft, last: StoredVoyage) -> None:
    """Start the dialog with the last voyage's orders and pace, and from where it arrived."""
    if not _same_rules(ship, last):
        return
    fields, route = ship.start.fields, last.plan.route
    if orders := last.setup.plan.get("orders"):
        fields["orders"] = deepcopy(orders)
    fields["pace"] = last.setup.choices.pace or fields["pace"]
    if has_arrived(last) and route.destination:
        fields["route"]["origin"] = arrived_at(last)


def arrived_at(voyage: StoredVoyage) -> str:
    """Rogue Trader's destination is a whole region, so a system in it is the better answer."""
    return getattr(voyage.plan.route, "system", "") or voyage.plan.bound_for(voyage.builder.say).en


def chosen(ship: ShipDraft, draft: Draft, given: Raw, pace: Pace | None) -> Choices:
    """`given` is the tidied `draft`. An officer with no id yet is new, and is stored as they were typed."""

    def lasts(key: str) -> bool:
        return key.removesuffix(MAXIMUM) not in ship.ruleset.tracks and key not in (
            "damaged",
            "conditions",
            "sheet",
        )

    def is_ability(key: str) -> bool:
        return key.startswith("abilities.")

    edited = {path.split(".")[1] for path in ship.basis.edits if path.startswith("ship.")}
    aboard = {officer.id for officer in draft.tidied().officers}
    return Choices(
        pace=pace,
        route={key: value for key, value in given["route"].items() if key in ship.rules.lanes.choices},
        ship={key: look_up(given, f"ship.{key}") for key in sorted(edited) if lasts(key)},
        officers={
            draft.officers[row].id: {
                key: value for key, value in typed.items() if lasts(key) and not is_ability(key)
            }
            for row, typed in draft.typed.items()
            if draft.officers[row].id
        },
        abilities={
            draft.officers[row].id: pruned(draft.officers[row].values.get("abilities", []))
            for row, typed in draft.typed.items()
            if draft.officers[row].id and any(map(is_ability, typed))
        },
        ashore=[each.id for each in ship.start.officers if each.id and each.id not in aboard],
    )


def still_chosen(ship: ShipDraft, last: StoredVoyage) -> Choices:
    """Those of its `last` leg. If the GM has switched ruleset since, only those that any ruleset has."""
    choices = last.setup.choices
    return choices if _same_rules(ship, last) else Choices(pace=choices.pace, ashore=choices.ashore)


def _same_rules(ship: ShipDraft, last: StoredVoyage) -> bool:
    return last.ruleset.key == ship.ruleset.key


def redraft(ship: ShipDraft, last: StoredVoyage) -> Draft:
    """The ship as its sheets now have it, with the choices that its `last` leg sailed under."""
    choices, draft = still_chosen(ship, last), deepcopy(ship.start)
    draft.fields["ship"] |= choices.ship
    draft.fields["route"] = dict(choices.route)
    if _same_rules(ship, last) and (orders := last.setup.plan.get("orders")):
        draft.fields["orders"] = orders
    for row, officer in enumerate(draft.officers):
        if officer.id in choices.ashore:
            draft.seat(row, Officer())
        if officer.id in choices.abilities:
            officer.values["abilities"] = choices.abilities[officer.id]
        for key, value in choices.officers.get(officer.id, {}).items():
            ship.apply(draft, f"officers.{row}.{key}", value)
    if not any(officer.role == NAVIGATOR for officer in draft.officers):
        navigator = last.setup.officers.get(last.plan.navigator_seat)
        steered = next((officer for officer in draft.officers if officer.id == navigator), None)
        appoint_navigator(ship.ruleset, draft.officers, steered)
    return draft
