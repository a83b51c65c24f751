"""What the officers' sections of a form need beyond the ruleset's own fields."""

from collections.abc import Mapping

from voidhelm_rules.dotted import look_up
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.form import Choice, Form, FormField, Section
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text

from ...config.phrases import SAY
from ...sheets.reading import Reading, officer_tracks
from ...state.ships import Officer

MOST_CHOICES = 3000
"""Past this many in all, only the row for a new officer lists the characters."""


def complete_officer_sections(
    form: Form,
    rules: Rules,
    aboard: list[Officer],
    characters: list[Choice],
    readings: Mapping[str, Reading],
) -> None:
    ruleset = rules.ruleset
    unused = [
        key
        for ruling, keys in ruleset.ruling_fields.items()
        if not getattr(rules.rulings, ruling)
        for key in keys
    ]
    shown = {field.path for section in form.sections for field in section.fields}
    taken, tracks, fixed = {each.sheet for each in aboard}, officer_tracks(ruleset), set[str]()
    free = [choice for choice in characters if choice.key not in taken]
    for section in (each for each in form.sections if each.key.startswith("officers.")):
        path = section.key
        officer = look_up(aboard, path.removeprefix("officers.")) or Officer()
        fixed |= {f"{path}.{key}" for key in unused}
        if officer.picked or (characters and not officer.sheet):
            crowded = officer.name and len(aboard) * len(free) > MOST_CHOICES
            section.fields.insert(0, _picker(path, officer, [] if crowded else free))
        on_sheet = readings[officer.sheet].cells if officer.sheet else {}
        if officer.sheet:
            _drop_idle_skills(section, form, ruleset, officer)
            # Points on a sheet are for its owner to change, and only Foundry says who is a player's.
            fixed |= {f"{path}.{key}" for key in ("player", *on_sheet)}
        if officer.entry():
            typed = [track for track in tracks if track not in on_sheet and f"{path}.{track}" not in shown]
            section.fields += _track_fields(path, form, typed)
    for section in form.sections:
        section.fields = [field for field in section.fields if field.path not in fixed]


def _drop_idle_skills(section: Section, form: Form, ruleset: AnyRuleset, officer: Officer) -> None:
    entries = [entry for entry in form.value("officers") if entry]
    idle = [
        form.say("form.skill", skill=key, value=form.value(f"{section.key}.skills.{key}"))
        for key in ruleset.idle_skills(form.value(section.key), entries)
        if key in officer.skills
    ]
    section.summary = [chip for chip in section.summary if chip not in idle]


def _picker(path: str, officer: Officer, free: list[Choice]) -> FormField:
    """Whoever holds the place is offered too, since the GM may have picked someone that a player cannot."""
    choices = [Choice(key="", label=SAY("muster.typed_in"))]
    if officer.sheet:
        choices.append(Choice(key=officer.sheet, label=Text(en=str(officer.name))))
    return FormField(
        path=f"{path}.sheet",
        label=SAY("muster.character"),
        kind="choice",
        value=officer.sheet or "",
        choices=choices + free,
        wide=True,
    )


def _track_fields(path: str, form: Form, tracks: list[str]) -> list[FormField]:
    """A track that no sheet holds is typed in."""
    extra = Form(form.say, form.draft, form.model)
    extra.section(path, Text(en=""))
    for track in tracks:
        extra.field(f"{path}.{track}", "number", form.say.name("track", track))
    return extra.sections[0].fields
