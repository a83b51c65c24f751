"""What the Warhammer 40,000 rulesets share: the ship, its officers and the d100 test."""

from ..text import COMMON, packaged

__all__ = [
    "PHRASES",
    "components",
    "dates",
    "escorts",
    "fate",
    "hardship",
    "lanes",
    "officers",
    "percentile",
    "plan",
    "port",
    "ruleset",
    "stages",
]

PHRASES = COMMON.extended("voidship", packaged(__package__, "phrases.toml"))
