"""This ruleset's phrases."""

from .. import voidship
from ..text import packaged
from ..voidship.components import COMPONENT_PHRASES
from ..voidship.fate import FATE_PHRASES

_OWN = packaged(__package__, "phrases.toml") | packaged(__package__, "tellings.toml")

PHRASES = (
    voidship.PHRASES.extended("rogue-trader", FATE_PHRASES)
    .extended("rogue-trader", COMPONENT_PHRASES)
    .extended("rogue-trader", _OWN)
)
