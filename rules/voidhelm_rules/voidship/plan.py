"""A voidship and its officers, as a voyage file gives them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Self

from pydantic import Field, field_validator, model_validator

from .. import conditions, plan
from ..dice import TypedDice
from ..form import Form
from ..inputs import Fault, Input, Name, Points, Whole, choose_from, keys_among, one_of
from ..ruleset import Track
from ..table import Hand, officer_track
from ..text import Phrasebook, Text, because
from ..tracks import TrackKey
from . import PHRASES

__all__ = [
    "SHIP_TRACKS",
    "SKILLS",
    "TRACKS",
    "Officer",
    "Rating",
    "Ship",
    "VoidshipPlan",
    "Weapon",
    "ship_section",
]

SKILLS = (
    "navigation_warp",
    "navigation_stellar",
    "psyniscience",
    "awareness",
    "perception",
    "willpower",
    "intelligence",
    "pilot",
    "ballistic_skill",
    "tech_use",
    "command",
    "scrutiny",
    "charm",
    "deceive",
    "medicae",
    "common_lore_ecclesiarchy",
    "forbidden_lore_daemonology",
    "scholastic_lore_occult",
    "trade_astrographer",
    "intimidate",
    "strength",
    "toughness",
    "fellowship",
)
PATRONS = ("khorne", "nurgle", "slaanesh", "tzeentch")
SHIP_TRACKS = ("hull", "crew", "morale")
MAXIMA = {track: TrackKey(track).maximum for track in SHIP_TRACKS}
TRACKS = {
    **dict.fromkeys(SHIP_TRACKS, Track()),
    "wounds": Track(rising_harms=True),
    "corruption": Track(rising_harms=True),
    "fate": Track(),
}

Rating = Annotated[Whole, Field(ge=0, le=200)]


class Weapon(Input):
    name: Name
    strength: Annotated[Whole, Field(ge=1, le=100)]
    damage: TypedDice


class Ship(conditions.Ship):
    hull: Points
    crew: Points
    morale: Points
    hull_max: Points | None = None
    crew_max: Points | None = None
    morale_max: Points | None = None
    crew_rating: Rating
    armour: Rating = 0
    manoeuvrability: Annotated[Whole, Field(ge=-200, le=200)] = 0
    void_shields: Annotated[Whole, Field(ge=0, le=20)] = 0
    components: Annotated[tuple[Name, ...], Field(max_length=200)] = ()
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=40)] = ()

    @model_validator(mode="after")
    def _can_sail(self) -> Self:
        if not self.hull and not self.hull_max:
            raise Fault("hull", because(PHRASES("problem.no_hull")))
        for track in ("crew", "morale"):
            if not getattr(self, track):
                raise Fault(track, because(PHRASES(f"problem.no_{track}")))
        self.check_maxima()
        return self

    def check_maxima(self) -> None:
        for track in SHIP_TRACKS:
            if 0 < (most := getattr(self, MAXIMA[track]) or 0) < getattr(self, track):
                raise Fault(track, because(PHRASES("problem.above_maximum", most=most)))

    def tracks(self) -> dict[str, int]:
        tracks = {}
        for track in SHIP_TRACKS:
            tracks[track] = level = getattr(self, track)
            tracks[MAXIMA[track]] = getattr(self, MAXIMA[track]) or level
        return tracks


class Officer(plan.Officer):
    """`wounds` counts the damage that they have taken. Only `role` can be the navigator's."""

    other_roles: Annotated[tuple[str, ...], Field(max_length=20)] = ()
    skills: Annotated[Mapping[str, Rating], keys_among(*SKILLS)] = {}
    fate: Points = 0
    wounds: Points = 0
    corruption: Points = 0
    insanity: Points = 0
    infamy_points: Points = 0
    patron: Annotated[str, one_of(*PATRONS)] | None = None

    @field_validator("other_roles")
    @classmethod
    def _are_known(cls, roles: tuple[str, ...]) -> tuple[str, ...]:
        known = [role for role in plan.roles_open_to(cls) if role != plan.NAVIGATOR]
        return tuple(choose_from(role, known, str(place)) for place, role in enumerate(roles))

    def holds(self, role: str) -> bool:
        return role == self.role or role in self.other_roles


class VoidshipPlan(plan.Plan):
    navigator_skills: ClassVar[tuple[str, ...]]
    """The skills that only the Navigator is ever asked for."""

    ship: Ship
    officers: Annotated[tuple[Officer, ...], Field(max_length=plan.MOST_OFFICERS)] = ()

    @cached_property
    def navigator(self) -> dict[str, Hand]:
        """The Navigator at each skill. The crew's rating stands in for one that they lack."""
        seat = self.navigator_seat
        officer, rating = self.officers[seat], self.ship.crew_rating
        return {skill: Hand(officer.name, skill, officer.skills.get(skill, rating), seat) for skill in SKILLS}

    @cached_property
    def hands(self) -> dict[str, tuple[Hand, ...]]:
        """Who could take a test of each skill, best first: the officers who have it, or else the crew."""
        return {skill: self.officers_with(skill) or (self.the_crew(skill),) for skill in SKILLS}

    def officers_with(self, skill: str) -> tuple[Hand, ...]:
        able = (
            Hand(officer.name, skill, officer.skills[skill], seat)
            for seat, officer in enumerate(self.officers)
            if skill in officer.skills
        )
        return tuple(sorted(able, key=lambda hand: -hand.value))

    def the_crew(self, skill: str) -> Hand:
        return Hand("crew", skill, self.ship.crew_rating)

    def tracks(self) -> dict[str, int]:
        tracks = self.ship.tracks()
        for seat, officer in enumerate(self.officers):
            for track in ("fate", "wounds", "corruption"):
                tracks[officer_track(track, seat)] = getattr(officer, track)
        return tracks

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        navigator = self.officers[self.navigator_seat]
        for skill in self.navigator_skills:
            if skill not in navigator.skills:
                yield say("warning.lacks", name=navigator.name, skill=skill, rating=self.ship.crew_rating)


def ship_section(form: Form, *stats: str) -> None:
    """The dialog's section for the ship: its tracks, its crew's rating, and any other `stats`."""
    shown = (*SHIP_TRACKS, "crew_rating", *stats)
    found = ((key, form.value(f"ship.{key}")) for key in shown)
    summary = [
        form.say("form.stat", stat=key, value=value) for key, value in found if value not in (None, "")
    ]
    form.section("ship", summary=summary, folded=True)
    form.field("ship.name", "text", wide=True)
    form.numbers(*(f"ship.{key}" for key in (*SHIP_TRACKS, *MAXIMA.values())))
    form.numbers("ship.crew_rating", *(f"ship.{key}" for key in stats))
    form.damaged_parts()
