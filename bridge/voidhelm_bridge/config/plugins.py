"""Loads the rulesets that other installed packages offer. None of them can take Voidhelm down with it."""

import io
import sys
from collections.abc import Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from multiprocessing import parent_process
from traceback import format_exception_only
from typing import NamedTuple

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.inputs import spelt
from voidhelm_rules.ruleset import AnyRuleset

from .phrases import log
from .plugin_checks import Unusable, checked

GROUP = "voidhelm.rulesets"
LONGEST_CAUSE = 500


class Plugins(NamedTuple):
    loaded: list[AnyRuleset]
    skipped: list[str]
    """The names of the entry points that could not be used."""


@cache
def plugins() -> Plugins:
    """Each one that is skipped is named once, on standard error."""
    found = Plugins([], [])
    owners = {ruleset.key: "a built-in ruleset" for ruleset in BUILT_IN}
    # A forecast's worker loads them all again, and its parent has said what there is to say.
    is_worker = parent_process() is not None
    # What a plug-in prints while it loads must stay out of a command's JSON.
    aside = io.StringIO() if is_worker else sys.stderr
    # Sorted, so that the same plug-in wins a shared key on every computer.
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        try:
            with redirect_stdout(aside), redirect_stderr(aside):
                ruleset = _load(entry, owners)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A plug-in may call `sys.exit`, which is no `Exception`.
            found.skipped.append(entry.name)
            if not is_worker:
                log.warning("Skipped %s: %s", _described(entry), _cause(error))
        else:
            found.loaded.append(ruleset)
            owners[ruleset.key] = _described(entry)
    return found


def _load(entry: EntryPoint, owners: Mapping[str, str]) -> AnyRuleset:
    ruleset = checked(entry.load()())
    if taken := spelt(ruleset.key, owners):
        raise Unusable(f"its key “{ruleset.key}” is taken by {owners[taken]}")
    return ruleset


def _described(entry: EntryPoint) -> str:
    package = f" of the package {entry.dist.name}" if entry.dist else ""
    return f"the ruleset plug-in “{entry.name}”{package}"


def _cause(error: BaseException) -> str:
    """One line, with nothing in it that a terminal would act on."""
    words = str(error) if isinstance(error, Unusable) else "".join(format_exception_only(error))
    return "".join(filter(str.isprintable, " ".join(words.split())))[:LONGEST_CAUSE]
