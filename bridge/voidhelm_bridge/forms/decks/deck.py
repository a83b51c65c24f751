"""The GM's window for a deck: its name, and when it plays."""

from itertools import islice

from voidhelm_rules.decks import DECK_KINDS, Deck
from voidhelm_rules.engine.deck_files import deck_problems
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Raw, spelt, validate
from voidhelm_rules.places import Chart

from ...config.phrases import SAY
from ...play.deck_edits import own_decks
from ...play.deck_names import new_deck_at
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import FormView
from ...state.deck_places import id_on_chart, lane_name, name_of_where, with_id
from ...state.transaction import WorldTransaction
from ..chart.chart_forms import chart_for_gm
from ..chart.place import MOST_SUGGESTIONS, regions_of
from ..filling import fill, pruned, show_problems
from ..outcome import Done, Outcome, Show

BY_CHANCE = ("region", "place", "lane")


def deck_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    """Its subject is a deck's id. For a new deck it is a place's or a lane's, or empty."""
    chart, rules, decks = chart_for_gm(world, request), world.rules.in_force(), own_decks(world)
    old = decks.by_id.get(order.subject) or new_deck_at(chart, order.subject)
    if order.subject and not old:
        raise Refusal("no_such_deck")
    rows = list(rules.ruleset.encounters(rules.tables))
    # Each kind has a field of its own for `where`, so that a region's name is never taken for a place's.
    base: Raw = {"kind": "loose", "row": next(iter(rows), "")}
    if old:
        where = next(filter(old.is_for_row, rows), name_of_where(chart, old))
        base |= old.model_dump(include={"name", "kind", "chance", "stock"}) | {old.kind: where}

    draft, sections = fill(base, order.edits, lambda draft: _lay_out(draft, chart, rules, rows))
    title = SAY("deck_form.title", name=old.name) if old and old.id else SAY("deck_form.new")
    view = FormView(title=title, ruleset=rules.ruleset.key, sections=sections, submit=SAY("submit.save"))
    if not order.submit:
        return Show(view)
    kind = draft["kind"]
    typed = {key: draft.get(key) for key in ("name", "kind", "chance", "stock")}
    try:
        deck = validate(Deck, pruned(typed | {"where": "" if kind == "loose" else draft.get(kind)}))
        if problems := list(deck_problems(deck, rules.ruleset, rules.tables)):
            raise BadInput(problems)
    except BadInput as bad:
        at_fields = (Problem(kind if key == "where" else key, cause) for key, cause in bad.problems)
        view.problems = show_problems(sections, at_fields)
        return Show(view)
    kept = {"id": old.id, "events": old.events} if old else {}
    if old and (deck.kind, deck.where) == (old.kind, name_of_where(chart, old)):
        kept["where"] = old.where
    decks.put(with_id(chart, deck.model_copy(update=kept)))
    return Done()


def _lay_out(draft: Raw, chart: Chart, rules: Rules, rows: list[str]) -> list[Section]:
    form, kind = Form(SAY, draft, Deck), draft["kind"]
    form.section("deck", SAY("deck_form.deck"))
    form.field("name", "text", SAY("chart_form.name"), wide=True)
    kinds = [
        Choice(key=key, label=SAY(f"deck_form.kind.{key}")) for key in DECK_KINDS if rows or key != "row"
    ]
    form.field("kind", "choice", SAY("deck_form.plays"), choices=kinds, wide=True)
    if kind == "row":
        say = rules.ruleset.speaking(rules.tables)
        choices = [Choice(key=row, label=say.name("encounter", row)) for row in rows]
        form.field("row", "choice", SAY("deck_form.row"), choices=choices, wide=True)
        form.field("stock", "toggle", SAY("deck_form.stock"), wide=True)
    elif kind in BY_CHANCE:
        typed, known = draft.get(kind), _known(chart, rules, kind)
        note = SAY(f"deck_form.note.{kind}")
        is_listed = spelt(typed, known) or spelt(f"the {typed}", known)
        if typed and known and not (is_listed or id_on_chart(chart, kind, typed)):
            note = SAY(f"deck_form.unknown.{kind}")
        form.field(kind, "text", SAY(f"deck_form.{kind}"), suggestions=known, note=note)
        form.field("chance", "number", SAY("deck_form.chance"), note=SAY("deck_form.note.chance"))
    return form.sections


def _known(chart: Chart, rules: Rules, kind: str) -> list[str]:
    if kind == "region":
        return regions_of(chart, rules)
    places = (place.name for place in chart.places.values())
    lanes = (lane_name(chart, lane) for lane in chart.lanes.values())
    return sorted(islice(places if kind == "place" else lanes, MOST_SUGGESTIONS))
