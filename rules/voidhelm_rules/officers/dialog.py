"""The officers' abilities in the Navigate dialog."""

from ..form import Choice, Form
from ..text import Text
from .abilities import HELPS, ONCE_A, Ability, Tables
from .plan import effect_of

__all__ = ["add_abilities"]


def add_abilities(form: Form, tables: Tables) -> None:
    """Call it after `form.officers`. It adds to the section of each officer who has a name."""
    for section in form.sections:
        if section.key.startswith("officers.") and form.value(f"{section.key}.name"):
            extra = Form(form.say, form.draft, form.model)
            extra.section(section.key, section.title)
            names = [*_from_the_sheet(extra, section.key, tables), *_typed(extra, section.key, tables)]
            section.summary += [form.say.name("name", name) for name in dict.fromkeys(names)]
            section.fields += extra.sections[0].fields


def _from_the_sheet(form: Form, officer: str, tables: Tables) -> list[str]:
    """Each can be switched off, since a sheet's skill may count its bonus already."""
    found, counted = form.value(f"{officer}.on_sheet") or {}, []
    for key, row in tables.abilities.items():
        if key in found:
            label, note = form.say("ability.on_sheet", name=row.name), effect_of(row, tables, form.say)
            form.field(f"{officer}.on_sheet.{key}", "toggle", label, note=note, wide=True)
            counted += [row.name] if found[key] else []
    return counted


def _typed(form: Form, officer: str, tables: Tables) -> list[str]:
    names, suggestions = [], [row.name for row in tables.abilities.values() if row.has_effect]
    for row in form.rows(f"{officer}.abilities"):
        name = str(form.value(f"{row}.name") or "")
        is_own = form.value(f"{row}.reroll") or form.value(f"{row}.bonus") not in (None, "", 0, "0")
        known = tables.abilities.get(tables.ability_named(name) or "") if name and not is_own else None
        note = _note(form, tables, known) if known or not name else None
        form.field(f"{row}.name", "text", note=note, suggestions=suggestions, wide=True)
        if name:
            names.append(known.name if known else name)
        if name and not known:
            _own_fields(form, row, tables)
    return names


def _note(form: Form, tables: Tables, known: Ability | None) -> Text:
    if not known:
        return form.say("ability.add")
    return effect_of(known, tables, form.say) if known.has_effect else form.say("ability.no_effect")


def _own_fields(form: Form, row: str, tables: Tables) -> None:
    kinds = sorted(tables.kinds_of_test().items(), key=lambda kind: kind[1].en)
    choices = [Choice(key=key, label=name) for key, name in kinds]
    form.numbers(f"{row}.bonus")
    form.toggles(f"{row}.reroll")
    for place, path in enumerate(form.rows(f"{row}.tests")):
        blank = Choice(key="", label=form.say("ability.no_other_test" if place else "ability.every_test"))
        form.field(path, "choice", choices=[blank, *choices])
    form.choice(f"{row}.once_a", "ability.once_a", ONCE_A, blank="ability.always")
    form.choice(f"{row}.helps", "ability.helps", HELPS)
