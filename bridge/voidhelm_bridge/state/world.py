"""What the server keeps for a world, apart from its voyages."""

from voidhelm_rules.inputs import Raw
from voidhelm_rules.prompts import Pace

from ..store.documents import Document


class Settings(Document):
    """With no `ruleset`, the game system decides. `rulings` and `waved_through` go by ruleset."""

    kind = "settings"

    ruleset: str | None = None
    rulings: dict[str, Raw] = {}
    waved_through: dict[str, list[str]] = {}
    pace: Pace = "decisions"
    review_losses: bool = False
    show_odds: bool = True


class ChartedRoute(Document):
    """An entry of the route book. `values` are keys of `[route]`."""

    kind = "route"

    ruleset: str
    name: str
    values: dict[str, str | int]


class ShipNotes(Document):
    """What no sheet holds of a ship, in the keys of a voyage file. With no actor, that is all of it.

    An officer here with a `sheet` has only what people added to that actor's. `owners` are users' UUIDs.
    `ashore` are players' characters who do not sail on it.
    """

    kind = "ship_notes"

    damaged: list[str] = []
    ship: Raw = {}
    officers: list[Raw] = []
    owners: list[str] = []
    ashore: list[str] = []
