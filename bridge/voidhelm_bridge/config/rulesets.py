"""The rulesets on hand, each with the GM's house rules laid over it."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from voidhelm_rules.catalogue import BUILT_IN
from voidhelm_rules.engine.house_rules import Rules
from voidhelm_rules.errors import BadInput, Problem
from voidhelm_rules.inputs import Fault, Raw, choose_from, spelt
from voidhelm_rules.plan import Plan
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.spelling import fold
from voidhelm_rules.text import Phrasebook

from .files import blaming, read_toml
from .plugins import plugins


@cache
def rulesets() -> dict[str, AnyRuleset]:
    """Voidhelm's own, then each usable plug-in."""
    return {ruleset.key: ruleset for ruleset in (*BUILT_IN, *plugins().loaded)}


def phrasebooks() -> list[Phrasebook]:
    """Those of every ruleset, and of its port calls."""
    ports = (ruleset.port for ruleset in rulesets().values() if ruleset.port_type)
    return [ruleset.all_phrases for ruleset in (*rulesets().values(), *ports) if ruleset]


def ruleset_named(name: object) -> AnyRuleset:
    if name is None:
        raise BadInput([Problem("ruleset", f"is missing; expected one of: {', '.join(rulesets())}")])
    try:
        return rulesets()[choose_from(name, rulesets())]
    except Fault as fault:
        raise BadInput([Problem("ruleset", str(fault))]) from None


def ruleset_in(contents: Raw) -> object:
    return next((value for key, value in contents.items() if fold(key) == "ruleset"), None)


def _ruleset_of(contents: Raw) -> AnyRuleset:
    return ruleset_named(ruleset_in(contents))


def house_rules_in(folder: Path) -> list[Path]:
    """Every file there but those for a skipped plug-in, which must not stop the server. Raises `BadFile`."""
    missing = [name for name in plugins().skipped if not spelt(name, rulesets())]
    return [path for path in sorted(folder.glob("*.toml")) if not spelt(ruleset_in(read_toml(path)), missing)]


class Rulebooks:
    def __init__(self, house_rules: Iterable[Path] = ()) -> None:
        """Check each house rules file. Raises `BadFile`."""
        self._rules: dict[str, Rules] = {}
        self.sources: dict[str, Path] = {}
        for path in house_rules:
            contents = read_toml(path)
            with blaming(path):
                ruleset = _ruleset_of(contents)
                if earlier := self.sources.get(ruleset.key):
                    raise BadInput(
                        [Problem("ruleset", f"{earlier} already has house rules for {ruleset.key}")]
                    )
                self._rules[ruleset.key] = Rules.of(ruleset, contents)
            self.sources[ruleset.key] = path

    def rules(self, key: str) -> Rules:
        if key not in self._rules:
            self._rules[key] = Rules.of(rulesets()[key])
        return self._rules[key]

    def read_voyage(self, path: Path) -> tuple[AnyRuleset, Plan]:
        """Raises `BadFile`."""
        contents = read_toml(path)
        with blaming(path):
            rules = self.rules_for(contents)
            return rules.ruleset, rules.plan(contents)

    def read_voyage_or_call(self, path: Path) -> tuple[AnyRuleset, Plan]:
        """A file with a `[port]` table is a port call. Raises `BadFile`."""
        contents = read_toml(path)
        with blaming(path):
            rules = self.rules_for(contents)
            if rules.port and spelt("port", contents):
                rules = rules.port
            return rules.ruleset, rules.plan(contents)

    def rules_for(self, voyage: Raw) -> Rules:
        """Those that a voyage file names. Raises `BadInput`."""
        key = _ruleset_of(voyage).key
        if self.sources and key not in self.sources:
            others = ", ".join(self.sources)
            raise BadInput([Problem("ruleset", f"is {key}, but the house rules are for {others}")])
        return self.rules(key)
