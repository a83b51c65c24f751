"""What the dialog may take for granted about any voidship and its officers."""

from collections.abc import Iterator, Mapping, Sequence

from ..events import Ended, Event
from ..inputs import Raw
from ..log_checks import wrong_figures
from ..ruleset import PlanT, Ruleset, VoyageT
from .plan import SHIP_TRACKS, SKILLS

__all__ = ["NAVIGATORS_ALONE", "VoidshipRuleset"]

NAVIGATORS_ALONE = (
    "navigation_warp",
    "navigation_stellar",
    "awareness",
    "perception",
    "willpower",
    "forbidden_lore_daemonology",
    "scholastic_lore_occult",
)
SELDOM_ASKED = ("intimidate", "strength", "toughness", "fellowship")
"""Only a mutiny or a Trial of the Soul calls for these."""


def _total(skills: Raw, skill: str) -> int:
    """The rating in a skill, or 0 if it is missing or not yet a number."""
    typed = str(skills.get(skill))
    return int(typed) if typed.isdecimal() else 0


class VoidshipRuleset(Ruleset[PlanT, VoyageT]):
    time_unit = "days"
    imperial_dates = True
    assumed = {"crew_rating": 30, "armour": 0, "manoeuvrability": 0}
    event_skills = SKILLS
    new_ship = {"crew": 100, "morale": 100}

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Mapping[str, int]) -> Iterator[str]:
        lost = {f"{track}_lost": -moved.get(track, 0) for track in SHIP_TRACKS}
        return wrong_figures(ending, {name: size for name, size in lost.items() if name in ending.figures})

    def talent(self, skills: Raw) -> int:
        return _total(skills, "navigation_warp")

    def idle_skills(self, officer: Raw, officers: Sequence[Raw]) -> Iterator[str]:
        yield from SELDOM_ASKED
        if officer.get("role") != "navigator":
            is_astropath = "astropath" in (officer.get("role"), *officer.get("other_roles", ()))
            yield from (skill for skill in NAVIGATORS_ALONE if not (is_astropath and skill == "willpower"))
        if "medicae" not in officer.get("skills", {}):
            yield "intelligence"
        if officer is not max(officers, key=lambda each: _total(each.get("skills", {}), "ballistic_skill")):
            yield "ballistic_skill"
