"""The system for all the Warhammer 40,000 lines, which grew from AndruQuiroga's Rogue Trader."""

from dataclasses import replace
from functools import partial

from voidhelm_rules.dotted import has

from ..readers import is_a
from . import rogue_trader_andruquiroga as andruquiroga

SHIP = replace(
    andruquiroga.SHIP,
    key="WH",
    system="wh40k-rpg",
    types=("rt-voidcraft", "rt-starship", "voidcraft", "starship"),
    telltale=lambda ship: has(ship.source, "voidShieldsStatus") or not is_a(ship, "starship"),
    cells=partial(andruquiroga.ship_cells, capped=True),
    stats=andruquiroga.ship_stats(added_in_place=True),
)
CHARACTER = replace(
    andruquiroga.CHARACTER,
    key="WH",
    system="wh40k-rpg",
    types=("rt-character", "bc-character", "rt-npc", "bc-npc"),
    shape=("characteristics",),
)
