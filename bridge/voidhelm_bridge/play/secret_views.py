"""What the GM is shown of a secret voyage. It is played out at once, and the world's clock catches up."""

from voidhelm_rules.places import Position
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from ..protocol.chart import ChartShip
from ..protocol.secrecy import ShownSecret
from ..state.voyage import StoredVoyage
from ..state.voyages import WorldVoyages
from . import clock, dates
from .journeys import has_arrived, share_sailed


def shown_secret(voyage: StoredVoyage) -> ShownSecret | None:
    if not (voyage.is_secret and (secrecy := voyage.state.secrecy)):
        return None
    arrival, sails_on = dates.arrival(voyage), _sails_on(voyage)
    to_go = 0.0 if arrival is None else arrival - secrecy.today
    is_last = bool(voyage.save.ending) and not (sails_on or voyage.state.outcome.next_voyage)
    return ShownSecret(
        text=_standing(voyage, to_go) if is_last else SAY("secret.sailing"),
        due=is_last and to_go <= 0 and voyage.is_awaited,
        sails_on=sails_on,
        may_reveal=is_last,
    )


def _sails_on(voyage: StoredVoyage) -> bool:
    """Under standing orders, it halts only where it was told to stop."""
    journey = voyage.setup.journey
    is_passing = journey is not None and voyage.is_halted and journey.here.end not in journey.stops
    return is_passing and voyage.save.controls.pace == "orders" and not voyage.state.troubled


def _standing(voyage: StoredVoyage, to_go: float) -> Text:
    ruleset, began, journey = voyage.ruleset, voyage.state.began, voyage.setup.journey
    fate = "arrive" if has_arrived(voyage) else "fail"
    fate = "refit" if voyage.setup.port_call else fate
    goal = journey.places[journey.leg + 1].name if journey else voyage.plan.bound_for(voyage.builder.say)
    ship = voyage.plan.ship.name
    if to_go <= 0 or not began:
        return SAY(f"secret.did_{fate}", ship=ship, goal=goal)
    seconds = max(clock.MINUTE, round(to_go / clock.stretch(ruleset.time_unit, began.calendar)))
    return SAY(f"secret.will_{fate}", ship=ship, goal=goal, time=clock.span(seconds, ruleset.time_unit))


def as_of_today(voyages: WorldVoyages, ship: ChartShip, lead: str) -> ChartShip:
    """A secret ship where the world's clock has it. Its record has it where its last voyage will end.

    `lead` is the ship that it escorts, or else itself.
    """
    last = voyages.last_of(lead)
    if not (last and last.is_awaited and last.state.secrecy):
        return ship
    journey = last.setup.journey
    if journey and last.state.outcome.arrived and ship.position != Position(place=journey.here.end):
        # The GM has put it somewhere else since.
        return ship
    today, found = last.state.secrecy.today, ship
    for voyage in voyages.secret_voyages_to(last):
        left, ended, journey = dates.departure(voyage), dates.arrival(voyage), voyage.setup.journey
        if left is None or (ended is not None and ended <= today):
            break
        if journey is None:
            continue
        leg, share = journey.here, 0.0
        if ended is not None and today > left:
            whole = 1 if voyage.state.outcome.arrived else share_sailed(voyage)
            share = whole * (today - left) / (ended - left)
        position = Position(place=leg.start, towards=leg.end, share=share)
        behind = [(each.start, each.end) for each in journey.legs[: journey.leg]]
        found = ship.model_copy(
            update={
                "position": journey.moored if today < left else position,
                "ahead": journey.ahead,
                "sailed": ship.sailed + behind,
                "voyage": last.id,
            }
        )
    return found
