"""The small sheet of a ship that Voidhelm keeps itself, where the game system has none."""

from typing import Any

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Raw, validate
from voidhelm_rules.plan import MOST_OFFICERS
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import COMMON, Text, because

from ...config.phrases import SAY
from ...play.commands import follow_record
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import Danger, FormView
from ...sheets.reading import officer_model, ship_model
from ...state.ships import SHEETLESS, Officer, Ship
from ...state.transaction import WorldTransaction
from ...state.voyages import WorldVoyages
from ..filling import fill, show_problems
from ..outcome import Done, Outcome, Show
from . import in_secret
from .draft import Draft
from .remembering import remember
from .ship_draft import ShipDraft

VOYAGE_ONLY = ("route", "orders")
SCRAP = "scrap"


def ship_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    ship, gm = ShipDraft(world, request, order), request.sender.gm
    record = ship.record
    if record.has_actor:
        raise Refusal("no_such_ship")
    listed, basis = [each for each in request.surroundings.directory if each.type == "User"], ship.basis
    basis.rests_on("users", listed)
    users = basis.steady("owners", listed, lambda user: user.uuid)
    may_scrap = gm and bool(record.id)
    if may_scrap and basis.submitted and order.edits.get(SCRAP) is True:
        return _scrap(world, record.id)

    def lay_out(draft: Draft) -> list[Section]:
        sections = [
            section
            for section in ship.lay_out(draft)
            if not all(field.path.startswith(VOYAGE_ONLY) for field in section.fields)
        ]
        sections[0].folded = False
        form = Form(SAY, draft.fields)
        form.section("owners")
        for place, user in enumerate(users):
            if user:
                form.field(f"owners.{place}", "toggle", Text(en=user.name))
        return sections + form.sections if gm else sections

    is_for_all = not (record.id or ship.in_secret)
    ship.start.fields["owners"] = [user and (is_for_all or user.uuid in record.owners) for user in users]
    if not record.id:
        ship.start.fields["ship"] |= ship.ruleset.new_ship
    draft, sections = fill(ship.start, basis.edits, lay_out, ship.apply)
    given, aboard, paths = draft.tidied()
    checked, problems = _checked(ship.ruleset, given)
    problems += _leaving_under_way(world.voyages, record, aboard)
    if problems or not basis.submitted:
        due = [problem for problem in problems if order.submit or not problem.is_missing]
        elsewhere = show_problems(sections, due, paths)
        view = FormView(
            title=SAY("title.ship", ship=record.name) if record.id else SAY("title.new_ship"),
            ruleset=ship.ruleset.key,
            notes=[*ship.remarks, SAY("muster.removing")],
            sections=[
                *in_secret.section(world, request, record, ship.in_secret, "secret.ship"),
                *sections,
            ],
            problems=elsewhere,
            submit=SAY("submit.save"),
        )
        if may_scrap:
            question = SAY("form.scrap", ship=record.name)
            view.danger = Danger(path=SCRAP, label=SAY("field.scrap"), question=question)
        return Show(basis.stamp(view))

    # The party is only left out of a ship that is secret for now, and is back aboard once it is not.
    if not (record.id and ship.in_secret):
        sailing = {officer.sheet for officer in aboard}
        record.ashore = [uuid for uuid in request.surroundings.party if uuid not in sailing]
    record.id = record.id or SHEETLESS + world.new_id()
    in_secret.mark(world, record, ship.in_secret)
    if gm:
        ticks = zip(users, draft.fields["owners"], strict=True)
        record.owners = [user.uuid for user, owns in ticks if user and owns]
    remember(world, ship, checked[0], list(zip(aboard, checked[1:], strict=True)))
    follow_record(world, record.id)
    world.chart.ship_moved()
    return Done()


def _leaving_under_way(voyages: WorldVoyages, record: Ship, aboard: list[Officer]) -> list[Problem]:
    """A typed-in officer's losses are stored with them, so they stay until their voyage is over."""
    voyage, staying = voyages.under_way(record.id), {officer.id for officer in aboard}
    return [
        Problem("officers", because(SAY("muster.sailing", name=str(officer.name))))
        for officer in record.officers
        if voyage and not officer.sheet and officer.id in set(voyage.setup.officers.values()) - staying
    ]


def _scrap(world: WorldTransaction, ship: str) -> Done:
    last = world.voyages.latest_of(ship)
    if (last and last.ending is None) or world.voyages.escorted_by(world.ships[ship]):
        raise Refusal("under_way")
    world.ships.remove(ship)
    world.chart.ship_moved()
    return Done()


def _checked(ruleset: AnyRuleset, given: Raw) -> tuple[list[Any], list[Problem]]:
    """The ship and then each officer. It may be saved with no navigator yet, so they are checked apart."""
    parts = {"ship": (ship_model(ruleset), given["ship"])}
    parts |= {f"officers.{seat}": (officer_model(ruleset), row) for seat, row in enumerate(given["officers"])}
    checked, problems = [], list[Problem]()
    if len(given["officers"]) > MOST_OFFICERS:
        problems.append(Problem("officers", because(COMMON("invalid.too_long", max_length=MOST_OFFICERS))))
    for path, (model, typed) in parts.items():
        try:
            checked.append(validate(model, typed, path))
        except BadInput as bad:
            problems += bad.problems
    return checked, problems
