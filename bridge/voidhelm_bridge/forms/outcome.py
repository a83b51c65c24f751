"""What filling in a form comes to."""

from collections.abc import Mapping
from typing import NamedTuple

from voidhelm_rules.forecast.legs import Plans

from ..protocol.shown import FormView


class OddsWanted(NamedTuple):
    """The `ways` whose odds should follow the reply, by key, and whether players may see them.

    Precautions are weighed only for the `chosen` one. A voyage without a chart has one way, with no key.
    """

    ways: Mapping[str, Plans]
    public: bool
    chosen: str = ""


class Show(NamedTuple):
    """There is more to fill in."""

    view: FormView
    odds: OddsWanted | None = None


class Done(NamedTuple):
    """The window can close. With a `voyage`, the sender is given that voyage's window instead."""

    voyage: str = ""


Outcome = Show | Done
