"""Makes what people see of a voyage.

Secrets are kept from players here, in `for_players` and `card_of`.
"""

from collections.abc import Iterable
from hashlib import sha256

from voidhelm_rules.table import is_ship_track
from voidhelm_rules.text import Text, signed
from voidhelm_rules.tracks import TrackKey

from ..config.phrases import SAY
from ..protocol.shown import Card, Gauge, GmView, Line, Trouble, Turn, View
from ..state.voyage import StoredVoyage


def document_id(*parts: object) -> str:
    """A Foundry document id, which is always the same for the same parts."""
    return sha256(":".join(map(str, parts)).encode()).hexdigest()[:16]


def commanders(passage: StoredVoyage) -> list[str]:
    """Whose owners may decide for the ship: the ship's own, and its officers'."""
    return [*passage.setup.owners, *passage.setup.seats.values()]


def turn_of(passage: StoredVoyage) -> Turn | None:
    prompt, setup = passage.save.prompt, passage.setup
    if prompt is None:
        return None
    if prompt.gm:
        return Turn(waiting=SAY("waiting.gm"), prompt=prompt, owners=[])
    if prompt.seat is not None and prompt.seat in setup.seats:
        name = passage.plan.officers[prompt.seat].name
        return Turn(
            waiting=SAY("waiting.officer", name=name), prompt=prompt, owners=[setup.seats[prompt.seat]]
        )
    return Turn(waiting=SAY("waiting.table"), prompt=prompt, owners=commanders(passage))


def private_view(passage: StoredVoyage, troubles: list[Trouble]) -> View:
    save, state, say = passage.save, passage.state, passage.builder.say
    modifiers = [
        SAY(
            "modifier.lasting" if each.lasting else "modifier.next",
            label=each.label,
            value=signed(each.value),
        )
        for each in save.controls.modifiers
    ]
    clock = SAY("clock.offer", time=span(state.seconds)) if state.clock == "offered" else None
    return View(
        voyage=passage.id,
        revision=state.revision,
        ruleset=passage.ruleset.key,
        subject=passage.setup.subject,
        ship=passage.plan.ship.name,
        heading=passage.plan.heading(say),
        ending=say.name("ending", save.ending) if save.ending else None,
        pace=save.controls.pace,
        owners=commanders(passage),
        done=save.status.done,
        needed=save.status.needed,
        facts=save.status.facts,
        gauges=[_gauge(passage, key) for key in save.tracks if is_ship_track(key)],
        turn=turn_of(passage),
        gm=GmView(
            secrets=state.secrets,
            actions=save.status.actions,
            modifiers=modifiers,
            troubles=troubles,
            clock=clock,
        ),
    )


def _gauge(passage: StoredVoyage, key: str) -> Gauge:
    tracks, levels = passage.save.tracks, passage.builder.levels(key)
    return Gauge(
        key=key,
        label=passage.builder.track_label(key),
        level=tracks[TrackKey(key)],
        most=tracks.get(TrackKey(key).maximum),
        state=levels[tracks[TrackKey(key)]] if levels else None,
    )


def _public(turn: Turn | None) -> Turn | None:
    return turn.model_copy(update={"prompt": None}) if turn and turn.prompt and turn.prompt.gm else turn


def for_players(view: View) -> View:
    facts = [
        fact.model_copy(update={"value": SAY("fact.unknown")}) if fact.secret else fact for fact in view.facts
    ]
    return view.model_copy(update={"gm": None, "turn": _public(view.turn), "facts": facts})


def card_of(passage: StoredVoyage, number: int, lines: Iterable[Line]) -> Card:
    """Only the latest card shows whose turn it is, and how far the ship has come."""
    turn = _public(turn_of(passage)) if number == passage.state.card else None
    return Card(
        voyage=passage.id,
        number=number,
        ruleset=passage.ruleset.key,
        ship=passage.plan.ship.name,
        lines=[line for line in lines if not line.event.secret],
        turn=turn,
        done=passage.save.status.done if turn else 0,
        needed=passage.save.status.needed if turn else 0,
    )


def span(seconds: int) -> Text:
    days, rest = divmod(seconds, 86_400)
    hours = round(rest / 3600, 1)
    shown = int(hours) if hours.is_integer() else hours
    if days and shown:
        return SAY("clock.both", days=days, hours=shown)
    return SAY.name("days", days) if days else SAY.name("hours", shown)
