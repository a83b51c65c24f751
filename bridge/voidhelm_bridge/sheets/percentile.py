"""What the Warhammer systems' characters share: the same skills, under many names."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from voidhelm_rules.dotted import look_up
from voidhelm_rules.spelling import fold

from ..protocol.inbound import Actor
from .cells import Cell, Count, whole
from .readers import tables_in, total, wounds

# Each is also known by its own key. Case, spaces and punctuation do not count.
OTHER_NAMES = {
    "navigation_warp": ("navigate warp",),
    "navigation_stellar": ("navigate stellar",),
    "pilot": ("pilot spacecraft", "pilot voidship", "operate voidship"),
    "common_lore_ecclesiarchy": ("common lore faith",),
    "trade_astrographer": ("trade cartographer",),
    "forbidden_lore_daemonology": (),
    "scholastic_lore_occult": (),
    **dict.fromkeys(("psyniscience", "awareness", "tech_use", "command", "scrutiny"), ()),
    **dict.fromkeys(("charm", "deceive", "medicae", "intimidate"), ()),
}
BY_NAME = {fold(name): skill for skill, names in OTHER_NAMES.items() for name in (skill, *names)}
CHARACTERISTICS = {
    "perception": "perception",
    "willpower": "willpower",
    "intelligence": "intelligence",
    "ballistic_skill": "ballisticSkill",
    "strength": "strength",
    "toughness": "toughness",
    "fellowship": "fellowship",
}


class Skill(NamedTuple):
    """A line of a sheet, such as Navigate (Warp). The speciality may be a skill in its own right."""

    name: str
    speciality: str
    total: int
    trained: bool

    @property
    def key(self) -> str | None:
        names = (self.name + self.speciality, self.speciality)
        return next((BY_NAME[name] for name in map(fold, names) if name in BY_NAME), None)


def skills(
    listed: Callable[[Actor], Iterable[Skill]],
    characteristic: Callable[[Actor, str], int],
    keys: Mapping[str, str] = CHARACTERISTICS,
) -> Callable[[Actor], dict[str, int]]:
    """An untrained skill is left for the crew to take, except Awareness, which nobody takes for another."""

    def read(character: Actor) -> dict[str, int]:
        totals = {skill: characteristic(character, key) for skill, key in keys.items()}
        totals["awareness"] = totals["perception"] // 2
        for skill in sorted(listed(character), key=lambda skill: skill.total):
            if (key := skill.key) and (skill.trained or key == "awareness"):
                totals[key] = skill.total
        # A sheet that nobody has filled in is all zeros.
        return {key: value for key, value in totals.items() if value > 0}

    return read


def prepared(field: str) -> Callable[[Actor, str], int]:
    """The characteristic that the system works out as `characteristics.<key>.<field>`."""
    return lambda character, key: total(character, f"characteristics.{key}.{field}")


def with_specialities(field: str, trained_from: int) -> Callable[[Actor], Iterator[Skill]]:
    """Skills as the Dark Heresy systems nest them, with the total in `field`."""

    def listed(character: Actor) -> Iterator[Skill]:
        for name, skill in tables_in(character.prepared, "skills").items():
            for speciality, line in (tables_in(skill, "specialities") or {"": skill}).items():
                advance = whole(look_up(line, "advance"))
                trained = advance is not None and advance >= trained_from
                yield Skill(name, speciality, whole(line.get(field)) or 0, trained)

    return listed


def usual_tracks(counts_up: bool, suffix: str = "") -> Callable[[Actor], dict[str, Cell]]:
    """`suffix` ends the paths of Corruption and Insanity, where they are not bare numbers."""
    return lambda character: {
        "wounds": wounds(character, "wounds.value", "wounds.max", "wounds.critical", counts_up),
        "corruption": Count(path=f"corruption{suffix}"),
        "insanity": Count(path=f"insanity{suffix}"),
        "fate": Count(path="fate.value"),
    }
