"""The GM's windows for an event: one for a deck, and one made up on the spot."""

from voidhelm_rules.decks import Deck, DeckEvent
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Refusal
from voidhelm_rules.form import Choice
from voidhelm_rules.inputs import Raw
from voidhelm_rules.text import Text

from ...config.phrases import SAY
from ...play.deck_edits import loose_deck, own_decks
from ...play.deck_names import new_deck_at, title_of
from ...play.logbook import Logbook
from ...play.rights import require_paired_gm
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import FormView
from ...state.decks import WorldDecks
from ...state.transaction import WorldTransaction
from ..chart.chart_forms import chart_for_gm
from ..filling import fill, show_problems
from ..outcome import Done, Outcome, Show
from .event_fields import EventFields

NEW_DECK = "?new"


def event_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    """Its subject is `deck/event`. For a new event it is a deck's id, a place's or a lane's, or empty."""
    chart, rules, decks = chart_for_gm(world, request), world.rules.in_force(), own_decks(world)
    home, old = decks.by_id.get(order.subject), None
    if not home and (held := decks.holding(order.subject.rpartition("/")[2])):
        home, old = held
    elif not home and (here := new_deck_at(chart, order.subject)):
        home = next((deck for deck in decks.by_id.values() if deck.where == here.where), here)
    is_gone = bool(order.subject and not home)
    home = home or loose_deck(decks)
    offered = _offered(decks, home)

    base = (EventFields(rules).draft_of(old) if old else {}) | {"deck": home.id or NEW_DECK}
    title = SAY("event_form.title", name=title_of(old)) if old else SAY("event_form.new")
    view = FormView(title=title, sections=[], submit=SAY("submit.save"))
    view.notes = [SAY("event_form.gone")] if is_gone else []
    if not (filled := _filled(rules, order, view, base, _choices(offered))):
        return Show(view)
    event, deck = filled
    decks.put_event(offered.get(deck, home), event.model_copy(update={"id": old.id if old else ""}))
    return Done()


def improvise_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    require_paired_gm(request)
    voyage = world.voyages[order.voyage]
    if voyage.save.ending:
        raise Refusal("voyage_over")
    rules, decks = world.rules.in_force(voyage.ruleset.key), own_decks(world, voyage.ruleset.key)
    offered = _offered(decks, loose_deck(decks))
    choices = [Choice(key="", label=SAY("event_form.not_kept")), *_choices(offered)]

    at_once = world.voyages.game(voyage).can_be_interrupted()
    submit = SAY("event_form.play_now" if at_once else "event_form.play_next")
    title = SAY("event_form.improvise", ship=voyage.plan.ship.name)
    view = FormView(
        title=title, sections=[], submit=submit, notes=[] if at_once else [SAY("event_form.waits")]
    )
    if not (filled := _filled(rules, order, view, {}, choices)):
        return Show(view)
    event, deck = filled
    event = event.model_copy(update={"id": world.new_id()})
    if deck in offered:
        decks.put_event(offered[deck], event)
    with Logbook.of(world).playing(voyage, request) as game:
        game.improvise(event)
    return Done()


def _offered(decks: WorldDecks, home: Deck) -> dict[str, Deck]:
    return decks.by_id | {home.id or NEW_DECK: home}


def _choices(decks: dict[str, Deck]) -> list[Choice]:
    return [Choice(key=key, label=Text(en=deck.name)) for key, deck in decks.items()]


def _filled(
    rules: Rules, order: FillForm, view: FormView, base: Raw, decks: list[Choice]
) -> tuple[DeckEvent, str] | None:
    """The event that was submitted and the key of its deck, or else nothing, and `view` is ready to show."""
    fields = EventFields(rules)
    draft, view.sections = fill(base, order.edits, lambda draft: fields.lay_out(draft, decks))
    view.ruleset = rules.ruleset.key
    try:
        return (fields.event_of(draft), draft.get("deck", "")) if order.submit else None
    except BadInput as bad:
        view.problems = show_problems(view.sections, bad.problems)
        return None
