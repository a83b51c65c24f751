"""This ruleset's phrases."""

from ..text import packaged
from ..voidship import PHRASES
from ..voidship.components import COMPONENT_PHRASES
from ..voidship.fate import FATE_PHRASES
from ..voidship.stages import STAGE_PHRASES

KEY = "rogue-trader-core"

PHRASEBOOK = (
    PHRASES.extended(KEY, STAGE_PHRASES)
    .extended(KEY, FATE_PHRASES)
    .extended(KEY, COMPONENT_PHRASES)
    .extended(KEY, packaged(__package__, "phrases.toml") | packaged(__package__, "tellings.toml"))
)
