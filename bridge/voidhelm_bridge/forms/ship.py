"""The small sheet of a ship that Voidhelm keeps itself, where the game system has none."""

from typing import Any

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Raw, validate
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..sheets.reading import officer_model, ship_model
from ..state.ships import SHEETLESS
from ..state.transaction import WorldTransaction
from .draft import Draft
from .filling import fill, show_problems
from .outcome import Done, Outcome, Show
from .ship_draft import ShipDraft

VOYAGE_ONLY = ("route", "orders")


def ship_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    ship, gm = ShipDraft(world, request, order), request.sender.gm
    record = ship.record
    if record.has_actor:
        raise Refusal("no_such_ship")
    users = [each for each in request.surroundings.directory if each.type == "User"]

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
            form.field(f"owners.{place}", "toggle", Text(en=user.name))
        if record.id:
            form.field("scrap", "toggle", wide=True)
        return sections + form.sections if gm else sections

    ship.start.fields["owners"] = [not record.id or user.uuid in record.owners for user in users]
    if not record.id:
        ship.start.fields["ship"] |= ship.ruleset.new_ship
    draft, sections = fill(ship.start, order.edits, lay_out, ship.apply)
    if order.submit and draft.fields.get("scrap"):
        last = world.voyages.latest_of(record.id)
        if last and last.ending is None:
            raise Refusal("under_way")
        world.ships.remove(record.id)
        return Done()

    given, aboard, paths = draft.tidied()
    checked, problems = _checked(ship.ruleset, given)
    if problems or not order.submit:
        due = [problem for problem in problems if order.submit or not problem.is_missing]
        elsewhere = show_problems(sections, due, paths)
        view = FormView(
            title=SAY("title.ship", ship=record.name) if record.id else SAY("title.new_ship"),
            ruleset=ship.ruleset.key,
            notes=[*ship.remarks, SAY("muster.removing")],
            sections=sections,
            problems=elsewhere,
            submit=SAY("submit.save"),
        )
        return Show(view)

    record.id = record.id or SHEETLESS + world.new_id()
    if gm:
        record.owners = [user.uuid for user, owns in zip(users, draft.fields["owners"], strict=True) if owns]
    sailing = {officer.sheet for officer in aboard}
    record.ashore = [uuid for uuid in request.surroundings.party if uuid not in sailing]
    ship.remember(checked[0], aboard, checked[1:])
    return Done()


def _checked(ruleset: AnyRuleset, given: Raw) -> tuple[list[Any], list[Problem]]:
    """The ship and then each officer. It may be saved with no navigator yet, so they are checked apart."""
    parts = {"ship": (ship_model(ruleset), given["ship"])}
    parts |= {f"officers.{seat}": (officer_model(ruleset), row) for seat, row in enumerate(given["officers"])}
    checked, problems = [], list[Problem]()
    for path, (model, typed) in parts.items():
        try:
            checked.append(validate(model, typed, path))
        except BadInput as bad:
            problems += bad.problems
    return checked, problems
