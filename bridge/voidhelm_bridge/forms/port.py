"""The Make port dialog. The port call's own ruleset lays it out, and the call is stored as a voyage is."""

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Form, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.prompts import PACES
from voidhelm_rules.text import because

from ..config.phrases import SAY
from ..play.escorts import brought_in
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.journeys import Choices, PortCall
from ..state.ports import PROFIT_FACTOR, RememberedAnswers
from ..state.transaction import WorldTransaction
from ..state.world import Settings
from .departure import Departure, chosen_pace, controls_for, depart, quote_for, require_free, under_way
from .filling import fill, pruned, show_problems
from .outcome import Done, Outcome, Show
from .port_place import PORT, Berth, berth_of, lanes_on_sale
from .ships.corrections import corrections
from .ships.draft import Draft
from .ships.ship_draft import ShipDraft

QUOTED = ("port", "services")
"""The sections that depend on a reading of the whole draft."""


def port_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    if not (rules := world.rules.in_force().port):
        raise Refusal("no_ports")
    if voyage := under_way(world, order):
        return Done(voyage)
    ship, settings = ShipDraft(world, request, order, rules), Settings.of(world.documents)
    require_free(world, ship)
    last = world.voyages.last_of(order.subject)
    sailed = world.voyages.sailed_before(last)
    berth = berth_of(world, ship, brought_in(world.voyages, ship.record) or sailed)
    answers = RememberedAnswers(world.documents, ship.record.id, berth.place, ship.in_secret)
    start = _to_begin_with(world, ship, berth, answers.recall())
    ship.basis.rests_on("port", start)
    ship.start.fields |= {"port": start, "pace": "orders" if ship.in_secret else settings.pace}

    def apply(draft: Draft, path: str, value: str | bool) -> None:
        if path != "port.kind" or value in berth.kinds:
            ship.apply(draft, path, value)

    draft, sections = fill(ship.start, ship.basis.edits, lambda each: _lay_out(ship, berth, each), apply)
    given, aboard, paths = draft.tidied()
    pace = chosen_pace(given, settings)
    view = FormView(
        title=SAY("port.title", ship=str(look_up(given, "ship.name") or "")),
        ruleset=ship.ruleset.key,
        notes=ship.remarks,
        sections=sections,
        submit=SAY("port.submit"),
        quote=quote_for(world, order),
    )
    try:
        plan = rules.plan({key: value for key, value in given.items() if key != "pace"})
    except BadInput as bad:
        # Nobody is scolded for what they have not had time to choose.
        due = (each for each in bad.problems if order.submit or not (each.key == "port" or _is_blank(each)))
        view.problems = show_problems(sections, map(_in_plain_words, due), paths)
        return Show(ship.basis.stamp(view))
    if not ship.basis.submitted:
        return Show(ship.basis.stamp(view))

    wanted = plan.model_dump(mode="json", include={"port"})["port"]
    # A kind that merely came from the chart is not kept, or it would outlast a change to the chart.
    gm_chose_kind = request.sender.gm and wanted["kind"] != start["kind"]
    answers.keep({key: value for key, value in wanted.items() if key != "kind" or gm_chose_kind})
    call = PortCall(
        place=berth.place,
        after=sailed.id if sailed else "",
        journey=last.part_of if last and last.is_halted else None,
        lane=berth.lanes.get(str(wanted.get("charts"))),
    )
    controls = controls_for(settings, plan, pace, request.sender.gm)
    notes = corrections(ship, draft, sections)
    departure = Departure(plan, aboard, controls, Choices(), None, notes, call=call)
    return Done(depart(world, ship, departure, last))


def _is_blank(problem: Problem) -> bool:
    return problem.key.startswith("port.") and problem.is_missing


def _in_plain_words(problem: Problem) -> Problem:
    """A file's reader is told of its `[port]` table, which the dialog does not have."""
    return Problem("", because(SAY("port.choose"))) if problem.key == "port" else problem


def _to_begin_with(world: WorldTransaction, ship: ShipDraft, berth: Berth, remembered: Raw) -> Raw:
    """`[port]` before any edit. The GM's kind for the place holds until the chart has a port there."""
    start = remembered | {"name": berth.name, "lanes": lanes_on_sale(world, berth)}
    if "kind" not in start or (berth.place and berth.kinds[0] == PORT):
        start["kind"] = berth.kinds[0]
    known = ship.ruleset.plan_type.model_fields["port"].annotation.model_fields
    return {key: value for key, value in start.items() if key in known}


def _lay_out(ship: ShipDraft, berth: Berth, draft: Draft) -> list[Section]:
    """Quotes come from the draft without its blanks, and the ship's rows from the draft as it was typed."""
    form = Form(ship.say, pruned(draft.whole()) | {"rulings": ship.rules.rulings}, ship.ruleset.plan_type)
    ship.ruleset.form(form, ship.rules.tables)
    quoted = [section for section in form.sections if section.key in QUOTED]
    place, start = quoted[0], ship.start.fields["port"]
    fixed = {"port.name"} if berth.place else set()
    if PROFIT_FACTOR in start and not ship.request.sender.gm:
        fixed.add(f"port.{PROFIT_FACTOR}")
    for field in place.fields:
        if field.path == "port.kind":
            field.choices = [each for each in field.choices if each.key in (*berth.kinds, start["kind"])]
        if field.path in fixed:
            place.summary.append(SAY("port.fixed", label=field.label, value=field.value))
    pace = Form(SAY, draft.fields)
    pace.section("orders")
    pace.choice("pace", "paces", PACES)
    place.fields = [field for field in place.fields if field.path not in fixed] + pace.sections[0].fields
    return quoted + [section for section in ship.lay_out(draft) if section.key not in QUOTED]
