"""The rulesets that come with Voidhelm."""

from .black_crusade import BlackCrusade
from .rogue_trader import RogueTrader
from .rogue_trader_core import RogueTraderCore
from .ruleset import AnyRuleset
from .star_wars import StarWars

__all__ = ["BUILT_IN"]

BUILT_IN: tuple[AnyRuleset, ...] = (RogueTrader(), BlackCrusade(), StarWars(), RogueTraderCore())
