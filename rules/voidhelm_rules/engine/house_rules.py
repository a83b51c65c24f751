"""Lays a GM's house rules over a ruleset's own tables, and reads voyages under them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ..decks import Deck, Setting
from ..encounter_table import Encounter
from ..errors import BadInput, Problem
from ..inputs import Fault, Input, Raw, excerpt, spelt, tidy_keys, validate
from ..lane_rules import LaneRules
from ..plan import Plan, Tables
from ..ruleset import AnyRuleset
from ..spelling import fold, hint, identify, is_slip
from .deck_files import read_decks

DEEPEST = 6
MOST_ROWS = 200
LONGEST_KEY = 60


@dataclass(frozen=True)
class Rules:
    """A ruleset with the tables, rulings and decks in force."""

    ruleset: AnyRuleset
    tables: Tables
    rulings: Input
    decks: tuple[Deck, ...] = ()

    @classmethod
    def of(cls, ruleset: AnyRuleset, house_rules: Raw | None = None) -> Self:
        """Apply the contents of a house rules file. Raises `BadInput`."""
        fields = ruleset.plan_type.model_fields
        tables_type: type[Tables] = fields["tables"].annotation
        changes = _tidy(house_rules or {}, ["ruleset", "rulings", "decks", *tables_type.model_fields])
        changes.pop("ruleset", None)
        rulings = validate(fields["rulings"].annotation, changes.pop("rulings", {}), "rulings")
        # A plug-in may have a table of that name, for the decks of a ship.
        decks = () if "decks" in tables_type.model_fields else changes.pop("decks", ())
        unshipped: Raw = {key: {} for key, value in changes.items() if isinstance(value, Mapping)}
        try:
            tables = validate(tables_type, _overlay(unshipped | ruleset.tables, changes))
        except BadInput as bad:
            raise BadInput(_with_hint(problem, ruleset.tables) for problem in bad.problems) from None
        if problems := list(_clashes(ruleset, tables)):
            raise BadInput(problems)
        return cls(ruleset, tables, rulings, read_decks(decks, ruleset, tables) if decks else ())

    def switched(self, rulings: object) -> Self:
        """These rules with some rulings changed. Raises `BadInput`."""
        changes = validate(type(self.rulings), rulings, "rulings")
        update = {key: getattr(changes, key) for key in changes.model_fields_set}
        return replace(self, rulings=self.rulings.model_copy(update=update))

    @cached_property
    def port(self) -> "Rules | None":
        """The same rules for a port call, if the ruleset has those. No deck plays in port."""
        port = self.ruleset.port if self.ruleset.port_type else None
        return Rules(port, self.tables, self.rulings) if port else None

    @cached_property
    def lanes(self) -> LaneRules[Any]:
        """What a star chart's lanes mean under these rules."""
        ruleset, tables = self.ruleset, self.tables
        return ruleset.lane_rules(
            ruleset.plan_type, tables, self.rulings, ruleset.speaking(tables), ruleset.starter_file
        )

    def plan(self, voyage: Raw, charted: Setting | None = None) -> Plan:
        """Read the contents of a voyage file, whose own rulings come first. Raises `BadInput`."""
        plan_type: type[Plan] = self.ruleset.plan_type
        voyage = _tidy(voyage, [key for key in plan_type.model_fields if key != "tables"])
        rulings = self.switched(voyage.get("rulings", {})).rulings
        fixed = {"ruleset": self.ruleset.key, "rulings": rulings, "tables": self.tables}
        plan = validate(plan_type, voyage | fixed)
        return plan.with_decks(self.decks_for(plan, charted)) if self.decks else plan

    def decks_for(self, plan: Plan, charted: Setting | None = None) -> tuple[Deck, ...]:
        """Those that could play on this voyage. `charted` is where a chart says that it goes."""
        return (self.ruleset.setting(plan) | (charted or Setting())).among(self.decks)


def _tidy(raw: Raw, known: list[str]) -> Raw:
    try:
        tidy: Any = tidy_keys(raw, known)
    except Fault as fault:
        raise BadInput([Problem(fault.key, str(fault))]) from None
    return dict(tidy)


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], path: tuple[str, ...] = ()) -> Raw:
    """Tables merge key by key, and `row = false` takes a row out."""
    if len(changes) > MOST_ROWS:
        raise BadInput([Problem(".".join(path), f"has more than {MOST_ROWS} entries")])
    merged, seen = dict(base), set()
    for typed, value in changes.items():
        key = spelt(typed, base) or _same_row(typed, base, path) or typed.strip().lower()
        cause = _wrong_with_new_row(key, value, base) if len(path) == 1 and key not in base else None
        if cause or fold(key) in seen:
            raise BadInput([Problem(".".join((*path, excerpt(key))), cause or "is given twice")])
        seen.add(fold(key))
        old = base.get(key)
        if value is False and len(path) == 1 and not isinstance(old, bool):
            del merged[key]
        elif isinstance(value, Mapping) and isinstance(old, Mapping) and len(path) < DEEPEST:
            merged[key] = _overlay(old, value, (*path, key))
        else:
            merged[key] = value
    return merged


def _wrong_with_new_row(key: str, value: object, rows: Mapping[str, Any]) -> str | None:
    if value is False:
        return f"there is no such row to take out; {hint(key, rows)}"
    # Keys become parts of dotted paths, and `other` is the phrasebook's word for any row at all.
    if not fold(key) or len(key) > LONGEST_KEY or "." in key or key.startswith("?") or key == "other":
        return f"cannot be a row’s key; use another word, of up to {LONGEST_KEY} letters and with no dots"
    # A misspelt key looks like a new row. A row that is a table then fails for its missing fields,
    # but a row that is a single value would pass, so it is checked here.
    if not isinstance(value, Mapping) and (near := [row for row in rows if is_slip(fold(key), fold(row))]):
        return f"unknown key; did you mean “{near[0]}”? A new row needs a key that is less like it"
    return None


def _clashes(ruleset: AnyRuleset, tables: Tables) -> Iterator[Problem]:
    """Rows that would hide another row, or be counted in place of one of the voyage's figures."""
    for table, rows in tables:
        names: dict[str, str] = {}
        for key, row in rows.items() if isinstance(rows, Mapping) else ():
            if isinstance(row, Encounter):
                if f"figure.{key}" in ruleset.phrasebook:
                    yield Problem(
                        f"{table}.{key}", "is the name of one of a voyage’s figures; use another key"
                    )
            elif (name := fold(getattr(row, "name", ""))) and names.setdefault(name, key) != key:
                yield Problem(
                    f"{table}.{key}.name", f"is already the name of “{names[name]}”; change that row"
                )


def _same_row(typed: str, rows: Mapping[str, Any], path: tuple[str, ...]) -> str | None:
    """The row that `typed` names in full, as "The Cauldron" or "Warp Sextant" do."""
    if len(path) != 1:
        return None
    names = {key: [row.get("name", key)] for key, row in rows.items() if isinstance(row, Mapping)}
    return identify(typed, names, exactly=True)


def _with_hint(problem: Problem, tables: Raw) -> Problem:
    """A new row that lacks something may be an old row, misspelt."""
    table, row, *_ = (*problem.key.split("."), "")
    rows = tables.get(table)
    if problem.is_missing and isinstance(rows, Mapping) and row not in rows:
        return Problem(problem.key, f"is missing from this new row. If it is not new: {hint(row, rows)}")
    return problem
