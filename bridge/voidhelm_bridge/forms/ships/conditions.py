"""A ship's lasting conditions in a form: everyone sees them, and the GM can add or clear one."""

from voidhelm_rules.conditions import MALADIES, TAINTS
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.form import Form


def add_conditions(form: Form, rules: Rules, for_gm: bool) -> None:
    """Only those that the rulings in force play."""
    by_ruling = rules.ruleset.ruling_conditions
    names = [name for ruling, each in by_ruling.items() if getattr(rules.rulings, ruling) for name in each]
    ship = next((place for place, section in enumerate(form.sections) if section.key == "ship"), None)
    if not names or ship is None:
        return
    levels = {name: form.value(f"ship.conditions.{name}") for name in names}
    summary = [
        form.say(f"field.ship.conditions.{name}")
        if name in TAINTS
        else form.say("form.condition", name=name, level=str(level))
        for name, level in levels.items()
        if level not in (0, "0", "", None)
    ]
    if not for_gm:
        form.sections[ship].summary += summary
        return
    form.section("conditions", summary=summary, folded=True)
    for name in names:
        note = form.say("form.afflicted") if name in MALADIES and levels[name] else None
        form.field(f"ship.conditions.{name}", "toggle" if name in TAINTS else "number", note=note)
    *_, new_row = form.rows("ship.damaged")
    parts = [str(part) for part in form.value("ship.components") or () if part]
    form.field(new_row, "text", note=form.say("form.add_damaged"), suggestions=parts, wide=True)
    form.sections.insert(ship + 1, form.sections.pop())
