"""Opens what an earlier version of a ruleset stored."""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from ..errors import Refusal
from ..inputs import UnknownKey
from ..plan import Plan
from ..ruleset import AnyRuleset, Stored
from ..tracks import TrackKey
from .save import Checkpoint, Save


def open_stored(ruleset: AnyRuleset, stored_plan: Stored, save: Save) -> Plan:
    """Bring `save` up to date, and return its plan as the ruleset now reads it.

    `stored_plan` is not changed, and need never be stored again: it is upgraded on each opening.
    Raises `Refusal` if a newer version of the ruleset saved the voyage, and `ValueError` if the plan
    cannot be read. A beat that cannot be resumed is no error here, so that the GM can still abandon it.
    """
    _refuse_newer(ruleset, max(save.ruleset_version, save.at.ruleset_version))
    plan = _read_plan(ruleset, stored_plan, save.ruleset_version)
    for track, level in plan.tracks().items():
        save.tracks.setdefault(TrackKey(track), level)
    with suppress(Refusal):
        save.at = upgraded(ruleset, save.at)
    return plan


def upgraded(ruleset: AnyRuleset, at: Checkpoint) -> Checkpoint:
    """The checkpoint as this version of the ruleset would have saved it. Raises `Refusal`."""
    if at.ruleset_version == ruleset.saved_version:
        return at
    _refuse_newer(ruleset, at.ruleset_version)
    beat, state = at.beat, deepcopy(at.state)
    try:
        for step in map(ruleset.upgrade, range(at.ruleset_version, ruleset.saved_version)):
            beat, state = step.beats.get(beat, beat), step.state(state)
        return Checkpoint(
            **vars(at) | {"beat": beat, "state": state, "ruleset_version": ruleset.saved_version}
        )
    except Exception as error:
        raise Refusal("step_gone") from error


def restored(ruleset: AnyRuleset, plan: Plan, at: Checkpoint) -> Any:
    """The ruleset's voyage as it stood at a checkpoint that is up to date. Raises `Refusal`."""
    try:
        return ruleset.saved_state.validate_python({**at.state, "plan": plan})
    except ValidationError as error:
        raise Refusal("step_gone") from error


def _refuse_newer(ruleset: AnyRuleset, version: int) -> None:
    if version > ruleset.saved_version:
        raise Refusal("newer_ruleset", ruleset=ruleset.key)


def _read_plan(ruleset: AnyRuleset, fields: Stored, version: int) -> Plan:
    plan_type: type[Plan] = ruleset.plan_type
    try:
        for step in map(ruleset.upgrade, range(version, ruleset.saved_version)):
            fields = step.plan(deepcopy(fields))
    except Exception as error:
        raise ValueError(f"{ruleset.key} could not upgrade a plan from version {version}") from error
    # Validation reports one unknown key of each table at a time, so dropping them all may take a few goes.
    while True:
        try:
            return plan_type.model_validate(fields)
        except ValidationError as failure:
            known = _without_unknown_keys(fields, failure)
            if known == fields:
                raise
            fields = known


def _without_unknown_keys(fields: Stored, failure: ValidationError) -> Stored:
    known = deepcopy(fields)
    for error in failure.errors():
        if isinstance(unknown := error.get("ctx", {}).get("error"), UnknownKey):
            # A ruleset's own validators may reshape a plan, and then the error's path leads nowhere.
            with suppress(LookupError, TypeError):
                table: Any = known
                for step in error["loc"]:
                    table = table[step]
                del table[unknown.typed]
    return known
