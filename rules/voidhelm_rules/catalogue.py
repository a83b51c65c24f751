"""The rulesets that come with Voidhelm."""

from .rogue_trader import RogueTrader
from .ruleset import AnyRuleset

BUILT_IN: tuple[AnyRuleset, ...] = (RogueTrader(),)
