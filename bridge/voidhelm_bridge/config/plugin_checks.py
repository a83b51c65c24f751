"""Finds what would make a plug-in's ruleset fail at the table, before anyone can choose it."""

from collections.abc import Iterator, Mapping
from typing import Any

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.form import Form
from voidhelm_rules.plan import Plan, officer_type, roles_of
from voidhelm_rules.ruleset import AnyRuleset, Outlook, Ruleset, Track
from voidhelm_rules.sheet_map import CharacterMap, ShipMap, is_writable, track_of
from voidhelm_rules.spelling import fold
from voidhelm_rules.text import COMMON, Phrasebook
from voidhelm_rules.tracks import MAXIMUM

SHOWN = 5
ATTRIBUTES: Mapping[str, tuple[Any, str]] = {
    "key": (str, "text"),
    "version": (int, "a whole number"),
    "phrasebook": (Phrasebook, "a Phrasebook"),
    "endings": (tuple | list, "a tuple"),
    "outlook": (Outlook, "an Outlook"),
    "tracks": (Mapping, "a mapping"),
    "plan_type": (type, "a class"),
    "voyage_type": (type, "a dataclass"),
    "beats": (Mapping, "a mapping"),
    "starter_file": (str, "text"),
    "sheet_maps": (tuple | list, "a tuple"),
}


class Unusable(Exception):
    """Its message says why, to the plug-in's author."""


def checked(ruleset: object) -> AnyRuleset:
    """Raises `Unusable`, or whatever the plug-in's own code does."""
    if not isinstance(ruleset, Ruleset):
        raise Unusable(f"it gives {type(ruleset).__name__}, not a Ruleset")
    # Each check relies on those before it.
    for check in (_attribute_faults, _content_faults, _phrase_faults, _sheet_faults):
        if faults := list(check(ruleset)):
            more = [f"and {len(faults) - SHOWN} more"] if len(faults) > SHOWN else []
            raise Unusable("; ".join(faults[:SHOWN] + more))
    return ruleset


def _attribute_faults(ruleset: AnyRuleset) -> Iterator[str]:
    for name, (kind, described) in ATTRIBUTES.items():
        if not hasattr(ruleset, name):
            yield f"it has no “{name}”"
        elif not isinstance(getattr(ruleset, name), kind):
            yield f"“{name}” should be {described}"


def _content_faults(ruleset: AnyRuleset) -> Iterator[str]:
    # The key becomes one step of a dotted key in the Rules window.
    if not fold(ruleset.key) or "." in ruleset.key:
        yield "“key” should be a name with no dots"
    yield from (f"“{name}” is empty" for name in ("endings", "beats") if not getattr(ruleset, name))
    if not all(isinstance(track, Track) for track in ruleset.tracks.values()):
        yield "each of “tracks” should be a Track"
    if not issubclass(ruleset.plan_type, Plan):
        yield "“plan_type” should be a subclass of Plan"


def _phrase_faults(ruleset: AnyRuleset) -> Iterator[str]:
    rules = Rules.of(ruleset)
    say = ruleset.speaking(rules.tables)
    if any(key not in say for key in COMMON.phrases):
        yield "“phrasebook” should extend COMMON"
        return
    required = ["title", *(f"role.{role}" for role in roles_of(ruleset.plan_type))]
    for ruling in type(rules.rulings).model_fields:
        required += [f"ruling.{ruling}.name", f"ruling.{ruling}.reason"]
    yield from (f"it lacks the phrase “{key}”" for key in required if key not in say)

    list(ruleset.encounters(rules.tables))  # The Rules window needs these, so a fault should show now.
    draft = {"ship": {"name": "?", "damaged": [], **ruleset.assumed}, "officers": [], "route": {}}
    try:
        ruleset.form(Form(say, draft, ruleset.plan_type), rules.tables)
    except KeyError as missing:
        yield f"its dialog lacks the phrase or value “{missing.args[0]}”"


def _sheet_faults(ruleset: AnyRuleset) -> Iterator[str]:
    for sheet in ruleset.sheet_maps:
        if isinstance(sheet, ShipMap | CharacterMap):
            yield from (
                f"its {type(sheet).__name__} for {sheet.system} {fault}"
                for fault in _map_faults(sheet, ruleset)
            )
        else:
            yield "each of “sheet_maps” should be a ShipMap or a CharacterMap"


def _map_faults(sheet: ShipMap | CharacterMap, ruleset: AnyRuleset) -> Iterator[str]:
    if not isinstance(sheet.actor_types, tuple | list) or not sheet.actor_types:
        yield "needs a tuple of “actor_types”"
    if isinstance(sheet, ShipMap):
        model, roles = ruleset.plan_type.model_fields["ship"].annotation, list(sheet.posts)
        values = [key for key in model.model_fields if key not in ("name", "damaged")]
        texts = [*sheet.posts.values(), sheet.crew, sheet.components]
    else:
        model, roles = officer_type(ruleset.plan_type), list(sheet.roles.values())
        values = [key for key in sheet.paths if f"skill.{key}" in ruleset.phrasebook]
        texts = [*sheet.roles, sheet.post]
    if not all(isinstance(text, str) for text in (sheet.system, *sheet.paths.values(), *texts)):
        yield "should hold only text"
        return
    yield from (
        f"names the unknown role “{role}”" for role in roles if role not in roles_of(ruleset.plan_type)
    )

    for track in sheet.inverted:
        if track not in ruleset.tracks or track not in sheet.paths:
            yield f"inverts “{track}”, which is not one of its mapped tracks"
        elif not ruleset.tracks[track].levels and track + MAXIMUM not in sheet.paths:
            yield f"inverts “{track}” without mapping “{track}{MAXIMUM}”"

    written = {key: path for key, path in sheet.paths.items() if track_of(key) in ruleset.tracks}
    for key, path in sheet.paths.items():
        if not (track_of(key) in model.model_fields if key in written else key in values):
            yield f"maps “{key}”, which is not one of its values, tracks or named skills"
        elif key in written and not is_writable(path):
            yield f"puts “{key}” at “{path}”, which cannot be written to"
        elif key in written and not path.isdecimal() and list(written.values()).count(path) > 1:
            yield f"puts “{key}” in the same field as another track"
