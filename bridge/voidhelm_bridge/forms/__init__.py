"""The windows that the server lays out and the module shows. Each is a function of the request."""

from collections.abc import Callable

from ..protocol.inbound import FillForm, Request
from ..state.transaction import WorldTransaction
from .chart.chart_settings import chart_form
from .chart.lane import lane_form
from .chart.place import place_form
from .decks.deck import deck_form
from .decks.event import event_form, improvise_form
from .gm import loss_form, modifier_form, rewind_form
from .landfall import landfall_form
from .outcome import Outcome
from .port import port_form
from .ships.ship import ship_form
from .voyage import voyage_form
from .world.mapping import mapping_form
from .world.new_rulings import new_rulings_form
from .world.settings import settings_form

FORMS: dict[str, Callable[[WorldTransaction, Request, FillForm], Outcome]] = {
    "voyage": voyage_form,
    "port": port_form,
    "ship": ship_form,
    "place": place_form,
    "lane": lane_form,
    "chart": chart_form,
    "deck": deck_form,
    "event": event_form,
    "improvise": improvise_form,
    "mapping": mapping_form,
    "settings": settings_form,
    "new_rulings": new_rulings_form,
    "landfall": landfall_form,
    "modifier": modifier_form,
    "loss": loss_form,
    "rewind": rewind_form,
}
