"""The small sheet of a ship that Voidhelm keeps itself, where the game system has none."""

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Form, Section
from voidhelm_rules.inputs import Raw, validate
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..play.fleet import KEPT
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..sheets.reading import officer_model, ship_model
from ..state.transaction import WorldTransaction
from ..state.world import ShipNotes
from .filling import fill, pruned, show_problems
from .officers import without_sheets
from .ship_draft import ShipDraft

VOYAGE_ONLY = ("route", "orders")


def ship_form(sitting: WorldTransaction, request: Request, order: FillForm) -> FormView | str:
    muster, gm = ShipDraft(sitting, request, order), request.sender.gm
    if not muster.is_kept:
        raise Refusal("no_such_ship")
    users = [each for each in request.surroundings.directory if each.type == "User"]

    def lay_out(draft: Raw) -> list[Section]:
        sections = [
            section
            for section in muster.lay_out(draft)
            if not all(field.path.startswith(VOYAGE_ONLY) for field in section.fields)
        ]
        sections[0].folded = False
        form = Form(SAY, draft)
        form.section("owners")
        for place, user in enumerate(users):
            form.field(f"owners.{place}", "toggle", Text(en=user.name))
        if order.subject:
            form.field("scrap", "toggle", wide=True)
        return sections + form.sections if gm else sections

    owners = [not order.subject or user.uuid in muster.notes.owners for user in users]
    if not order.subject:
        muster.draft["ship"] |= muster.ruleset.new_ship
    draft, sections = fill(muster.draft | {"owners": owners}, order.edits, lay_out, muster.apply)
    if order.submit and draft.get("scrap"):
        return _scrap(sitting, order.subject)

    paths: dict[str, str] = {}
    given = pruned(draft, paths)
    ship, officers, problems = _checked(muster, given)
    if problems or not order.submit:
        due = [problem for problem in problems if order.submit or not problem.is_missing]
        title = SAY("title.ship", ship=muster.notes.ship["name"]) if order.subject else SAY("title.new_ship")
        elsewhere = show_problems(sections, due, paths)
        return FormView(
            title=title,
            ruleset=muster.ruleset.key,
            notes=[*muster.remarks, SAY("muster.removing")],
            sections=sections,
            problems=elsewhere,
            submit=SAY("submit.save"),
        )

    muster.subject = order.subject or KEPT + sitting.services.new_id()
    if gm:
        muster.notes.owners = [user.uuid for user, owns in zip(users, draft["owners"], strict=True) if owns]
    sailing = {row.get("sheet") for row in officers}
    muster.notes.ashore = [uuid for uuid in request.surroundings.party if uuid not in sailing]
    muster.remember(ship, officers)
    return ""


def _checked(muster: ShipDraft, given: Raw) -> tuple[Raw, list[Raw], list[Problem]]:
    """A ship may be saved with no navigator yet, so its parts are checked one by one."""
    parts = {"ship": (ship_model(muster.ruleset), given["ship"])}
    parts |= {
        f"officers.{seat}": (officer_model(muster.ruleset), row)
        for seat, row in enumerate(without_sheets(given["officers"]))
    }
    checked, problems = list[Raw](), list[Problem]()
    for path, (model, raw) in parts.items():
        try:
            checked.append(validate(model, raw, path).model_dump(mode="json"))
        except BadInput as bad:
            problems += bad.problems
    if problems:
        return {}, [], problems
    return (
        checked[0],
        [row | officer for row, officer in zip(given["officers"], checked[1:], strict=True)],
        [],
    )


def _scrap(sitting: WorldTransaction, subject: str) -> str:
    last = sitting.store.voyages.latest_of(sitting.world, subject)
    if last and last.ending is None:
        raise Refusal("under_way")
    sitting.store.documents.remove(sitting.world, ShipNotes, subject)
    return ""
