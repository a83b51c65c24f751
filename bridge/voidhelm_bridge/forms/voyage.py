"""The Navigate dialog."""

from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.forecast.deck_orders import with_queue
from voidhelm_rules.form import Choice, Form, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.plan import Plan
from voidhelm_rules.prompts import PACES
from voidhelm_rules.text import Phrasebook

from ..config.phrases import SAY
from ..play.journeys import has_arrived
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.decks import queue_of
from ..state.transaction import WorldTransaction
from ..state.world import ChartedRoute, Settings
from .choices import chosen, recall
from .course import CourseDraft, chart_of, uses_chart
from .departure import Departure, chosen_pace, controls_for, depart, quote_for, require_free, under_way
from .escorts import Company
from .filling import fill, show_problems
from .outcome import Done, OddsWanted, Outcome, Show
from .ships import in_secret
from .ships.corrections import corrections
from .ships.draft import Draft
from .ships.ship_draft import ShipDraft

Book = dict[str, ChartedRoute]


def voyage_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    if voyage := under_way(world, order):
        return Done(voyage)

    company, settings = Company(world, request, order), Settings.of(world.documents)
    with company.reading():
        ship = ShipDraft(world, request, order)
    require_free(world, ship)
    last = world.voyages.last_of(order.subject)
    ship.start.fields["pace"] = settings.pace
    if sailed := world.voyages.sailed_before(last):
        recall(ship, sailed)
    # A port call that a journey waited on knows whether that journey was then stopped.
    journeyed = last if last and last.part_of else sailed
    if ship.in_secret and not (sailed and sailed.is_secret):
        ship.start.fields["pace"] = "orders"
    course = CourseDraft(chart_of(world, ship), ship, journeyed) if uses_chart(world, ship) else None
    draft, sections = _filled(ship, course, {} if course or ship.in_secret else _route_book(world, ship))
    sections += company.section()
    given, aboard, paths = draft.tidied()
    pace = chosen_pace(given, settings)
    try:
        plans, problems = _plans(ship, course, given | company.entries(ship), sections), []
    except BadInput as bad:
        plans, problems = {}, [each for each in bad.problems if order.submit or _is_due(each)]

    key = course.chosen if course else ""
    if plans and ship.basis.submitted:
        plan, notes = plans[key][0], corrections(ship, draft, sections)
        controls = controls_for(settings, plan, pace, request.sender.gm)
        choices = chosen(ship, draft, given, None if pace == settings.pace else pace)
        departure = Departure(plan, aboard, controls, choices, course.journey() if course else None, notes)
        return Done(depart(world, ship, departure._replace(escorts=list(company.sailing.values())), last))

    shows_odds = settings.show_odds or request.sender.gm
    view = FormView(
        title=SAY("title.navigate", ship=str(look_up(given, "ship.name") or "")),
        ruleset=ship.ruleset.key,
        notes=ship.remarks,
        problems=show_problems(sections, problems, paths),
        sections=sections,
        submit=SAY("submit.depart"),
        quote=quote_for(world, order),
        odds=shows_odds and bool(plans),
        no_odds=SAY("odds.unready" if shows_odds else "odds.hidden"),
    )
    view.sections[:0] = in_secret.section(world, request, ship.record, ship.in_secret, "secret.sail")
    if last and last is sailed and not has_arrived(last) and ship.ruleset.port:
        view.notes.append(SAY("course.ways_out"))
    if course:
        course.complete(view, is_wanting=order.submit and not (plans or problems))
    view.notes += dict.fromkeys(each for plan in plans.get(key, ()) for each in plan.warnings(ship.say))
    if key in plans:
        view.notes += ship.ruleset.route_warnings(plans[key], ship.say)
    if not view.odds:
        return Show(ship.basis.stamp(view), None)
    queue = queue_of(world.documents, ship.record.id)
    plans = {way: [with_queue(first, queue), *later] for way, (first, *later) in plans.items()}
    return Show(ship.basis.stamp(view), OddsWanted(plans, settings.show_odds and not ship.in_secret, key))


def _route_book(world: WorldTransaction, ship: ShipDraft) -> Book:
    routes = world.documents.every(ChartedRoute)
    return {key: route for key, route in routes.items() if route.ruleset == ship.ruleset.key}


def _filled(ship: ShipDraft, course: CourseDraft | None, book: Book) -> tuple[Draft, list[Section]]:
    def apply(draft: Draft, path: str, value: str | bool) -> None:
        ship.apply(draft, path, value)
        if path == "book" and value in book:
            draft.fields["route"] = dict(book[str(value)].values)

    def lay_out(draft: Draft) -> list[Section]:
        sections = ship.lay_out(draft)
        _add_table_fields(sections, draft, book, ship.say)
        return course.without_route(draft, sections) if course else sections

    return fill(ship.start, ship.basis.edits, lay_out, apply)


def _plans(
    ship: ShipDraft, course: CourseDraft | None, given: Raw, sections: list[Section]
) -> dict[str, list[Plan]]:
    """The legs of each way, by its key. Raises `BadInput`.

    A value that the dialog hides cannot be put right, so it gives way if it objects.
    """
    given = {key: value for key, value in given.items() if key not in ("book", "pace")}

    def attempt() -> dict[str, list[Plan]]:
        return course.plans(given) if course else {"": [ship.rules.plan(given)]}

    try:
        return attempt()
    except BadInput as bad:
        shown = {field.path for section in sections for field in section.fields}
        for path in {problem.key for problem in bad.problems} - shown:
            part, _, key = path.partition(".")
            if isinstance(look_up(given, path), str | int | float) and key in given[part]:
                del given[part][key]
        return attempt()


def _is_due(problem: Problem) -> bool:
    """Nobody is scolded for a route that they have not had time to fill in."""
    return not (problem.key.startswith("route") and problem.is_missing)


def _add_table_fields(sections: list[Section], draft: Draft, book: Book, say: Phrasebook) -> None:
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
