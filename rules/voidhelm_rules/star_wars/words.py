"""This ruleset's phrases."""

from ..text import COMMON, packaged

_OWN = packaged(__package__, "phrases.toml") | packaged(__package__, "tellings.toml")

PHRASES = COMMON.extended("star-wars-d6", _OWN)
