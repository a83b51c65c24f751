"""This ruleset's phrases."""

from ..text import COMMON, packaged

PHRASES = COMMON.extended("star-wars-d6", packaged(__package__, "phrases.toml"))
