"""Who is aboard: those whom the sheets name, those whom people added last time, and who navigates."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from voidhelm_rules.plan import NAVIGATOR, roles_of
from voidhelm_rules.ruleset import AnyRuleset

from ...sheets.profile import Post
from ...sheets.reading import known_to, officer_model
from ...state.ships import Officer

EMBEDDED_PILOT = "Officer.pilot"
"""The id of an officer who is part of the ship's own sheet."""

Characters = Mapping[str, Officer]
"""Each actor that has been read, as their sheet describes them, by UUID."""


def at_their_posts(ruleset: AnyRuleset, characters: Characters, posts: Iterable[Post]) -> list[Officer]:
    """Someone who holds several posts is one officer, and the Navigator's post matters most."""
    held = defaultdict[str, list[str | None]](list)
    for role, uuid in sorted(posts, key=lambda post: (post[0] != NAVIGATOR, post[0] is None)):
        if uuid in characters:
            held[uuid].append(role)
    aboard = []
    for uuid, (first, *others) in held.items():
        aboard.append(officer := from_sheet(characters[uuid], first, picked=False))
        if "other_roles" in officer_model(ruleset).model_fields:
            _add_roles(officer, [*others, characters[uuid].role])
    return aboard


def _add_roles(officer: Officer, roles: Iterable[str | None]) -> None:
    held = dict.fromkeys((*officer.other_roles, *roles))
    officer.other_roles = [role for role in held if role not in (None, NAVIGATOR, officer.role)]


def from_sheet(character: Officer, role: str | None, picked: bool) -> Officer:
    return character.model_copy(update={"role": role or character.role, "picked": picked}, deep=True)


def as_known_to(ruleset: AnyRuleset, remembered: Officer) -> Officer:
    """A stored officer, without what belongs to other rulesets."""
    entry = remembered.entry() | {"role": remembered.role_under.get(ruleset.key, remembered.role)}
    if entry["role"] not in roles_of(ruleset.plan_type):
        del entry["role"]
    return remembered.with_entry(known_to(ruleset, officer_model(ruleset), entry))


def recall(ruleset: AnyRuleset, aboard: list[Officer], characters: Characters, remembered: Officer) -> None:
    """Bring a remembered officer aboard. What people typed fills gaps, and never overrules a sheet."""
    added = as_known_to(ruleset, remembered)
    if added.role == NAVIGATOR and _navigators(aboard):
        added.role = None
    officer = next((each for each in aboard if each.id == added.id), None)
    if officer is None and not is_from_a_sheet(added):
        return aboard.append(added)
    if officer is None and added.picked and added.id in characters:
        aboard.append(officer := from_sheet(characters[added.id], None, picked=True))
    if officer:
        officer.role = officer.role or added.role
        _add_roles(officer, added.other_roles)
        officer.skills = added.skills | officer.skills
        if not officer.sheet:
            officer.values = added.values
    return None


def is_from_a_sheet(officer: Officer) -> bool:
    return bool(officer.sheet) or officer.id == EMBEDDED_PILOT


def _navigators(aboard: Sequence[Officer]) -> list[Officer]:
    return [officer for officer in aboard if officer.role == NAVIGATOR]


def appoint_navigator(ruleset: AnyRuleset, aboard: Sequence[Officer], chosen: Officer | None = None) -> None:
    """Leave one Navigator at most: the one `chosen`, the first named, or the ablest with no other post."""

    def talent(officer: Officer) -> int:
        return ruleset.talent(officer.skills)

    able = sorted((each for each in aboard if not each.role and talent(each)), key=talent, reverse=True)
    named = _navigators(aboard)
    navigator = chosen or next(iter([*named, *able]), None)
    for officer in named:
        officer.role = None
    if navigator:
        navigator.role = NAVIGATOR
