"""How the bridge speaks: its own phrases, and its log in the server's window."""

import logging

from voidhelm_rules.errors import Refusal
from voidhelm_rules.text import COMMON, Text, packaged

SAY = COMMON.extended("bridge", packaged(__package__, "phrases.toml"))
log = logging.getLogger("voidhelm")


def explanation(refusal: Refusal) -> Text:
    return SAY(refusal.phrase, **refusal.values)
