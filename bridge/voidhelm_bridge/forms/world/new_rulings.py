"""Offers the GM of a world from 0.1.0, once, the pace and the rulings that a new world starts with."""

from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Raw

from ...config.phrases import SAY
from ...play.rights import require_gm
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import FormView
from ...state.transaction import WorldTransaction
from ...state.world import Settings
from ..filling import fill
from ..outcome import Done, Outcome, Show


def new_rulings_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    """Showing it is the offer, so a GM who closes the window keeps the old rules and is left in peace."""
    require_gm(request.sender)
    settings, rules = Settings.of(world.documents), world.rules.in_force()
    ruleset, say = rules.ruleset, rules.ruleset.phrasebook
    offered = {key: new for key, new in ruleset.new_rulings.items() if getattr(rules.rulings, key) != new}

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section("new_rulings", summary=[SAY("settings.next_voyage")])
        form.field("key_rolls", "toggle", note=SAY("settings.key_rolls"), wide=True)
        for key in offered:
            label, reason = say(f"ruling.{key}.name"), say(f"ruling.{key}.reason")
            form.field(f"take.{key}", "toggle", label, note=reason, wide=True)
        return form.sections

    base: Raw = {"key_rolls": True, "take": dict.fromkeys(offered, True)}
    draft, sections = fill(base, order.edits, lay_out)
    if order.submit:
        taken = {key: new for key, new in offered.items() if draft["take"][key]}
        settings.rulings[ruleset.key] = settings.rulings.get(ruleset.key, {}) | taken
        settings.pace = "key_rolls" if draft["key_rolls"] else settings.pace
    if order.submit or settings.to_be_offered:
        settings.to_be_offered = False
        world.documents.put(settings)
    if order.submit:
        return Done()
    title, notes = SAY("title.new_rulings"), [SAY("settings.offer")]
    return Show(
        FormView(title=title, ruleset=ruleset.key, notes=notes, sections=sections, submit=SAY("submit.save"))
    )
