"""The Navigate dialog."""

from contextlib import suppress

from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Choice, Form, Section, look_up
from voidhelm_rules.inputs import Raw
from voidhelm_rules.prompts import PACES
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import OddsWanted, WorldTransaction
from ..state.voyage import Unreadable
from ..state.world import ChartedRoute
from .departure import depart
from .filling import Edits, fill, pruned, show_problems
from .officers import without_sheets
from .ship_draft import ShipDraft


def voyage_form(sitting: WorldTransaction, request: Request, order: FillForm) -> FormView | str:
    if not order.subject:
        raise Refusal("no_such_ship")
    last = sitting.store.voyages.latest_of(sitting.world, order.subject)
    if order.submit and order.quote != (last.id if last else ""):
        raise Refusal("stale_dialog")
    if last and last.ending is None:
        # A damaged voyage must not keep its ship in port for ever.
        with suppress(Unreadable):
            return sitting.passage(last.id).id

    muster, settings = ShipDraft(sitting, request, order), sitting.settings()
    book = {
        key: each for key, each in sitting.every(ChartedRoute).items() if each.ruleset == muster.ruleset.key
    }

    def apply(draft: Raw, path: str, value: str | bool) -> None:
        muster.apply(draft, path, value)
        if path == "book" and value in book:
            draft["route"] = dict(book[str(value)].values)

    def lay_out(draft: Raw) -> list[Section]:
        sections = muster.lay_out(draft)
        _add_table_fields(sections, draft, book, muster)
        return sections

    draft, sections = fill(muster.draft | {"pace": settings.pace}, order.edits, lay_out, apply)
    paths: dict[str, str] = {}
    voyage = pruned(draft, paths)
    pace = next((pace for pace in PACES if pace == voyage.get("pace")), settings.pace)
    officers, shows_odds = voyage["officers"], settings.show_odds or request.sender.gm
    view = FormView(
        title=SAY("title.navigate", ship=str(look_up(draft, "ship.name") or "")),
        ruleset=muster.ruleset.key,
        notes=muster.remarks,
        sections=sections,
        submit=SAY("submit.depart"),
        quote=last.id if last else "",
        no_odds=SAY("odds.unready" if shows_odds else "odds.hidden"),
    )
    try:
        plan = muster.rules.plan(
            {key: voyage[key] for key in voyage if key not in ("book", "pace")}
            | {"officers": without_sheets(officers)}
        )
    except BadInput as bad:
        view.problems = show_problems(
            sections, (p for p in bad.problems if order.submit or _is_due(p)), paths
        )
        return view

    if order.submit:
        return depart(muster, plan, officers, pace, _corrections(muster, draft, sections, order.edits))
    view.notes += plan.warnings(muster.say)
    view.odds = shows_odds
    sitting.forecast = OddsWanted(plan, settings.show_odds) if view.odds else None
    return view


def _is_due(problem: Problem) -> bool:
    """Nobody is scolded for a route that they have not had time to fill in."""
    return not (problem.key.startswith("route") and problem.is_missing)


def _add_table_fields(
    sections: list[Section], draft: Raw, book: dict[str, ChartedRoute], muster: ShipDraft
) -> None:
    form = Form(SAY, draft)
    form.section("route")
    if book:
        choices = [Choice(key="", label=SAY("book.none"))] + [
            Choice(
                key=key,
                label=SAY(
                    "book.entry",
                    name=each.name,
                    charts=muster.say.name("charts", each.values.get("charts", "")),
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


def _corrections(muster: ShipDraft, draft: Raw, sections: list[Section], edits: Edits) -> list[Text]:
    """Each difference from what the sheets said, other than to tracks, so that the whole table sees it."""
    bound = muster.readings[muster.subject].cells if muster.subject in muster.readings else {}
    told = []
    for section in sections:
        for field in (each for each in section.fields if each.path in edits):
            root, _, rest = field.path.partition(".")
            row = look_up(muster.draft, section.key) if root == "officers" else None
            on_a_sheet = (
                rest.partition(".")[0] in muster.found.get(muster.subject, ())
                if root == "ship"
                else row and "sheet" in row
            )
            if not on_a_sheet or rest in bound or field.kind not in ("text", "number"):
                continue
            was, now = (str(look_up(each, field.path) or "") for each in (muster.draft, draft))
            if was != now:
                told.append(
                    SAY(
                        "line.corrected",
                        where=section.title,
                        label=field.label,
                        was=was or "–",
                        now=now or "–",
                    )
                )
    return told
