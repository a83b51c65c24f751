"""The phrases of a Star Wars port call."""

from ...ports import plan as ports
from ...text import packaged
from .. import words

PHRASES = words.PHRASES.extended("port", ports.PHRASES).extended(
    "star-wars-port", packaged(__package__, "phrases.toml")
)
