"""What filling in a form comes to."""

from typing import NamedTuple

from voidhelm_rules.plan import Plan

from ..protocol.shown import FormView


class OddsWanted(NamedTuple):
    """A plan whose odds should follow the reply, and whether players may see them."""

    plan: Plan
    public: bool


class Show(NamedTuple):
    """There is more to fill in."""

    view: FormView
    odds: OddsWanted | None = None


class Done(NamedTuple):
    """The window can close. With a `voyage`, the sender is given that voyage's window instead."""

    voyage: str = ""


Outcome = Show | Done
