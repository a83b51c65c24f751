"""Vendare's Dark Heresy, which has no ships."""

from ..percentile import prepared, skills, usual_tracks, with_specialities
from ..profile import CharacterProfile

CHARACTER = CharacterProfile(
    key="Vendare",
    system="dark-heresy",
    rulesets=("black-crusade", "rogue-trader", "rogue-trader-core"),
    types=("acolyte", "npc"),
    shape=("skills.navigate.specialities",),
    cells=usual_tracks(counts_up=True),
    skills=skills(with_specialities("total", trained_from=0), prepared("total")),
)
