"""Makes what the GM sees of a voyage. `public.py` makes the players' share of it."""

from voidhelm_rules.engine.holds import HOLD
from voidhelm_rules.events import Fact
from voidhelm_rules.text import signed
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY, explanation
from ..protocol.journeys import ShownJourney
from ..protocol.shown import Gauge, GmView, Trouble, Turn, View
from ..state.opening import CannotOpen
from ..state.voyage import StoredVoyage
from . import approval, escorts, holding
from .clock import offer_text
from .dates import shown_dates
from .secret_views import shown_secret


def commanders(voyage: StoredVoyage) -> list[str]:
    """Whose owners may decide for the ship: the ship's own, and its officers'."""
    owners = voyage.setup.owners if voyage.state.owners is None else voyage.state.owners
    return [*owners, *voyage.setup.seats.values()]


def turn_of(voyage: StoredVoyage) -> Turn | None:
    prompt = approval.question(voyage) if voyage.state.unapproved else voyage.save.prompt
    prompt, setup = holding.question(voyage) if voyage.state.on_hold else prompt, voyage.setup
    if prompt is None:
        return None
    if prompt.gm:
        waiting = SAY("waiting.scene" if prompt.key.startswith(HOLD) else "waiting.gm")
        return Turn(waiting=waiting, prompt=prompt, owners=[])
    if prompt.seat is not None and prompt.seat in setup.seats:
        name = voyage.plan.officers[prompt.seat].name
        return Turn(
            waiting=SAY("waiting.officer", name=name), prompt=prompt, owners=[setup.seats[prompt.seat]]
        )
    return Turn(waiting=SAY("waiting.table"), prompt=prompt, owners=commanders(voyage))


def shown_journey(voyage: StoredVoyage) -> ShownJourney | None:
    journey, outcome = voyage.part_of, voyage.state.outcome
    if journey is None:
        return None
    return ShownJourney(
        places=journey.places,
        leg=journey.leg,
        state="halted" if voyage.is_halted else "over" if voyage.save.ending else "sailing",
        owners=commanders(voyage),
        next_voyage=outcome.next_voyage,
        astray=outcome.astray and not outcome.next_voyage,
        placed=outcome.placed,
    )


def private_view(voyage: StoredVoyage, troubles: list[Trouble]) -> View:
    save, state, say = voyage.save, voyage.state, voyage.builder.say
    modifiers = [
        SAY(
            "modifier.lasting" if each.lasting else "modifier.next",
            label=each.label,
            value=signed(each.value),
        )
        for each in save.controls.modifiers
    ]
    return View(
        voyage=voyage.id,
        revision=state.revision,
        ruleset=voyage.ruleset.key,
        subject=voyage.setup.subject,
        ship=voyage.plan.ship.name,
        heading=voyage.plan.heading(say),
        ending=say.name("ending", save.ending) if save.ending else None,
        pace=save.controls.pace,
        owners=commanders(voyage),
        done=save.status.done,
        needed=save.status.needed,
        facts=[*save.status.facts, *escorts.facts(voyage)],
        gauges=[_gauge(voyage, key) for key in save.tracks if key.is_ships_own],
        dates=shown_dates(voyage),
        journey=shown_journey(voyage),
        turn=turn_of(voyage),
        gm=GmView(
            secrets=state.secrets,
            actions=save.status.actions,
            modifiers=modifiers,
            troubles=troubles,
            clock=offer_text(voyage),
            may_hold=holding.may_hold(voyage),
            secret=shown_secret(voyage),
        ),
    )


def unopened_view(refusal: CannotOpen) -> View:
    """All that is known of a voyage that cannot be opened, so that the GM has somewhere to abandon it."""
    summary = refusal.summary
    return View(
        voyage=summary.id,
        revision=0,
        ruleset="",
        subject=summary.subject,
        ship=summary.ship,
        heading=summary.heading,
        ending=SAY.name("ending", summary.ending) if summary.ending else None,
        pace="decisions",
        owners=[],
        done=0,
        needed=0,
        facts=[Fact(label=SAY("fact.unopened"), value=explanation(refusal), alarming=True)],
        gauges=[],
        turn=None,
        gm=GmView(secrets=[], actions={}, modifiers=[], troubles=[], clock=None),
    )


def _gauge(voyage: StoredVoyage, key: TrackKey) -> Gauge:
    tracks, levels = voyage.save.tracks, voyage.builder.levels(key)
    return Gauge(
        key=key,
        label=voyage.builder.track_label(key),
        level=tracks[key],
        most=tracks.get(key.maximum),
        state=levels[tracks[key]] if levels else None,
    )
