"""Stores whatever no sheet supplies of a ship and its officers, beside what other rulesets have stored."""

from collections.abc import Collection, Sequence

from voidhelm_rules import conditions, plan

from ...state.ships import Officer, Values
from ...state.transaction import WorldTransaction
from .officers import as_known_to, is_from_a_sheet
from .ship_draft import ShipDraft


def remember(
    world: WorldTransaction,
    ship: ShipDraft,
    checked: plan.Ship,
    aboard: Sequence[tuple[Officer, plan.Officer]],
    gaps_only: bool = False,
) -> list[Officer]:
    """`aboard` pairs each officer in the form with their checked entry.

    With `gaps_only`, what is stored already stays, and so does anyone left behind. Returns those aboard,
    among whom newcomers now have their ids.
    """
    record = ship.record
    sailing = [
        officer.with_entry(entry.model_dump(mode="json", exclude_none=True)) for officer, entry in aboard
    ]
    for officer in sailing:
        officer.id = officer.id or f"Officer.{world.new_id()}"
    _remember_ship(ship, checked, gaps_only)
    stored = {each.id: each for each in record.officers}
    gone = _taken_off(ship, sailing, gaps_only)
    # Someone with a sheet may be back, or be on a voyage still, and then needs what was stored for them.
    roster = {
        each.id: each.model_copy(update={"picked": each.picked and each.id not in gone})
        for each in record.officers
        if is_from_a_sheet(each) or each.id not in gone
    }
    for officer in sailing:
        kept = world.ships.kept_for(officer.sheet) if officer.sheet else {}
        old = stored.get(officer.id) or Officer(role=_given_role(ship, officer), values=kept)
        new = _beyond_the_sheet(ship, officer)
        roster[officer.id] = _filled_in(ship, old, new) if gaps_only and old.id else _revised(ship, old, new)
    record.officers = list(roster.values())
    world.ships.put(record)
    return sailing


def _without(values: Values, keys: Collection[str]) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _remember_ship(ship: ShipDraft, checked: plan.Ship, gaps_only: bool) -> None:
    record, reading = ship.record, ship.sheets.readings.get(ship.record.id)
    # What nobody has typed in for an actor is still a gap in its sheet.
    typed = checked.model_dump(mode="json", exclude_none=True, exclude_unset=record.has_actor)
    if isinstance(checked, conditions.Ship):
        record.conditions = checked.conditions
        typed.pop("conditions", None)
    values = _without(typed, {"name", "damaged", *(reading.found | reading.cells if reading else ())})
    # A part that was struck twice keeps both marks, since each has its own Undo.
    # One that the sheet has as damaged keeps none, so that mending it there is enough.
    marked = [part for part in checked.damaged if part not in ship.sheets.damaged]
    unrepaired = [part for part in record.damaged if part in marked]
    record.damaged = unrepaired + [part for part in marked if part not in unrepaired]
    if reading:
        record.name = reading.found["name"]
    elif not gaps_only:
        record.name = checked.name
    if gaps_only:
        record.values = values | record.values
    else:
        record.values = _without(record.values, type(checked).model_fields) | values


def _taken_off(ship: ShipDraft, sailing: list[Officer], gaps_only: bool) -> set[str]:
    """The ids of those who have been cleared from the form for good, or whose actor has been deleted."""
    deleted = {each.id for each in ship.record.officers if each.picked} - ship.sheets.characters.keys()
    cleared = {each.id for each in ship.start.officers} - {each.id for each in sailing}
    return deleted if gaps_only else deleted | cleared


def _given_role(ship: ShipDraft, officer: Officer) -> str | None:
    """A post that a sheet gives is not stored, so that it ends when the sheet says so."""
    posted = ship.posted.get(officer.id)
    return None if posted and posted.role else officer.role


def _beyond_the_sheet(ship: ShipDraft, officer: Officer) -> Officer:
    if not is_from_a_sheet(officer):
        return officer
    described = ship.posted.get(officer.id) or ship.sheets.characters[officer.id]
    return Officer(
        id=officer.id,
        sheet=officer.sheet,
        picked=officer.id not in ship.posted,
        role=_given_role(ship, officer),
        other_roles=[role for role in officer.other_roles if role not in described.other_roles],
        skills=_without(officer.skills, described.skills),
        values=_without(officer.values, ship.sheets.readings[officer.sheet].cells if officer.sheet else ()),
    )


def _revised(ship: ShipDraft, old: Officer, new: Officer) -> Officer:
    """The officer as the form has them, with what other rulesets know of them."""
    seen = as_known_to(ship.ruleset, old)
    return new.model_copy(
        update={
            "role": old.role,
            "role_under": old.role_under | {ship.ruleset.key: new.role},
            "other_roles": new.other_roles
            + [role for role in old.other_roles if role not in seen.other_roles],
            "skills": _without(old.skills, seen.skills) | new.skills,
            "values": _without(old.values, seen.values) | new.values,
        }
    )


def _filled_in(ship: ShipDraft, old: Officer, new: Officer) -> Officer:
    """The officer as they are stored, with whatever the form adds."""
    roles = {each.id: as_known_to(ship.ruleset, each).role for each in ship.record.officers}
    # An empty list, such as of abilities, is a gap too.
    gaps = [key for key, value in old.values.items() if value == []]
    is_vacant = not roles[old.id] and new.role not in roles.values()
    return old.model_copy(
        update={
            "picked": new.picked,
            "role_under": old.role_under | ({ship.ruleset.key: new.role} if is_vacant else {}),
            "skills": new.skills | old.skills,
            "values": new.values | _without(old.values, gaps),
        }
    )
