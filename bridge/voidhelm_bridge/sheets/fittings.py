"""Makes what it can of the components and weapons that people have typed."""

import re
from typing import NamedTuple, TypedDict

from voidhelm_rules.dice import Dice
from voidhelm_rules.inputs import LONGEST_NAME
from voidhelm_rules.text import Text

from ..config.phrases import SAY
from .cells import whole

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


def tidy_name(name: str, cuts: list[Text]) -> str:
    """Here and below, whatever passes a limit is explained in `cuts`."""
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        name = name[:LONGEST_NAME].strip()
        cuts.append(SAY("cut.name", most=LONGEST_NAME, name=name))
    return name


def components(names: list[str], cuts: list[Text]) -> list[str]:
    names = [name for name in names if name.strip()]
    if len(names) > MOST_COMPONENTS:
        cuts.append(SAY("cut.components", most=MOST_COMPONENTS, first=tidy_name(names[MOST_COMPONENTS], [])))
    return [tidy_name(name, cuts) for name in names[:MOST_COMPONENTS]]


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


def weapons(rows: list[ListedWeapon], cuts: list[Text]) -> tuple[list[Weapon], list[str]]:
    """Those that can fire, and the names of the rest. One with no Strength to read hits once."""
    armed, idle = [], []
    for row in rows:
        name = tidy_name(row.name, cuts) or "?"
        if dice := damage(row.damage):
            strength = max(whole(row.strength) or 1, 1)
            if strength > GREATEST_STRENGTH:
                cuts.append(SAY("cut.strength", most=GREATEST_STRENGTH, name=name))
            armed.append(Weapon(name=name, strength=min(strength, GREATEST_STRENGTH), damage=dice))
        else:
            idle.append(name)
    if len(armed) > MOST_WEAPONS:
        cuts.append(SAY("cut.weapons", most=MOST_WEAPONS, first=armed[MOST_WEAPONS]["name"]))
    return armed[:MOST_WEAPONS], idle
