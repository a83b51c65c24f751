"""What the two Warhammer 40,000 rulesets share: the ship, its officers and the d100 test."""

from ..text import COMMON, packaged

__all__ = ["PHRASES", "percentile", "plan", "ruleset"]

PHRASES = COMMON.extended("voidship", packaged(__package__, "phrases.toml"))
