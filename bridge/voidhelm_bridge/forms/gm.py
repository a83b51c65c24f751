"""The GM's small windows on a voyage: add a modifier, add a loss, and rewind."""

import re
from collections.abc import Callable
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from voidhelm_rules.errors import BadInput, Refusal
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Input, Label, Raw, Whole, validate
from voidhelm_rules.prompts import GmModifier
from voidhelm_rules.text import Text
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..play import reversal
from ..play.logbook import Logbook
from ..play.rights import require_gm
from ..protocol.inbound import FillForm, Request
from ..protocol.shown import FormView
from ..state.transaction import WorldTransaction
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from .filling import fill, pruned, show_problems
from .outcome import Done, Outcome, Show

MOST_MODIFIERS = 20
BEATS_OFFERED = 60

Model = TypeVar("Model", bound=BaseModel)


class Loss(Input):
    track: str
    amount: Annotated[Whole, Field(ge=-1000, le=1000)]
    cause: Label = ""


class Rewind(Input):
    beat: Annotated[Whole, Field(ge=0, le=10**9)]


def _voyage_for_gm(voyages: WorldVoyages, request: Request, order: FillForm) -> StoredVoyage:
    require_gm(request.sender)
    return voyages[order.voyage]


def _filled(
    voyage: StoredVoyage, order: FillForm, model: type[Model], base: Raw, fields: Callable[[Form], None]
) -> Model | Show:
    """What was submitted, if it is sound, or else the form to show."""

    def lay_out(draft: Raw) -> list[Section]:
        form = Form(SAY, draft)
        form.section(order.form)
        fields(form)
        return form.sections

    draft, sections = fill(base, order.edits, lay_out)
    title, submit = SAY(f"title.{order.form}"), SAY(f"submit.{order.form}")
    view = FormView(title=title, ruleset=voyage.ruleset.key, sections=sections, submit=submit)
    try:
        return validate(model, pruned(draft)) if order.submit else Show(view)
    except BadInput as bad:
        view.problems = show_problems(sections, bad.problems)
        return Show(view)


def modifier_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    voyage = _voyage_for_gm(world.voyages, request, order)

    def fields(form: Form) -> None:
        form.texts("label")
        form.field("value", "number", note=voyage.builder.say("form.modifier"))
        form.field("lasting", "toggle", wide=True)

    modifier = _filled(voyage, order, GmModifier, {}, fields)
    if isinstance(modifier, Show):
        return modifier
    if len(voyage.save.controls.modifiers) >= MOST_MODIFIERS:
        raise Refusal("too_many_modifiers", most=MOST_MODIFIERS)
    with Logbook.of(world).playing(voyage, request) as game:
        game.add_modifier(modifier)
    return Done()


def _states_when_opened(voyage: StoredVoyage, quote: str) -> dict[str, int]:
    """The level of each track that has states, as the window's `quote` has it, or else as it is now."""
    tracks, builder = voyage.save.tracks, voyage.builder
    now = {str(track): level for track, level in tracks.items() if builder.track(track).levels}
    return now | dict(zip(now, map(int, re.findall(r"\d{1,4}", quote)), strict=False))


def _states(voyage: StoredVoyage, track: str, opened_at: int) -> list[Choice]:
    """Each state but the present one, keyed by the loss that led to it when the window was opened."""
    builder, level = voyage.builder, voyage.save.tracks[TrackKey(track)]
    harm = 1 if builder.track(track).rising_harms else -1
    others = [
        Choice(key=str(harm * (place - opened_at)), label=state)
        for place, state in enumerate(builder.levels(track))
        if place != level
    ]
    return [Choice(key="", label=builder.say("form.choose")), *others]


def loss_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    """Its subject is the number of the card to put the loss on, or empty for the latest."""
    voyage = _voyage_for_gm(world.voyages, request, order)
    builder = voyage.builder
    tracks = [
        Choice(key=key, label=builder.track_label(key)) for key in voyage.save.tracks if not key.is_maximum
    ]
    if not tracks:
        raise Refusal("no_such_track")
    opened = _states_when_opened(voyage, order.quote)

    def fields(form: Form) -> None:
        form.field("track", "choice", choices=tracks)
        if (track := str(form.value("track"))) in opened:
            form.field("amount", "choice", SAY("loss.becomes"), choices=_states(voyage, track, opened[track]))
        else:
            form.field("amount", "number", note=SAY("loss.negative"))
        form.field("cause", "text", wide=True)

    loss = _filled(voyage, order, Loss, {"track": tracks[0].key}, fields)
    if isinstance(loss, Show):
        loss.view.quote = " ".join(map(str, opened.values()))
        return loss
    card = min(int(order.subject), voyage.state.card) if order.subject.isdecimal() else None
    logbook = Logbook.of(world)
    with logbook.playing(voyage, request) as game:
        game.overrule("override.attach")
        amount = loss.amount if builder.track(loss.track).rising_harms else -loss.amount
        if order.quote and loss.track in opened:
            # The state that was picked is the state meant, even if the sheet has changed since.
            amount += opened[loss.track] - voyage.save.tracks[TrackKey(loss.track)]
        if not game.adjust(
            loss.track, amount, Text(en=loss.cause) if loss.cause else game.say("cause.attached")
        ):
            raise Refusal("no_change")
        logbook.enter(voyage, game, card)
        game.reconsider()
    return Done()


def rewind_form(world: WorldTransaction, request: Request, order: FillForm) -> Outcome:
    voyage = _voyage_for_gm(world.voyages, request, order)
    labels = voyage.rows.checkpoint_labels(voyage.key, BEATS_OFFERED)
    beats = [
        Choice(key=str(beat), label=SAY("rewind.option", back=back, first=label))
        for back, (beat, label) in enumerate(labels.items(), 1)
    ]
    if not beats:
        raise Refusal("nothing_to_undo")

    def fields(form: Form) -> None:
        form.field("beat", "choice", choices=beats, note=SAY("rewind.note"), wide=True)

    chosen = _filled(voyage, order, Rewind, {"beat": order.quote or beats[0].key}, fields)
    if isinstance(chosen, Show):
        # The step shown is the step meant, even if the voyage moves on while the window is open.
        chosen.view.quote = order.quote or beats[0].key
        return chosen
    reversal.rewind(Logbook.of(world), voyage, request, chosen.beat, world.new_seed())
    return Done()
