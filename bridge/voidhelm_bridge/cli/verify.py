"""`voidhelm verify`."""

from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel, Field

from voidhelm_rules.engine.audit import Discrepancy, Marks, audit
from voidhelm_rules.events import Ended, Event
from voidhelm_rules.inputs import validate

from ..config.files import blaming, read_json
from ..config.rulesets import rulesets
from ..sheets.cells import whole
from .export import LOG_FORMAT
from .options import BadUsage
from .terminal import out, styled


class Log(BaseModel, defer_build=True):
    log: Annotated[list[Event], Field(fail_fast=True)]
    ruleset: str = ""
    port_call: bool = False
    ending: str | None = None
    figures: dict[str, int | float] | None = None


class LogMarks(BaseModel, defer_build=True):
    log: Annotated[list[Marks], Field(fail_fast=True)]


def verify(
    file: Annotated[
        Path, typer.Argument(metavar="LOG", help="From `voidhelm log ID --json` or `play --json`.")
    ],
    seal: Annotated[
        str | None, typer.Option(metavar="HASH", help="The seal on the voyage's first card.")
    ] = None,
    fingerprint: Annotated[
        str | None, typer.Option(metavar="HASH", help="The fingerprint on the voyage's last card.")
    ] = None,
) -> None:
    """Work out a finished voyage's dice from its seed, check its log, and name the first thing wrong."""
    contents = read_json(file)
    if whole(contents.get("format", LOG_FORMAT)) != LOG_FORMAT:
        raise BadUsage(f"{file}: format: this log is from a newer Voidhelm. Update Voidhelm to check it.")
    with blaming(file):
        exported, marks = validate(Log, contents), validate(LogMarks, contents).log
    ruleset = rulesets().get(exported.ruleset)
    if ruleset and exported.port_call:
        ruleset = ruleset.port
    found = audit(exported.log, marks, ruleset)
    _check_summary(exported)
    if seal is not None and seal.strip().lower() != found.seals[0]:
        raise Discrepancy(f"This log was sealed with {found.seals[0]}, which is not the seal given.")
    if fingerprint is not None:
        _check_fingerprint(fingerprint, found.fingerprint)

    out.print(f"All {found.drawn} dice agree with the seed.", style="bold green")
    for each in found.seals:
        out.print(styled(f"Seal: {each}"), soft_wrap=True)
    if fingerprint is not None:
        out.print(styled(f"Fingerprint: {found.fingerprint}"), soft_wrap=True)
    if ruleset is None:
        unchecked = f"The rules “{exported.ruleset}” are not installed, so tests’ results were not checked."
        out.print(styled(unchecked, "yellow"), soft_wrap=True)
    if found.typed:
        out.print(f"Dice typed in by the GM, which cannot be checked: {found.typed}")
    for entry, words in found.overrides:
        out.print(styled(f"Override at entry {entry}: {words}", "yellow"), soft_wrap=True)


def _check_summary(exported: Log) -> None:
    """The file repeats the ending and its figures above the log, with a 0 for each encounter not met."""
    ending = next(event for event in reversed(exported.log) if isinstance(event, Ended))
    if "ending" in exported.model_fields_set and exported.ending != ending.ending:
        raise Discrepancy(f"The file gives the ending as {exported.ending}; its log has {ending.ending}.")
    if exported.figures is None:
        return
    for name in exported.figures | ending.figures:
        given, logged = exported.figures.get(name, 0), ending.figures.get(name, 0)
        if given != logged:
            raise Discrepancy(f"The file gives {name} as {given}; its log has {logged}.")


def _check_fingerprint(typed: str, found: str) -> None:
    if not found:
        raise Discrepancy("This log has no fingerprint. Only one that ended under 0.1.0 should lack it.")
    if "".join(typed.split()).lower() != found:
        raise Discrepancy(
            f"This log has the fingerprint {found}, which is not the one given. "
            "An undo or an added loss changes it, so copy it from the last card as that is now."
        )
