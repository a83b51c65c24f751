"""The bridge's own phrases."""

from voidhelm_rules.text import COMMON, packaged

SAY = COMMON.extended("bridge", packaged(__package__, "phrases.toml"))
