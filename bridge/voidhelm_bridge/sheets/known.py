"""Every profile that comes with Voidhelm. Of those that fit an actor equally well, the first is used."""

from .profile import CharacterProfile, ShipProfile
from .systems import (
    opend6_space,
    rogue_trader_3rd,
    rogue_trader_lremplakowski,
    rogue_trader_sh4dowf0x,
    rogue_trader_threetoes,
    wh40k_rpg,
)

SHIPS: tuple[ShipProfile, ...] = (
    *rogue_trader_lremplakowski.SHIPS,
    *rogue_trader_3rd.SHIPS,
    *wh40k_rpg.SHIPS,
    *rogue_trader_sh4dowf0x.SHIPS,
    *rogue_trader_threetoes.SHIPS,
    *opend6_space.SHIPS,
)
CHARACTERS: tuple[CharacterProfile, ...] = (
    *rogue_trader_lremplakowski.CHARACTERS,
    *rogue_trader_3rd.CHARACTERS,
    *wh40k_rpg.CHARACTERS,
    *rogue_trader_sh4dowf0x.CHARACTERS,
    *rogue_trader_threetoes.CHARACTERS,
    *opend6_space.CHARACTERS,
)


def ships() -> tuple[ShipProfile, ...]:
    return SHIPS


def characters() -> tuple[CharacterProfile, ...]:
    return CHARACTERS
