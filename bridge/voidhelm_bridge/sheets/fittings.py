"""Makes what it can of the components and weapons that people have typed."""

import re
from typing import NamedTuple, TypedDict

from voidhelm_rules.dice import Dice

from .cells import whole

LONGEST_NAME = 120
MOST_COMPONENTS = 200
MOST_WEAPONS = 40
GREATEST_STRENGTH = 100
DAMAGE = re.compile(r"(?<![a-z\d])(\d{0,3} ?d ?\d{1,4})((?: ?[+-] ?\d{1,3}(?![\dd]))*)", re.ASCII)


class ListedWeapon(NamedTuple):
    """A weapon as its item holds it, which may be anything that someone typed."""

    name: str
    strength: object
    damage: object


class Weapon(TypedDict):
    """An entry of `[[ship.weapons]]`."""

    name: str
    strength: int
    damage: str


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME].strip()


def components(names: list[str]) -> list[str]:
    return list(filter(None, map(tidy_name, names)))[:MOST_COMPONENTS]


def damage(typed: object) -> str | None:
    """The dice in "1D10 + 2 (Lance)" or "[[d10+2+1]]", or a plain number above 0."""
    text = re.sub("[−–]", "-", " ".join(str(typed)[:200].lower().split()))
    if found := DAMAGE.search(text):
        bonus = sum(map(int, re.findall(r"[+-]\d+", found[2].replace(" ", ""))))
        text = f"{found[1]}{bonus:+}"
    try:
        dice = Dice.parse(text)
    except ValueError:
        return None
    return str(dice) if dice.count or dice.bonus > 0 else None


def weapons(rows: list[ListedWeapon]) -> tuple[list[Weapon], list[str]]:
    """Those that can fire, and the names of the rest. One with no Strength to read hits once."""
    armed, idle = [], []
    for row in rows:
        name = tidy_name(row.name) or "?"
        if dice := damage(row.damage):
            strength = min(max(whole(row.strength) or 1, 1), GREATEST_STRENGTH)
            armed.append(Weapon(name=name, strength=strength, damage=dice))
        else:
            idle.append(name)
    return armed[:MOST_WEAPONS], idle
