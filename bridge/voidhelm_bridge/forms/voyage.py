"""The Navigate dialog."""

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Choice, Form, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import Plan
from voidhelm_rules.prompts import PACES
from voidhelm_rules.text import Phrasebook

from ..config.phrases import SAY
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction
from ..state.world import ChartedRoute, Settings
from .corrections import corrections
from .departure import depart
from .draft import Draft
from .filling import fill, show_problems
from .outcome import Done, OddsWanted, Outcome, Show
from .ship_draft import ShipDraft


def voyage_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    if not order.subject:
        raise Refusal("no_such_ship")
    last = world.voyages.latest_of(order.subject)
    if order.submit and order.quote != (last.id if last else ""):
        raise Refusal("stale_dialog")
    if last and last.ending is None and not world.voyages.is_damaged(last.id):
        return Done(last.id)

    ship, settings = ShipDraft(world, request, order), Settings.of(world.documents)
    routes = world.documents.every(ChartedRoute)
    book = {key: route for key, route in routes.items() if route.ruleset == ship.ruleset.key}

    def apply(draft: Draft, path: str, value: str | bool) -> None:
        ship.apply(draft, path, value)
        if path == "book" and value in book:
            draft.fields["route"] = dict(book[str(value)].values)

    def lay_out(draft: Draft) -> list[Section]:
        sections = ship.lay_out(draft)
        _add_table_fields(sections, draft, book, ship.say)
        return sections

    basis = ship.basis
    ship.start.fields["pace"] = settings.pace
    draft, sections = fill(ship.start, basis.edits, lay_out, apply)
    given, aboard, paths = draft.tidied()
    pace = next((pace for pace in PACES if pace == given.get("pace")), settings.pace)
    shows_odds = settings.show_odds or request.sender.gm
    view = FormView(
        title=SAY("title.navigate", ship=str(look_up(given, "ship.name") or "")),
        ruleset=ship.ruleset.key,
        notes=ship.remarks,
        sections=sections,
        submit=SAY("submit.depart"),
        quote=last.id if last else "",
        no_odds=SAY("odds.unready" if shows_odds else "odds.hidden"),
    )
    try:
        plan = _plan(ship, given, sections)
    except BadInput as bad:
        view.problems = show_problems(
            sections, (p for p in bad.problems if order.submit or _is_due(p)), paths
        )
        return Show(basis.stamp(view))

    if basis.submitted:
        return Done(depart(world, ship, plan, aboard, pace, corrections(ship, draft, sections)))
    view.notes += plan.warnings(ship.say)
    view.odds = shows_odds
    return Show(basis.stamp(view), OddsWanted({"": plan}, settings.show_odds) if shows_odds else None)


def _plan(ship: ShipDraft, given: Raw, sections: list[Section]) -> Plan:
    """Raises `BadInput`. A value that the dialog hides cannot be put right, so it gives way if it objects."""
    given = {key: value for key, value in given.items() if key not in ("book", "pace")}
    try:
        return ship.rules.plan(given)
    except BadInput as bad:
        shown = {field.path for section in sections for field in section.fields}
        for path in {problem.key for problem in bad.problems} - shown:
            part, _, key = path.partition(".")
            if isinstance(look_up(given, path), str | int | float) and key in given[part]:
                del given[part][key]
        return ship.rules.plan(given)


def _is_due(problem: Problem) -> bool:
    """Nobody is scolded for a route that they have not had time to fill in."""
    return not (problem.key.startswith("route") and problem.is_missing)


def _add_table_fields(
    sections: list[Section], draft: Draft, book: dict[str, ChartedRoute], say: Phrasebook
) -> None:
    form = Form(SAY, draft.fields)
    form.section("route")
    if book:
        choices = [Choice(key="", label=SAY("book.none"))] + [
            Choice(
                key=key,
                label=SAY(
                    "book.entry",
                    name=each.name,
                    charts=say.name("charts", each.values.get("charts", "")),
                ),
            )
            for key, each in book.items()
        ]
        form.field("book", "choice", choices=choices, wide=True)
    form.section("orders")
    form.choice("pace", "paces", PACES)
    sections[0].fields[:0] = form.sections[0].fields
    orders = next((section for section in sections if section.key == "orders"), sections[0])
    orders.fields[:0] = form.sections[1].fields
