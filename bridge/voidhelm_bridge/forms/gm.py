"""The GM's small windows on a voyage: add a modifier, add a loss, and rewind."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from voidhelm_rules.errors import BadInput, Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Input, Label, Raw, Whole, validate
from voidhelm_rules.prompts import GmModifier
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..play import logbook, reversal
from ..play.commands import playing
from ..play.rights import require_gm
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from .filling import fill, pruned, show_problems

MOST_MODIFIERS = 20
BEATS_OFFERED = 60

Model = TypeVar("Model", bound=BaseModel)


class Loss(Input):
    track: str
    amount: Annotated[Whole, Field(ge=-1000, le=1000)]
    cause: Label = ""


class Rewind(Input):
    beat: Annotated[Whole, Field(ge=0, le=10**9)]


def _passage(sitting: WorldTransaction, request: Request, order: FillForm) -> StoredVoyage:
    require_gm(request.sender)
    return sitting.passage(order.voyage)


def _filled(
    passage: StoredVoyage, order: FillForm, model: type[Model], base: Raw, fields: Callable[[Form], None]
) -> Model | FormView:
    """What was submitted, if it is sound, or else the form to show."""

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section(order.form)
        fields(form)
        return form.sections

    draft, sections = fill(base, order.edits, lay_out)
    title, submit = SAY(f"title.{order.form}"), SAY(f"submit.{order.form}")
    view = FormView(title=title, ruleset=passage.ruleset.key, sections=sections, submit=submit)
    try:
        return validate(model, pruned(draft)) if order.submit else view
    except BadInput as bad:
        view.problems = show_problems(sections, bad.problems)
        return view


def modifier_form(sitting: WorldTransaction, request: Request, order: FillForm) -> FormView | str:
    passage = _passage(sitting, request, order)

    def fields(form: Form) -> None:
        form.texts("label")
        form.field("value", "number", note=passage.builder.say("form.modifier"))
        form.field("lasting", "toggle", wide=True)

    modifier = _filled(passage, order, GmModifier, {}, fields)
    if isinstance(modifier, FormView):
        return modifier
    if len(passage.save.controls.modifiers) >= MOST_MODIFIERS:
        raise Refusal("too_many_modifiers", most=MOST_MODIFIERS)
    with playing(sitting, passage, request) as game:
        game.add_modifier(modifier)
    return ""


def loss_form(sitting: WorldTransaction, request: Request, order: FillForm) -> FormView | str:
    """Its subject is the number of the card to put the loss on, or empty for the latest."""
    passage = _passage(sitting, request, order)
    builder = passage.builder
    tracks = [
        Choice(key=key, label=builder.track_label(key))
        for key in passage.save.tracks
        if not key.endswith("_max")
    ]
    if not tracks:
        raise Refusal("no_such_track")

    def fields(form: Form) -> None:
        form.field("track", "choice", choices=tracks)
        form.field("amount", "number", note=SAY("loss.negative"))
        form.field("cause", "text", wide=True)

    loss = _filled(passage, order, Loss, {"track": tracks[0].key}, fields)
    if isinstance(loss, FormView):
        return loss
    card = min(int(order.subject), passage.state.card) if order.subject.isdecimal() else None
    with playing(sitting, passage, request) as game:
        game.overrule("override.attach")
        amount = loss.amount if builder.track(loss.track).rising_harms else -loss.amount
        if not game.adjust(
            loss.track, amount, Text(en=loss.cause) if loss.cause else game.say("cause.attached")
        ):
            raise Refusal("no_change")
        logbook.enter(sitting, passage, game, card)
    return ""


def rewind_form(sitting: WorldTransaction, request: Request, order: FillForm) -> FormView | str:
    passage = _passage(sitting, request, order)
    labels = sitting.store.voyages.checkpoint_labels(passage.key, BEATS_OFFERED)
    beats = [
        Choice(key=str(beat), label=SAY("rewind.option", back=back, first=label))
        for back, (beat, label) in enumerate(labels.items(), 1)
    ]
    if not beats:
        raise Refusal("nothing_to_undo")

    def fields(form: Form) -> None:
        form.field("beat", "choice", choices=beats, note=SAY("rewind.note"), wide=True)

    chosen = _filled(passage, order, Rewind, {"beat": order.quote or beats[0].key}, fields)
    if isinstance(chosen, FormView):
        # The step shown is the step meant, even if the voyage moves on while the window is open.
        chosen.quote = order.quote or beats[0].key
        return chosen
    with playing(sitting, passage, request) as game:
        reversal.rewind(sitting, passage, game, chosen.beat)
    return ""
