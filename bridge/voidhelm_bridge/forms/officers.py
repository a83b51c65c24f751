"""Who is aboard, as rows of a voyage file's `[[officers]]`.

A row that comes from an actor also has its UUID as `sheet`, and is `picked` if someone chose them.
"""

from collections.abc import Iterable, Mapping, Sequence

from voidhelm_rules.inputs import Raw
from voidhelm_rules.ruleset import AnyRuleset

from ..sheets.profile import Post

NAVIGATOR = "navigator"


def row_of(found: Mapping[str, Raw], uuid: str) -> Raw:
    return found[uuid] | {"sheet": uuid, "skills": dict(found[uuid].get("skills", {}))}


def at_their_posts(found: Mapping[str, Raw], posts: Iterable[Post]) -> list[Raw]:
    """Someone who holds two posts is one officer, and the Navigator's post matters most."""
    rows: dict[str, Raw] = {}
    for role, uuid in sorted(posts, key=lambda post: (post[0] != NAVIGATOR, post[0] is None)):
        if uuid in found and uuid not in rows:
            rows[uuid] = row_of(found, uuid) | ({"role": role} if role else {})
    return list(rows.values())


def recall(officers: list[Raw], found: Mapping[str, Raw], remembered: Raw, added: Raw) -> None:
    """What people `added` to an officer last time fills gaps, and never overrules a sheet."""
    uuid = remembered.get("sheet", "")
    if added.get("role") == NAVIGATOR and _navigators(officers):
        del added["role"]
    row = next((row for row in officers if uuid and row.get("sheet") == uuid), None)
    if row is None and not uuid:
        officers.append(row := {})
    elif row is None:
        if not (remembered.get("picked") and uuid in found):
            return
        officers.append(row := row_of(found, uuid) | {"picked": True})
    row |= added | row | {"skills": added.get("skills", {}) | row.get("skills", {})}


def to_remember(row: Raw, on_sheet: Raw, picked: bool) -> Raw:
    """Only what people added to an actor's own sheet."""
    skills = {key: value for key, value in row.get("skills", {}).items() if key not in on_sheet["skills"]}
    return {"sheet": row["sheet"], "picked": picked, "role": row.get("role"), "skills": skills}


def _navigators(officers: Sequence[Raw]) -> list[Raw]:
    return [row for row in officers if row.get("role") == NAVIGATOR]


def appoint_navigator(ruleset: AnyRuleset, officers: Sequence[Raw], chosen: Raw | None = None) -> None:
    """Leave one Navigator at most: the one `chosen`, the first named, or the ablest with no other post."""

    def talent(row: Raw) -> int:
        return ruleset.talent(row.get("skills", {}))

    able = sorted((row for row in officers if not row.get("role") and talent(row)), key=talent, reverse=True)
    named = _navigators(officers)
    navigator = chosen or next(iter([*named, *able]), {})
    for row in named:
        del row["role"]
    navigator["role"] = NAVIGATOR


def without_sheets(officers: Iterable[Raw]) -> list[Raw]:
    return [{key: value for key, value in row.items() if key not in ("sheet", "picked")} for row in officers]
