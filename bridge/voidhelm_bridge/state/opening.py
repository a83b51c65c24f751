"""Opens a stored voyage, or says why this server cannot."""

import json

from voidhelm_rules.engine.event_builder import EventBuilder
from voidhelm_rules.engine.save import SAVE_VERSION
from voidhelm_rules.engine.upgrades import open_stored
from voidhelm_rules.errors import Refusal

from ..config.rulesets import rulesets
from ..store.voyages import Summary
from .voyage_records import Setup, State

UNREADABLE = "refusal.unreadable_voyage"


class CannotOpen(Refusal):
    """This server cannot play the voyage. If it is `damaged`, no update or plug-in will help."""

    def __init__(self, summary: Summary, cause: Refusal) -> None:
        super().__init__(cause.phrase.removeprefix("refusal."), **cause.values)
        self.summary = summary
        self.damaged = cause.phrase == UNREADABLE


def is_unreadable(setup: bytes, state: bytes) -> bool:
    """Whether a stored voyage is damaged, and not only in need of an update or a plug-in."""
    try:
        opened(setup, state)
    except Refusal as refusal:
        return refusal.phrase == UNREADABLE
    return False


def opened(stored_setup: bytes, stored_state: bytes) -> tuple[Setup, State, EventBuilder]:
    """Raises `Refusal`."""
    try:
        setup, state = json.loads(stored_setup), json.loads(stored_state)
        if max(setup["version"], state["save"]["version"]) > SAVE_VERSION:
            raise Refusal("newer_voyage")
        if not (ruleset := rulesets().get(setup["plan"]["ruleset"])):
            raise Refusal("unknown_ruleset", ruleset=setup["plan"]["ruleset"])
        setup, state = Setup(**setup), State(**state)
        ruleset = setup.played_by(ruleset)
        plan = open_stored(ruleset, setup.plan, state.save)
        return setup, state, EventBuilder(ruleset.speaking(plan.tables), plan, ruleset.tracks)
    except (ValueError, KeyError, TypeError) as error:
        raise Refusal("unreadable_voyage") from error
