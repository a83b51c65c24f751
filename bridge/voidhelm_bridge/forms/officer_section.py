"""What an officer's section of a form needs beyond the ruleset's own fields."""

from voidhelm_rules.dotted import look_up
from voidhelm_rules.form import Choice, Form, FormField, Section
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..sheets.reading import officer_tracks
from ..state.ships import Officer


def complete_officer_section(
    section: Section, form: Form, ruleset: AnyRuleset, aboard: list[Officer], characters: list[Choice]
) -> None:
    officer = look_up(aboard, section.key.removeprefix("officers.")) or Officer()
    if officer.picked or (characters and not officer.sheet):
        section.fields.insert(0, _picker(section.key, officer, aboard, characters))
    if officer.sheet:
        entries = [entry for entry in form.value("officers") if entry]
        unused = (
            key for key in ruleset.idle_skills(form.value(section.key), entries) if key in officer.skills
        )
        idle = [
            form.say("form.skill", skill=key, value=form.value(f"{section.key}.skills.{key}"))
            for key in unused
        ]
        section.summary = [chip for chip in section.summary if chip not in idle]
        # A sheet's points are changed on the sheet, by its owner, and only Foundry says who is a player's.
        fixed = {f"{section.key}.{key}" for key in ("player", *officer_tracks(ruleset))}
        for each in form.sections:
            each.fields = [field for field in each.fields if field.path not in fixed]
    elif officer.entry():
        section.fields += _track_fields(section.key, form, ruleset)


def _picker(path: str, officer: Officer, aboard: list[Officer], characters: list[Choice]) -> FormField:
    """Whoever holds the place is offered too, since the GM may have picked someone that a player cannot."""
    taken = {each.sheet for each in aboard}
    choices = [Choice(key="", label=SAY("muster.typed_in"))]
    if officer.sheet:
        choices.append(Choice(key=officer.sheet, label=Text(en=str(officer.name))))
    choices += [choice for choice in characters if choice.key not in taken]
    return FormField(
        path=f"{path}.sheet",
        label=SAY("muster.character"),
        kind="choice",
        value=officer.sheet or "",
        choices=choices,
        wide=True,
    )


def _track_fields(path: str, form: Form, ruleset: AnyRuleset) -> list[FormField]:
    """An officer with no sheet has their tracks typed in, here unless the ruleset has a place for them."""
    shown = {field.path for section in form.sections for field in section.fields}
    extra = Form(form.say, form.draft, form.model)
    extra.section(path, Text(en=""))
    for track in officer_tracks(ruleset):
        if f"{path}.{track}" not in shown:
            extra.field(f"{path}.{track}", "number", form.say.name("track", track))
    return extra.sections[0].fields
