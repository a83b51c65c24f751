"""What the server keeps for a world, apart from its ships and voyages."""

from typing import Self

from pydantic import JsonValue

from voidhelm_rules.prompts import Pace

from ..config.rulesets import rulesets
from ..store.documents import Document, Documents
from .epoch import Epoch


class Settings(Document):
    """With no `ruleset`, the game system decides. The tables go by ruleset.

    `component_names` says which of the rules' components each name on a sheet stands for. The defaults
    are those of a world from 0.1.0, which stored only some of these fields or none. A new world has
    `new_rulings`, and an older one's GM is `to_be_offered` them.
    """

    kind = "settings"

    ruleset: str | None = None
    rulings: dict[str, dict[str, JsonValue]] = {}
    waved_through: dict[str, list[str]] = {}
    component_names: dict[str, dict[str, str]] = {}
    pace: Pace = "decisions"
    review_losses: bool = False
    show_odds: bool = True
    approve_departures: bool = False
    epoch: Epoch | None = None
    new_rulings: bool = False
    to_be_offered: bool = False

    @classmethod
    def of(cls, documents: Documents) -> Self:
        return documents.get(cls) or cls.for_new_world()

    @classmethod
    def for_new_world(cls) -> Self:
        routine = {key: list(ruleset.routine_encounters) for key, ruleset in rulesets().items()}
        return cls(pace="key_rolls", new_rulings=True, waved_through=routine)


class ChartedRoute(Document):
    """An entry of the route book. `values` are keys of `[route]`."""

    kind = "route"

    ruleset: str
    name: str
    values: dict[str, str | int]
