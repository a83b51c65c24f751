"""This ruleset's phrases."""

from .. import voidship
from ..text import packaged

PHRASES = voidship.PHRASES.extended("rogue-trader", packaged(__package__, "phrases.toml"))
