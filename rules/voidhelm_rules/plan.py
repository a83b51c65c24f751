"""What every ruleset's voyage file has in common. A plan never changes once the ship has sailed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, Field, GetCoreSchemaHandler, PrivateAttr, model_validator
from pydantic_core import CoreSchema, core_schema

from .decks import Deck
from .inputs import Fault, Input, Label, Name, Switch, choose_from, spelt
from .text import COMMON, Phrasebook, Text, because

__all__ = [
    "MOST_OFFICERS",
    "NAVIGATOR",
    "ROLES",
    "Officer",
    "Plan",
    "Roles",
    "Route",
    "Ship",
    "Tables",
    "officer_type",
    "roles_of",
]

NAVIGATOR = "navigator"
ROLES = (NAVIGATOR, "captain", "pilot", "healer", "missionary", "astrographer")
MOST_OFFICERS = 60


class Roles:
    """Annotates an officer's `role` with the roles of a ruleset, each named by the phrase `role.<key>`.

    Every voyage needs a navigator, so that role is there whether or not it is listed. `retired` roles are
    no longer offered, and files that have them still load.
    """

    def __init__(self, *keys: str, retired: tuple[str, ...] = ()) -> None:
        self.keys = keys if NAVIGATOR in keys else (NAVIGATOR, *keys)
        self.retired = retired

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_before_validator_function(
            lambda role: None if role is None else spelt(role, self.retired) or choose_from(role, self.keys),
            handler(source),
        )


class Ship(Input):
    """`damaged` lists parts that earlier voyages left in need of repair."""

    name: Name
    damaged: Annotated[tuple[Name, ...], Field(max_length=300)] = ()


class Officer(Input):
    """`player` marks a player character."""

    name: Name
    role: Annotated[str | None, Roles(*ROLES)] = None
    player: Switch = True
    skills: Mapping[str, Any] = {}


class Route(Input):
    origin: Label = ""
    destination: Label = ""


class Tables(Input):
    """A ruleset's tables, which house rules may change."""

    def written(self) -> dict[str, str]:
        """Phrases that house rules supply, by key."""
        return {}

    def known_components(self) -> dict[str, str]:
        """The names, by key, of the components for which a GM may give other names."""
        return {}

    def with_aliases(self, names: Mapping[str, str]) -> Self:
        """These tables, taking each name for the one of the `known_components` that has its key."""
        return self

    @cached_property
    def written_items(self) -> frozenset[tuple[str, str]]:
        return frozenset(self.written().items())


class Plan(Input):
    """A ruleset narrows these fields, and adds `orders` if it has any."""

    ruleset: str
    ship: Ship
    officers: Annotated[tuple[Officer, ...], Field(max_length=MOST_OFFICERS)] = ()
    route: Route = Route()
    rulings: Input = Input()
    tables: Tables = Tables()
    # Private, so that no stored or exported plan gives away an event that has yet to be played.
    _decks: tuple[Deck, ...] = PrivateAttr(())

    @model_validator(mode="after")
    def _has_one_navigator(self) -> Self:
        navigators = sum(officer.role == NAVIGATOR for officer in self.officers)
        if navigators != 1:
            phrase = "problem.many_navigators" if navigators else "problem.no_navigator"
            raise Fault("officers", because(COMMON(phrase, n=navigators)))
        return self

    @cached_property
    def navigator_seat(self) -> int:
        return next(seat for seat, officer in enumerate(self.officers) if officer.role == NAVIGATOR)

    @property
    def own_decks(self) -> tuple[Deck, ...]:
        """The GM's decks that could play on this voyage."""
        return self._decks

    def with_decks(self, decks: tuple[Deck, ...]) -> Self:
        if decks == self._decks:
            return self
        plan = self.model_copy()
        plan._decks = decks
        return plan

    def tracks(self) -> dict[str, int]:
        """Where each track starts. `hull_max` is the maximum of `hull`; see also `officer_track`."""
        return {}

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        """What is allowed, and yet probably not what was meant."""
        return iter(())

    def counted(self, say: Phrasebook) -> Iterator[Text]:
        """What else the odds take into account, such as the officers' abilities."""
        return iter(())

    def heading(self, say: Phrasebook) -> Text:
        """Where the ship is bound."""
        origin, destination = self.route.origin, self.bound_for(say)
        if origin:
            return say("heading.between", origin=origin, destination=destination)
        return say("heading.to", destination=destination)

    def bound_for(self, say: Phrasebook) -> Text:
        return Text(en=self.route.destination) if self.route.destination else say("heading.unnamed")


def officer_type(plan_type: type[Plan]) -> type[BaseModel]:
    model: type[BaseModel] = get_args(plan_type.model_fields["officers"].annotation)[0]
    return model


def roles_of(plan_type: type[Plan]) -> tuple[str, ...]:
    """The roles that its officers may have."""
    return roles_open_to(officer_type(plan_type))


def roles_open_to(officer: type[BaseModel]) -> tuple[str, ...]:
    notes = officer.model_fields["role"].metadata
    return next((note.keys for note in notes if isinstance(note, Roles)), ROLES)
