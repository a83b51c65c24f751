"""This ruleset's phrases."""

from .. import voidship
from ..text import packaged

_OWN = packaged(__package__, "phrases.toml") | packaged(__package__, "tellings.toml")

PHRASES = voidship.PHRASES.extended("rogue-trader", _OWN)
