"""The GM's window for the world's ruleset, its rulings, and how much stops for approval."""

from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Choice, Form, Kind, Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.prompts import PACES

from ..config.phrases import SAY
from ..config.rulesets import rulesets
from ..play.rights import require_gm
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction
from ..state.voyages import WorldVoyages
from ..state.world import Settings
from .basis import Basis
from .filling import fill, show_problems
from .outcome import Done, Outcome, Show


def settings_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    require_gm(request.sender)
    settings, chosen = Settings.of(world.documents), order.edits.get("ruleset")
    key = str(chosen) if chosen in rulesets() else world.rules.ruleset_key()
    rules = world.rules.in_force(key)
    encounters = list(rules.ruleset.encounters(rules.tables))
    base: Raw = settings.model_dump(include={"pace", "review_losses", "show_odds"}) | {
        "ruleset": key,
        "approve": {key: [each not in settings.waved_through.get(key, ()) for each in encounters]},
        "rulings": rules.rulings.model_dump(),
    }
    draft, sections = fill(base, order.edits, lambda draft: _lay_out(draft, rules, encounters))
    view = FormView(title=SAY("title.settings"), ruleset=key, sections=sections, submit=SAY("submit.save"))
    basis = Basis(order)
    basis.rests_on("settings", settings)
    basis.stamp(view)
    try:
        switched = rules.switched(draft["rulings"]).rulings.model_dump()
    except BadInput as bad:
        view.problems += show_problems(sections, bad.problems)
        return Show(view)
    if not basis.submitted:
        return Show(view)

    # Only what differs is stored, so that a later change to the house rules file still shows through.
    filed = world.rules.rulebooks.rules(key).rulings.model_dump()
    settings.rulings[key] = {ruling: value for ruling, value in switched.items() if value != filed[ruling]}
    settings.waved_through[key] = [
        each for each, asks in zip(encounters, draft["approve"][key], strict=True) if not asks
    ]
    settings.ruleset = key
    settings.pace = next((pace for pace in PACES if pace == draft["pace"]), settings.pace)
    settings.review_losses, settings.show_odds = bool(draft["review_losses"]), bool(draft["show_odds"])
    world.documents.put(settings)
    _apply_to_voyages(world.voyages, settings)
    return Done()


def _lay_out(draft: Raw, rules: Rules, encounters: list[str]) -> list[Section]:
    say, form = rules.ruleset.speaking(rules.tables), Form(SAY, draft)
    form.section("world")
    titles = [Choice(key=key, label=ruleset.phrasebook("title")) for key, ruleset in rulesets().items()]
    form.field("ruleset", "choice", choices=titles)
    form.choice("pace", "paces", PACES)
    form.toggles("show_odds", "review_losses")
    form.section("approve")
    for place, encounter in enumerate(encounters):
        form.field(f"approve.{rules.ruleset.key}.{place}", "toggle", say.name("encounter", encounter))
    form.section("rulings", summary=[SAY("settings.next_voyage")])
    for key, field in type(rules.rulings).model_fields.items():
        label, reason = say(f"ruling.{key}.name"), say(f"ruling.{key}.reason")
        choices = [
            Choice(key=each, label=say.name("setting" if f"setting.{each}" in say else "skill", each))
            for each in field.examples or ()
        ]
        kind: Kind = "toggle" if field.annotation is bool else "choice" if choices else "number"
        form.field(f"rulings.{key}", kind, label, choices=choices, note=reason, wide=True)
    return [section for section in form.sections if section.fields]


def _apply_to_voyages(voyages: WorldVoyages, settings: Settings) -> None:
    """What stops for the GM changes at once. Rulings do not, since a voyage keeps its rules."""
    for voyage in voyages.unsettled():
        voyage.save.controls.waved_through = settings.waved_through.get(voyage.ruleset.key, [])
        voyage.save.controls.review_losses = settings.review_losses
        voyages.touch(voyage)
