"""Every profile on hand. Of those that fit an actor equally well, the first is used."""

from functools import cache

from voidhelm_rules.sheet_map import CharacterMap, ShipMap

from ..config.rulesets import rulesets
from . import mapped
from .profile import CharacterProfile, ShipProfile
from .systems import (
    dark_heresy_vendare,
    opend6_space,
    rogue_trader_3rd,
    rogue_trader_andruquiroga,
    rogue_trader_lremplakowski,
    rogue_trader_nachofunk,
    rogue_trader_sh4dowf0x,
    rogue_trader_threetoes,
    star_wars_d6_vehrka,
    wh40k_rpg,
)

BUILT_IN_SHIPS = (
    rogue_trader_lremplakowski.SHIP,
    rogue_trader_nachofunk.SHIP,
    *rogue_trader_3rd.SHIPS,
    rogue_trader_andruquiroga.SHIP,
    wh40k_rpg.SHIP,
    rogue_trader_sh4dowf0x.SHIP,
    rogue_trader_threetoes.SHIP,
    *opend6_space.SHIPS,
)
BUILT_IN_CHARACTERS = (
    rogue_trader_lremplakowski.CHARACTER,
    rogue_trader_nachofunk.CHARACTER,
    dark_heresy_vendare.CHARACTER,
    *rogue_trader_3rd.CHARACTERS,
    rogue_trader_andruquiroga.CHARACTER,
    rogue_trader_andruquiroga.NPC,
    wh40k_rpg.CHARACTER,
    rogue_trader_sh4dowf0x.CHARACTER,
    rogue_trader_threetoes.CHARACTER,
    *opend6_space.CHARACTERS,
    star_wars_d6_vehrka.CHARACTER,
)


@cache
def ships() -> tuple[ShipProfile, ...]:
    """Voidhelm's own, then those that plug-ins bring."""
    return BUILT_IN_SHIPS + tuple(
        mapped.declared_ship(sheet, ruleset)
        for ruleset in rulesets().values()
        for sheet in ruleset.sheet_maps
        if isinstance(sheet, ShipMap)
    )


@cache
def characters() -> tuple[CharacterProfile, ...]:
    return BUILT_IN_CHARACTERS + tuple(
        mapped.declared_character(sheet, ruleset)
        for ruleset in rulesets().values()
        for sheet in ruleset.sheet_maps
        if isinstance(sheet, CharacterMap)
    )
