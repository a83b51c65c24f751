"""Who is aboard: those whom the sheets name, those whom people added last time, and who navigates."""

from collections.abc import Iterable, Mapping, Sequence

from voidhelm_rules.ruleset import AnyRuleset

from ..sheets.profile import Post
from ..sheets.reading import known_to, officer_model
from ..state.ships import Officer

NAVIGATOR = "navigator"

Characters = Mapping[str, Officer]
"""Each actor that has been read, as their sheet describes them, by UUID."""


def at_their_posts(characters: Characters, posts: Iterable[Post]) -> list[Officer]:
    """Someone who holds two posts is one officer, and the Navigator's post matters most."""
    aboard: dict[str, Officer] = {}
    for role, uuid in sorted(posts, key=lambda post: (post[0] != NAVIGATOR, post[0] is None)):
        if uuid in characters and uuid not in aboard:
            aboard[uuid] = from_sheet(characters[uuid], role, picked=False)
    return list(aboard.values())


def from_sheet(character: Officer, role: str | None, picked: bool) -> Officer:
    return character.model_copy(update={"role": role or character.role, "picked": picked}, deep=True)


def recall(ruleset: AnyRuleset, aboard: list[Officer], characters: Characters, remembered: Officer) -> None:
    """Bring a remembered officer aboard. What people typed fills gaps, and never overrules a sheet."""
    added = remembered.with_entry(known_to(ruleset, officer_model(ruleset), remembered.entry()))
    if added.role == NAVIGATOR and _navigators(aboard):
        added.role = None
    officer = next((each for each in aboard if each.id == added.id), None)
    if officer is None and not added.sheet:
        return aboard.append(added)
    if officer is None and added.picked and added.id in characters:
        aboard.append(officer := from_sheet(characters[added.id], None, picked=True))
    if officer:
        officer.role = officer.role or added.role
        officer.skills = added.skills | officer.skills
    return None


def beyond_the_sheet(officer: Officer, character: Officer, picked: bool) -> Officer:
    """Only what people added to an actor's own sheet."""
    skills = {key: value for key, value in officer.skills.items() if key not in character.skills}
    return Officer(id=officer.id, sheet=officer.sheet, picked=picked, role=officer.role, skills=skills)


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
