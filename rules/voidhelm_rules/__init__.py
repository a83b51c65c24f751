"""The rules of Voidhelm: dice, the voyage engine and the rulesets, with no I/O and no clock.

The public API is the modules listed here and, within each, the names in its own `__all__`.
"""

from .moved import restore_old_modules

__all__ = [
    "catalogue",
    "conditions",
    "decks",
    "dice",
    "dotted",
    "encounter_table",
    "engine",
    "errors",
    "escorts",
    "events",
    "forecast",
    "form",
    "inputs",
    "lane_rules",
    "log_checks",
    "officers",
    "places",
    "plan",
    "ports",
    "prompts",
    "ruleset",
    "sheet_map",
    "spelling",
    "table",
    "text",
    "tracks",
    "voidship",
]

restore_old_modules()
